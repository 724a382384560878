package lamina.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Weka's attribute-relation format, dense or sparse. */
final class ArffLines implements Lines {
    private final TextLines text;
    private final Map<String, ColumnType> columns = new LinkedHashMap<>();
    private final Map<Integer, DateTimeFormatter> dates = new LinkedHashMap<>();
    /** What a sparse row leaves out: zero, or a nominal attribute's first value. */
    private final List<String> defaults = new ArrayList<>();

    private String line = "";
    private int at;

    ArffLines(String file, BufferedReader reader) throws IOException {
        text = new TextLines(file, reader);
        while (advance()) {
            String keyword = word(" \t").toLowerCase(Locale.ROOT);
            if (keyword.equals("@attribute")) {
                attribute();
            } else if (keyword.equals("@data") && !columns.isEmpty()) {
                return;
            } else if (!keyword.equals("@relation")) {
                throw text.refusal("an @attribute line belongs here, but this begins with " + Names.quote(keyword)
                        + ". Correct it.");
            }
        }
        throw text.refusal("the file ends before its @data line. Check that it is whole.");
    }

    private void attribute() {
        String name = word(" \t{");
        String kind = take('{') ? "nominal" : word(" \t").toLowerCase(Locale.ROOT);
        ColumnType type =
                switch (kind) {
                    case "numeric", "real", "integer" -> ColumnType.NUMBER;
                    case "nominal", "string" -> ColumnType.TEXT;
                    case "date" -> ColumnType.DATE;
                    default ->
                        throw text.refusal(Names.quote(name) + " has the type " + Names.quote(kind)
                                + ". Use numeric, string, date or a list of values.");
                };
        if (type == ColumnType.DATE) {
            dates.put(columns.size(), dateFormat(word("")));
        }
        defaults.add(type == ColumnType.NUMBER ? "0" : kind.equals("nominal") ? word(",}") : "");
        if (columns.put(name, type) != null) {
            throw text.refusal("two attributes are called " + Names.quote(name) + ". Rename one.");
        } else if (columns.size() > Limits.COLUMNS) {
            throw text.refusal(
                    "this is past the limit of " + Names.count(Limits.COLUMNS, "column") + ". Remove some columns.");
        }
    }

    private DateTimeFormatter dateFormat(String pattern) {
        try {
            DateTimeFormatterBuilder format = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .parseLenient()
                    .appendPattern(pattern.isEmpty() ? "yyyy-MM-dd'T'HH:mm:ss" : pattern)
                    .parseDefaulting(ChronoField.MONTH_OF_YEAR, 1)
                    .parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
            if (!pattern.contains("a")) {
                format.parseDefaulting(pattern.contains("h") ? ChronoField.AMPM_OF_DAY : ChronoField.HOUR_OF_DAY, 0);
            }
            return format.toFormatter(Locale.ENGLISH).withZone(ZoneOffset.UTC);
        } catch (IllegalArgumentException e) {
            throw text.refusal(Names.quote(pattern) + " is not a date format. Write one such as \"yyyy-MM-dd\".");
        }
    }

    @Override
    public List<String> names() {
        return List.copyOf(columns.keySet());
    }

    @Override
    public Map<String, ColumnType> types() {
        return columns;
    }

    @Override
    public @Nullable Line next() throws IOException {
        if (!advance()) {
            return null;
        }
        String[] cells = take('{') ? sparse() : dense();
        if (!ended()) {
            throw text.refusal("this row goes on with " + Names.quote(line.substring(at))
                    + ". Remove that; a row's weight belongs in a column, named by --weight.");
        }
        dates.forEach((column, format) -> {
            if (column < cells.length && !cells[column].isEmpty() && !cells[column].equals("?")) {
                cells[column] = date(cells[column], format);
            }
        });
        return new Line(text.number(), cells);
    }

    private String[] dense() {
        List<String> cells = new ArrayList<>();
        do {
            cells.add(word(",\t"));
        } while (!ended() && (take(',') || line.charAt(at - 1) == '\t') && !ended() && line.charAt(at) != '{');
        return cells.toArray(String[]::new);
    }

    private String[] sparse() {
        String[] cells = defaults.toArray(String[]::new);
        while (!take('}')) {
            String index = word(" \t,}");
            if (!index.matches("\\d{1,9}") || Integer.parseInt(index) >= cells.length) {
                throw text.refusal("a sparse row needs an attribute's number, from 0 to " + (cells.length - 1)
                        + ", or its closing brace, but has " + Names.quote(index) + ". Correct it.");
            }
            cells[Integer.parseInt(index)] = word(",}");
            take(',');
        }
        return cells;
    }

    private String date(String cell, DateTimeFormatter format) {
        try {
            return format.parse(cell, Instant::from).toString();
        } catch (DateTimeException e) {
            throw text.refusal(Names.quote(cell) + " is not a date in its attribute's format. Correct it.");
        }
    }

    private boolean advance() throws IOException {
        line = Objects.toString(text.next("%"), "");
        at = 0;
        return !line.isEmpty();
    }

    /** Skips spaces, and says whether only a comment is left. */
    private boolean ended() {
        while (at < line.length() && Character.isWhitespace(line.charAt(at))) {
            at++;
        }
        return at == line.length() || line.charAt(at) == '%';
    }

    private boolean take(char mark) {
        boolean there = !ended() && line.charAt(at) == mark;
        at += there ? 1 : 0;
        return there;
    }

    /** A text in quotes, or else all up to one of these marks. */
    private String word(String marks) {
        if (take('\'') || take('"')) {
            return quoted(line.charAt(at - 1));
        }
        int start = at;
        while (at < line.length()
                && marks.indexOf(line.charAt(at)) < 0
                && !(line.charAt(at) == '%' && (at == start || line.charAt(at - 1) == ' '))) {
            at++;
        }
        return line.substring(start, at).strip();
    }

    private String quoted(char quote) {
        StringBuilder word = new StringBuilder();
        while (at < line.length()) {
            char c = line.charAt(at++);
            if (c == quote) {
                return word.toString();
            } else if (c == '\\' && at < line.length()) {
                int control = "nrt".indexOf(line.charAt(at));
                c = control < 0 ? line.charAt(at) : "\n\r\t".charAt(control);
                at++;
            }
            word.append(c);
        }
        throw text.refusal("a quote is not closed. Close it.");
    }
}
