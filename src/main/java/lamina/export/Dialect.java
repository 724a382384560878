package lamina.export;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.model.wording.Wording;
import lamina.table.InputException;
import lamina.table.Names;

/** A dialect of SQL: how it spells names, texts and numbers, and how it reads a cell of any type. */
public enum Dialect {
    DUCKDB("DOUBLE", "VARCHAR", "CAST('Infinity' AS DOUBLE)", "", 10_000),
    SQLITE("REAL", "TEXT", "9e999", " LIMIT -1 OFFSET 0", 2_000),
    POSTGRESQL("float8", "text", "CAST('Infinity' AS float8)", " OFFSET 0", 1_664),
    SPARK("DOUBLE", "STRING", "CAST('Infinity' AS DOUBLE)", "", 20_000);

    private static final int EXACT_DIGITS = 15;
    private static final int EXACT_POWER_OF_TEN = 22;
    private static final int FRACTION_BITS = 52;
    private static final int NUMBER_BYTES = 24;

    private final String numberType;
    private final String textType;
    private final String infinity;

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

    String texts(List<String> texts) {
        return texts.stream().map(this::text).collect(Collectors.joining(", ", "(", ")"));
    }

    private InputException unwritable(String text) {
        return new InputException(Names.quote(text) + " cannot be written in SQL for " + name().toLowerCase(Locale.ROOT)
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

    /** A constant that holds these numbers, for {@link #element}. SQLite has no arrays, but finds a byte at once. */
    String array(double[] numbers) {
        Stream<String> literals = Arrays.stream(numbers).mapToObj(Dialect::number);
        return switch (this) {
            case DUCKDB -> literals.collect(Collectors.joining(", ", "[", "]"));
            case POSTGRESQL -> literals.collect(Collectors.joining(", ", "CAST(ARRAY[", "] AS float8[])"));
            case SPARK -> literals.collect(Collectors.joining(", ", "array(", ")"));
            case SQLITE ->
                Arrays.stream(numbers)
                        .mapToObj(number -> String.format(Locale.ROOT, "%" + NUMBER_BYTES + ".16e", number))
                        .collect(Collectors.joining("", "CAST('", "' AS BLOB)"));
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

    /** A cell as a number, or null. Going through its text gives a single-precision 0.1 the value 0.1. */
    String readNumber(String cell) {
        return switch (this) {
            case DUCKDB, SPARK -> finite("TRY_CAST(" + asText(cell) + " AS DOUBLE)");
            case SQLITE ->
                "CASE WHEN CAST(" + cell + " AS NUMERIC) = " + cell + " THEN " + finite(asNumber(cell)) + " END";
            case POSTGRESQL ->
                "CASE WHEN " + asText(cell) + " ~ '^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$' THEN "
                        + asNumber(asText(cell)) + " END";
        };
    }

    /** A date, a timestamp or its ISO text as days since 1970-01-01, or null. */
    String readDays(String cell) {
        String milliseconds =
                switch (this) {
                    // It would take the first number of 20/08/03 for the year.
                    case DUCKDB ->
                        "CASE WHEN regexp_matches(" + asText(cell) + ", '^ *[0-9]{4}-') THEN epoch_ms(TRY_CAST(" + cell
                                + " AS TIMESTAMP)) END";
                    case SQLITE ->
                        "CASE WHEN " + cell + " GLOB '[0-9][0-9][0-9][0-9]-*' THEN round((julianday(" + cell
                                + ") - 2440587.5) * 86400000) END";
                    case POSTGRESQL ->
                        "CASE WHEN " + asText(cell) + " ~ '^ *[0-9]{4}-' THEN 1000 * extract(epoch FROM CAST(" + cell
                                + " AS timestamp)) END";
                    case SPARK ->
                        "timestampdiff(MILLISECOND, TIMESTAMP_NTZ '1970-01-01 00:00:00', TRY_CAST(" + asText(cell)
                                + " AS TIMESTAMP_NTZ))";
                };
        return asNumber(milliseconds) + " / 86400000";
    }

    /** Null for a cell such as NA, and an error that quotes a cell such as 1,5, which surely holds a value. */
    String failOnValue(String cell, String message) {
        String text = asText(cell);
        String value = "'[0-9]|^true$|^false$'";
        String said = text(message) + " || " + text;
        return switch (this) {
            case DUCKDB -> "CASE WHEN regexp_matches(" + text + ", " + value + ") THEN error(" + said + ") END";
            case SPARK -> "CASE WHEN " + text + " RLIKE " + value + " THEN raise_error(" + said + ") END";
            // These two cannot raise an error in a query, but they quote a malformed argument in their own.
            case SQLITE -> "CASE WHEN " + text + " GLOB '*[0-9]*' THEN json_extract('{}', " + said + ") END";
            case POSTGRESQL -> "CASE WHEN " + text + " ~ " + value + " THEN " + asNumber(said) + " END";
        };
    }

    /** Whether a cell has one of the engine's types for text. */
    String isText(String cell) {
        return switch (this) {
            case DUCKDB, SPARK, SQLITE -> "lower(typeof(" + cell + ")) IN ('varchar', 'string', 'text')";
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
