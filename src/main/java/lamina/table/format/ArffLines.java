package lamina.table.format;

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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.table.ColumnType;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.read.Cell;
import lamina.table.read.DateText;
import lamina.table.read.MissingValues;
import lamina.table.read.Numeral;
import org.jspecify.annotations.Nullable;

/** Weka's attribute-relation format, dense or sparse. */
final class ArffLines implements Lines {
    /** A column. Only a nominal one has values, and only one of dates has a format. */
    private record Attribute(
            String name,
            ColumnType type,
            Set<String> values,
            @Nullable DateTimeFormatter dates) {}

    /** A value as the file writes it. */
    private record Token(String text, boolean quoted) {}

    /** A year of one or two letters in a date format, or text in quotes there. */
    private static final Pattern SHORT_YEAR = Pattern.compile("'[^']*'|(?<year>(?<!y)yy?(?!y))");

    private static final Cell ZERO = new Cell("0", Cell.Kind.PLAIN, Numeral.stored(0, ""));

    private final TextLines text;
    private final MissingValues missing;
    private final List<Attribute> attributes = new ArrayList<>();
    private final Map<String, ColumnType> columns = new LinkedHashMap<>();

    private String line = "";
    private int at;

    ArffLines(String file, BufferedReader reader, MissingValues missing) throws IOException {
        this.missing = missing;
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
        attributes.add(new Attribute(
                name,
                type,
                kind.equals("nominal") ? nominalValues() : Set.of(),
                type == ColumnType.DATE ? dateFormat(word("")) : null));
        if (columns.put(name, type) != null) {
            throw text.refusal("two attributes are called " + Names.quote(name) + ". Rename one.");
        } else if (columns.size() > Limits.COLUMNS) {
            throw text.refusal(
                    "this is past the limit of " + Names.count(Limits.COLUMNS, "column") + ". Remove some columns.");
        }
    }

    private Set<String> nominalValues() {
        List<Token> values = tokens(2, "}");
        if (!take('}')) {
            throw text.refusal(
                    "this list of values has no closing brace. Add it, and put quotes around a value with a %.");
        }
        return values.stream().map(Token::text).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private DateTimeFormatter dateFormat(String pattern) {
        try {
            DateTimeFormatterBuilder format =
                    new DateTimeFormatterBuilder().parseCaseInsensitive().parseLenient();
            int start = 0;
            for (Matcher part = SHORT_YEAR.matcher(pattern); part.find(); ) {
                if (part.group("year") != null) {
                    format.appendPattern(pattern.substring(start, part.start()))
                            .appendValueReduced(ChronoField.YEAR, 2, 2, DateText.FIRST_SHORT_YEAR);
                    start = part.end();
                }
            }
            format.appendPattern(pattern.isEmpty() ? "yyyy-MM-dd'T'HH:mm:ss" : pattern.substring(start))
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
        Cell[] cells = take('{') ? sparse() : dense();
        if (!ended()) {
            throw text.refusal("this row goes on with " + Names.quote(line.substring(at))
                    + ". Remove that; a row's weight belongs in a column, named by --weight.");
        }
        return Line.of(text.number(), cells);
    }

    private Cell[] dense() {
        List<Token> tokens = tokens(attributes.size(), "{");
        // A row of another width is refused by the caller, before any of its values.
        return IntStream.range(0, tokens.size())
                .mapToObj(column -> tokens.size() < attributes.size() || column >= attributes.size()
                        ? Cell.of(tokens.get(column).text())
                        : cell(tokens.get(column), attributes.get(column)))
                .toArray(Cell[]::new);
    }

    /** Values up to a brace. Spaces part them, as in Weka, unless commas and tabs alone give enough. */
    private List<Token> tokens(int enough, String brace) {
        int start = at;
        List<Token> tokens = tokens(",\t", brace);
        if (tokens.size() < enough) {
            at = start;
            return tokens(",\t ", brace);
        }
        return tokens;
    }

    private List<Token> tokens(String separators, String brace) {
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(token(separators + (brace.equals("}") ? brace : "")));
        } while (!ended()
                && (take(',') || separators.indexOf(line.charAt(at - 1)) >= 0)
                && !ended()
                && !line.startsWith(brace, at));
        return tokens;
    }

    private Token token(String marks) {
        boolean quoted = !ended() && (line.charAt(at) == '\'' || line.charAt(at) == '"');
        return new Token(word(marks), quoted);
    }

    private Cell[] sparse() {
        Cell[] cells = attributes.stream().map(this::omitted).toArray(Cell[]::new);
        while (!take('}')) {
            String index = word(" \t,}");
            if (!index.matches("\\d{1,9}") || Integer.parseInt(index) >= cells.length) {
                throw text.refusal("a sparse row needs an attribute's number, from 0 to " + (cells.length - 1)
                        + ", or its closing brace, but has " + Names.quote(index) + ". Correct it.");
            }
            cells[Integer.parseInt(index)] = cell(token(",}"), attributes.get(Integer.parseInt(index)));
            take(',');
        }
        return cells;
    }

    /** What a sparse row leaves out: zero, or a nominal attribute's first value. */
    private Cell omitted(Attribute attribute) {
        return attribute.type() == ColumnType.NUMBER
                ? ZERO
                : cell(new Token(attribute.values().stream().findFirst().orElse(""), true), attribute);
    }

    private Cell cell(Token token, Attribute attribute) {
        String value = token.text();
        boolean undeclared =
                !attribute.values().isEmpty() && !attribute.values().contains(value);
        if (value.isEmpty()
                || (value.equals("?") && !token.quoted())
                || ((undeclared || attribute.type() != ColumnType.TEXT) && missing.is(value))) {
            return Cell.missing(value);
        } else if (undeclared) {
            throw text.refusal(Names.quote(value) + " is not a declared value of " + Names.quote(attribute.name())
                    + ". Correct it, or add it to the @attribute line. " + Names.suggest(value, attribute.values()));
        } else if (attribute.dates() != null) {
            return Cell.of(date(value, attribute.dates()));
        } else if (attribute.type() == ColumnType.TEXT) {
            return new Cell(value, Cell.Kind.DECLARED, null);
        }
        return Numeral.isPlain(value)
                ? new Cell(value, Cell.Kind.PLAIN, Numeral.stored(Double.parseDouble(value), ""))
                : Cell.of(value);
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
        while (at < line.length() && marks.indexOf(line.charAt(at)) < 0 && line.charAt(at) != '%') {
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
