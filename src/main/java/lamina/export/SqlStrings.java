package lamina.export;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Functions on text that give the same result on every engine, whatever its locale. */
record SqlStrings(Dialect dialect) {
    /** DuckDB makes a join of a longer list after IN. */
    private static final int SHORT_LIST = 4;

    String among(String text, Collection<String> values) {
        return dialect == Dialect.DUCKDB && values.size() > SHORT_LIST
                ? "list_contains([" + list(values) + "], " + text + ")"
                : text + " IN (" + list(values) + ")";
    }

    private String list(Collection<String> values) {
        return values.stream().map(dialect::text).collect(Collectors.joining(", "));
    }

    /** The constant that belongs to a text, or null. */
    String lookUp(String text, Map<String, String> constants) {
        return lookUp(text, constants, dialect::text, constant -> constant);
    }

    /** The value that belongs to a key, or null, given how to write keys and values. The key is computed once. */
    <K> String lookUp(String key, Map<K, String> values, Function<K, String> asKey, UnaryOperator<String> asValue) {
        if (values.isEmpty()) {
            return "NULL";
        }
        return switch (dialect) {
            case DUCKDB ->
                values.values().stream().map(asValue).collect(Collectors.joining(", ", "[", "]"))
                        + values.keySet().stream()
                                .map(asKey)
                                .collect(Collectors.joining(", ", "[list_position([", "], " + key + ")]"));
            case SPARK ->
                values.entrySet().stream()
                        .map(entry -> asKey.apply(entry.getKey()) + ", " + asValue.apply(entry.getValue()))
                        .collect(Collectors.joining(", ", "try_element_at(map(", "), " + key + ")"));
            case SQLITE, POSTGRESQL ->
                values.entrySet().stream()
                        .map(entry ->
                                " WHEN " + asKey.apply(entry.getKey()) + " THEN " + asValue.apply(entry.getValue()))
                        .collect(Collectors.joining("", "CASE " + key, " END"));
        };
    }

    String matches(String text, TextSet set) {
        return switch (dialect) {
            case SQLITE ->
                Stream.concat(
                                set.literals().isEmpty() ? Stream.of() : Stream.of(among(text, set.literals())),
                                set.globs().stream().map(glob -> text + " GLOB " + dialect.text(glob)))
                        .collect(Collectors.joining(" OR ", "(", ")"));
            case DUCKDB -> "regexp_matches(" + text + ", " + dialect.text(set.regex()) + ")";
            case POSTGRESQL -> text + " ~ " + dialect.text(set.regex());
            case SPARK -> text + " RLIKE " + dialect.text(set.regex());
        };
    }

    /** A text as a finite number, if it is spelt as programs spell one, and else null. */
    String number(String text) {
        String plain = "'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,3})? *$'";
        String number = dialect.asNumber(text);
        return switch (dialect) {
            case DUCKDB -> when("regexp_matches(" + text + ", " + plain + ")", dialect.finite("TRY_" + number));
            case SPARK -> when(text + " RLIKE " + plain, dialect.finite(number));
            case POSTGRESQL -> when(text + " ~ " + plain, number);
            // SQLite may read a decimal one bit off, but it divides whole numbers correctly.
            case SQLITE ->
                "CASE WHEN CAST(" + text + " AS NUMERIC) <> " + text + " THEN NULL WHEN length(" + text + ") <= 16 AND "
                        + text + " GLOB '*.*' AND " + text + " NOT GLOB '*[^0-9.-]*' THEN CAST(replace(" + text
                        + ", '.', '') AS INTEGER) / CAST(substr('1000000000000000', 1, 1 + length(" + text
                        + ") - instr(" + text + ", '.')) AS REAL) ELSE "
                        + dialect.finite(number) + " END";
        };
    }

    /** A cell of any type as a finite number, or null. Its text gives a single-precision 0.1 the value 0.1. */
    String number(String cell, String text) {
        // SQLite spells a number with too few digits.
        return dialect == Dialect.SQLITE
                ? "CASE WHEN typeof(" + cell + ") = 'real' THEN " + dialect.finite(cell) + " ELSE " + number(text)
                        + " END"
                : number(text);
    }

    /** A text with its capitals of ASCII made small, if it has no others. */
    String lower(String text) {
        return "lower(" + text + (dialect == Dialect.POSTGRESQL ? " COLLATE \"C\") COLLATE \"default\"" : ")");
    }

    /** A text without any of some characters at its ends. */
    String trim(String text, String characters) {
        return (dialect == Dialect.DUCKDB || dialect == Dialect.SQLITE ? "trim(" : "btrim(") + text + ", " + characters
                + ")";
    }

    String trimStart(String text, String characters) {
        return dialect == Dialect.SPARK
                ? "trim(LEADING " + characters + " FROM " + text + ")"
                : "ltrim(" + text + ", " + characters + ")";
    }

    /** A literal that spells each character by its number, for those that cannot be seen. */
    String escaped(String text) {
        return switch (dialect) {
            case SQLITE -> text.chars().mapToObj(Integer::toString).collect(Collectors.joining(", ", "char(", ")"));
            case DUCKDB -> text.chars().mapToObj(code -> "chr(" + code + ")").collect(Collectors.joining(" || "));
            case POSTGRESQL, SPARK ->
                text.chars()
                        .mapToObj(code -> String.format(Locale.ROOT, "\\u%04x", code))
                        .collect(Collectors.joining("", dialect == Dialect.SPARK ? "'" : "E'", "'"));
        };
    }

    /** A constant for {@link #translate}, from code points and what replaces each. */
    String translation(Map<Integer, String> replacements) {
        return dialect.text(replacements.entrySet().stream()
                .map(entry -> entry.getKey() + ":" + entry.getValue())
                .collect(Collectors.joining(", ", ", ", ", ")));
    }

    /** A text with each character replaced as a {@link #translation} says. */
    String translate(String text, String translation) {
        String key = "', ' || " + (dialect == Dialect.SQLITE ? "unicode" : "ascii") + "(c) || ':'";
        String place = (dialect == Dialect.POSTGRESQL ? "strpos(" : "instr(") + translation + ", " + key + ")";
        String entry = "substr(" + translation + ", " + place + " + length(" + key + "), 20)";
        String replacement = dialect == Dialect.SQLITE
                ? "substr(" + entry + ", 1, instr(" + entry + ", ', ') - 1)"
                : "split_part(" + entry + ", ', ', 1)";
        String replaced = "CASE WHEN " + place + " > 0 THEN " + replacement + " ELSE c END";
        return switch (dialect) {
            case DUCKDB -> "array_to_string([" + replaced + " FOR c IN string_split(" + text + ", '')], '')";
            case SPARK -> "array_join(transform(split(" + text + ", ''), c -> " + replaced + "), '')";
            case POSTGRESQL ->
                "(SELECT string_agg(" + replaced + ", '' ORDER BY n) FROM unnest(string_to_array(" + text
                        + ", NULL)) WITH ORDINALITY AS letters(c, n))";
            case SQLITE ->
                "(WITH RECURSIVE letters(done, c, rest) AS (SELECT '', substr(" + text + ", 1, 1), substr(" + text
                        + ", 2) UNION ALL SELECT done || " + replaced
                        + ", substr(rest, 1, 1), substr(rest, 2) FROM letters WHERE c <> '')"
                        + " SELECT done FROM letters WHERE c = '')";
        };
    }

    private static String when(String condition, String value) {
        return "CASE WHEN " + condition + " THEN " + value + " END";
    }
}
