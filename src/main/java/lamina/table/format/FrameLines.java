package lamina.table.format;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import lamina.table.ColumnType;
import lamina.table.InputException;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.read.Cell;
import lamina.table.read.DateText;
import lamina.table.read.Numeral;
import org.jspecify.annotations.Nullable;

/**
 * A data frame, as the Python package hands one over. After {@link #MAGIC} come the length of a JSON header in four bytes, the
 * header, and a double for each cell, row by row; all are big-endian. The header has {@code rows}, and {@code columns} with a
 * {@code name} each. A column that lists {@code values} holds indexes into them. One that is {@code single} was stored in 32
 * bits. NaN is a missing value.
 */
final class FrameLines implements Lines {
    static final int[] MAGIC = "\0lamina frame\n".chars().toArray();

    private static final Pattern BLANK = Pattern.compile("[\\x00-\\x20\\p{Z}\\x{200B}\\x{FEFF}]*");
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    /** Its text is not empty, so that a row of them keeps its place. */
    private static final Cell MISSING = Cell.missing("?");

    private record Column(boolean single, Cell @Nullable [] values) {}

    private final DataInputStream in;
    private final Map<String, ColumnType> types = new LinkedHashMap<>();
    private final List<Column> columns = new ArrayList<>();
    private final ByteBuffer record;
    private final long rows;
    private long row;

    FrameLines(String file, InputStream bytes) throws IOException {
        in = new DataInputStream(bytes);
        in.skipNBytes(MAGIC.length);
        JsonNode header = new JsonMapper().readTree(in.readNBytes(in.readInt()));
        rows = header.path("rows").asLong();
        for (JsonNode column : header.path("columns")) {
            Cell[] values = column.has("values")
                    ? column.path("values").valueStream().map(FrameLines::text).toArray(Cell[]::new)
                    : null;
            columns.add(new Column(column.path("single").asBoolean(), values));
            String name = column.path("name").asText();
            if (types.put(name, values == null ? ColumnType.NUMBER : typeOf(values)) != null) {
                throw new InputException(file + ": two columns are called " + Names.quote(name) + ". Rename one.");
            }
        }
        if (columns.size() > Limits.COLUMNS) {
            throw new InputException(file + ": this is past the limit of " + Names.count(Limits.COLUMNS, "column")
                    + ". Remove some columns.");
        }
        record = ByteBuffer.allocate(Double.BYTES * columns.size());
    }

    private static Cell text(JsonNode value) {
        return BLANK.matcher(value.asText()).matches() ? MISSING : new Cell(value.asText(), Cell.Kind.DECLARED, null);
    }

    /** Dates come as ISO 8601, which has one reading. No other text is taken for anything but text. */
    private static ColumnType typeOf(Cell[] values) {
        List<String> texts = Arrays.stream(values)
                .filter(cell -> !cell.isMissing())
                .map(Cell::text)
                .toList();
        return !texts.isEmpty()
                        && texts.stream()
                                .allMatch(text -> ISO_DATE.matcher(text).lookingAt() && DateText.parse(text) != null)
                ? ColumnType.DATE
                : ColumnType.TEXT;
    }

    @Override
    public List<String> names() {
        return List.copyOf(types.keySet());
    }

    @Override
    public Map<String, ColumnType> types() {
        return types;
    }

    @Override
    public @Nullable Line next() throws IOException {
        if (row == rows) {
            return null;
        }
        in.readFully(record.array());
        Cell[] cells = new Cell[columns.size()];
        Arrays.setAll(cells, at -> cell(columns.get(at), record.getDouble(at * Double.BYTES)));
        return Line.of(++row, cells);
    }

    private static Cell cell(Column column, double stored) {
        if (Double.isNaN(stored)) {
            return MISSING;
        } else if (column.values != null) {
            return column.values[(int) stored];
        }
        // Widened as it is, 0.3 in 32 bits would lie above a threshold of 0.3.
        double number = column.single ? Double.parseDouble(NumberOutput.toString((float) stored, true)) : stored;
        return new Cell(Numeral.spell(number), Cell.Kind.PLAIN, Numeral.stored(number, ""));
    }
}
