package lamina.table;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Columns of one length, with distinct names. */
public final class Table {
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final int rows;

    public Table(List<? extends Column> columns, int rows) {
        this.rows = rows;
        for (Column column : columns) {
            if (column.size() != rows || this.columns.put(column.name(), column) != null) {
                throw new IllegalArgumentException("column " + column.name() + " is repeated or of another length");
            }
        }
    }

    public int rows() {
        return rows;
    }

    public List<Column> columns() {
        return List.copyOf(columns.values());
    }

    public List<String> names() {
        return List.copyOf(columns.keySet());
    }

    public Column column(String name) {
        Column column = columns.get(name);
        if (column == null) {
            throw new InputException("there is no column \"" + name + "\"");
        }
        return column;
    }

    public Row row(int row) {
        return name -> column(name).value(row);
    }

    /** The table at these rows, in this order. */
    public Table select(int[] selected) {
        return new Table(
                columns.values().stream().map(column -> column.select(selected)).toList(), selected.length);
    }
}
