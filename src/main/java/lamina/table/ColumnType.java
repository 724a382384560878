package lamina.table;

/** How a column's cells are read. */
public enum ColumnType {
    NUMBER,
    DATE,
    TEXT
}
