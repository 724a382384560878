package lamina.export;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.model.wording.Wording;
import lamina.table.InputException;
import lamina.table.Names;

/** A dialect of SQL: how it spells names, texts, numbers and arrays. {@link SqlStrings} has its functions on text. */
public enum Dialect {
    DUCKDB("DOUBLE", "VARCHAR", "CAST('Infinity' AS DOUBLE)", "", 10_000),
    SQLITE("REAL", "TEXT", "9e999", " LIMIT -1 OFFSET 0", 2_000),
    POSTGRESQL("float8", "text", "CAST('Infinity' AS float8)", " OFFSET 0", 1_664),
    SPARK("DOUBLE", "STRING", "CAST('Infinity' AS DOUBLE)", "", 20_000);

    private static final int EXACT_DIGITS = 15;
    private static final int EXACT_POWER_OF_TEN = 22;
    private static final int FRACTION_BITS = 52;
    private static final int NUMBER_BYTES = 24;
    private static final int POSTGRESQL_NAME_BYTES = 63;

    private final String numberType;
    private final String textType;

    final String infinity;

    /** Keeps the planner from copying a step's expressions into each later use, which would grow without bound. */
    final String fence;

    /** The most columns in one step of a query. */
    final int columns;

    Dialect(String numberType, String textType, String infinity, String fence, int columns) {
        this.numberType = numberType;
        this.textType = textType;
        this.infinity = infinity;
        this.fence = fence;
        this.columns = columns;
    }

    String name(String name) {
        // Spark fills in its variables before it parses, and a name has no escapes.
        if (name.isEmpty() || name.contains("\0") || (this == SPARK && name.contains("${"))) {
            throw unwritable(name);
        }
        String quote = this == SPARK ? "`" : "\"";
        return quote + name.replace(quote, quote + quote) + quote;
    }

    String text(String text) {
        if (text.contains("\0")) {
            throw unwritable(text);
        } else if (this == SPARK) {
            return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("$", "\\u0024") + "'";
        }
        // With E, a backslash means the same under every setting of the server.
        return this == POSTGRESQL && text.contains("\\")
                ? "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'"
                : "'" + text.replace("'", "''") + "'";
    }

    /** A name as the engine compares it with others. */
    String key(String name) {
        return switch (this) {
            case POSTGRESQL -> cut(name);
            case SPARK -> name.toLowerCase(Locale.ROOT);
            case DUCKDB, SQLITE ->
                Pattern.compile("[A-Z]").matcher(name).replaceAll(letter -> letter.group()
                        .toLowerCase(Locale.ROOT));
        };
    }

    /** The whole characters of a name that fit PostgreSQL's limit. */
    private static String cut(String name) {
        CharBuffer rest = CharBuffer.wrap(name);
        StandardCharsets.UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(POSTGRESQL_NAME_BYTES), true);
        return name.substring(0, rest.position());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private InputException unwritable(String text) {
        return new InputException(Names.quote(text) + " cannot be written in SQL for " + this
                + ". Rename it in the data and learn again, or export for another system.");
    }

    /** A floating-point literal. Without an exponent, most engines would take it for a decimal. */
    static String number(double value) {
        String digits = Wording.number(value);
        return digits.contains("E") ? digits : digits + "e0";
    }

    /** A number that is compared, and so must be read back to the last bit. */
    String exact(double value) {
        BigDecimal decimal = new BigDecimal(Wording.number(value));
        if (this != SQLITE || (decimal.precision() <= EXACT_DIGITS && decimal.compareTo(new BigDecimal(value)) == 0)) {
            return number(value);
        }
        // SQLite may read a decimal one bit off, but its arithmetic on whole numbers is rounded correctly.
        if (decimal.precision() <= EXACT_DIGITS && decimal.scale() > 0 && decimal.scale() <= EXACT_POWER_OF_TEN) {
            return "(" + decimal.unscaledValue() + " / 1e" + decimal.scale() + ")";
        }
        int exponent = Math.getExponent(value) - FRACTION_BITS;
        StringBuilder product = new StringBuilder("(" + (long) Math.scalb(value, -exponent) + " * 1e0");
        for (int left = Math.abs(exponent); left > 0; left -= FRACTION_BITS) {
            product.append(exponent > 0 ? " * " : " / ").append(1L << Math.min(left, FRACTION_BITS));
        }
        return product + ")";
    }

    String among(String number, List<Double> values) {
        return values.stream().map(this::exact).collect(Collectors.joining(", ", number + " IN (", ")"));
    }

    String asNumber(String value) {
        return "CAST(" + value + " AS " + numberType + ")";
    }

    String asText(String value) {
        return "CAST(" + value + " AS " + textType + ")";
    }

    String finite(String number) {
        return "CASE WHEN abs(" + number + ") < " + infinity + " THEN " + number + " END";
    }

    String extreme(boolean greatest, List<String> numbers) {
        String function = this == SQLITE ? greatest ? "max" : "min" : greatest ? "greatest" : "least";
        return numbers.size() == 1 ? numbers.get(0) : function + "(" + String.join(", ", numbers) + ")";
    }

    /** A text that holds these numbers, for {@link #array}. A planner needs far less memory for it than for literals. */
    String packed(double[] numbers) {
        Stream<String> literals = Arrays.stream(numbers).mapToObj(Wording::number);
        return switch (this) {
            case DUCKDB -> literals.collect(Collectors.joining(", ", "'[", "]'"));
            case POSTGRESQL -> literals.collect(Collectors.joining(", ", "'{", "}'"));
            case SPARK -> literals.collect(Collectors.joining(",", "'", "'"));
            case SQLITE ->
                Arrays.stream(numbers)
                        .mapToObj(number -> String.format(Locale.ROOT, "%" + NUMBER_BYTES + ".16e", number))
                        .collect(Collectors.joining("", "'", "'"));
        };
    }

    /** Packed numbers as an array, for {@link #element}. SQLite has no arrays, but finds a byte at once. */
    String array(String packed) {
        return switch (this) {
            case DUCKDB -> "CAST(" + packed + " AS DOUBLE[])";
            case POSTGRESQL -> "(CAST(" + packed + " AS float8[]))";
            case SPARK -> "CAST(split(" + packed + ", ',') AS ARRAY<DOUBLE>)";
            case SQLITE -> "CAST(" + packed + " AS BLOB)";
        };
    }

    /** An array's number at an index from 0. */
    String element(String array, String index) {
        return switch (this) {
            case DUCKDB, POSTGRESQL -> array + "[" + index + " + 1]";
            case SPARK -> array + "[" + index + "]";
            case SQLITE ->
                asNumber("substr(" + array + ", " + NUMBER_BYTES + " * " + index + " + 1, " + NUMBER_BYTES + ")");
        };
    }

    /** Whether {@link #forEach} can be written. */
    boolean loops() {
        return this == DUCKDB || this == SPARK;
    }

    /** An array of an expression's values, for each {@code i} from 0 up to a count. */
    String forEach(int count, String expression) {
        return this == SPARK
                ? "transform(sequence(0, " + (count - 1) + "), i -> " + expression + ")"
                : "[" + expression + " FOR i IN range(" + count + ")]";
    }

    /** An expression that stops the query with a message and the cell. Its type is that of a number. */
    String fail(String message, String cell) {
        String said = text(message) + " || " + asText(cell);
        return asNumber(
                switch (this) {
                    case DUCKDB -> "error(" + said + ")";
                    case SPARK -> "raise_error(" + said + ")";
                    // These two cannot raise an error in a query, but they quote a malformed argument in their own.
                    case SQLITE -> "json_extract('{}', " + said + ")";
                    case POSTGRESQL -> said;
                });
    }

    /** Whether a cell has one of the engine's types for text. */
    String isText(String cell) {
        return switch (this) {
            case DUCKDB -> "(typeof(" + cell + ") = 'VARCHAR' OR typeof(" + cell + ") LIKE 'ENUM%')";
            case SPARK -> "typeof(" + cell + ") RLIKE 'string|char'";
            case SQLITE -> "typeof(" + cell + ") = 'text'";
            case POSTGRESQL -> "CAST(pg_typeof(" + cell + ") AS text) IN ('text', 'character varying', 'character')";
        };
    }

    /** Whether a cell is this truth value in the engine's own type, as its loader makes of words like yes and no. */
    String isTruth(String cell, boolean truth) {
        return switch (this) {
            case DUCKDB, SPARK -> "lower(typeof(" + cell + ")) = 'boolean' AND " + asText(cell) + " = '" + truth + "'";
            case POSTGRESQL ->
                "pg_typeof(" + cell + ") = CAST('boolean' AS regtype) AND " + asText(cell) + " = '" + truth + "'";
            case SQLITE -> "typeof(" + cell + ") = 'integer' AND " + cell + " = " + (truth ? 1 : 0);
        };
    }
}
