package lamina.export;

import java.util.List;
import java.util.stream.Stream;
import lamina.export.SqlSteps.Sql;

/**
 * Reads ISO dates and times in SQL. Engines differ in what they do with a zone, so the text is taken apart here, and
 * summed in the order that {@code predict} uses, which gives the same number to the last bit.
 */
record SqlDates(Dialect dialect, SqlSteps steps) {
    /** A date, a timestamp or its text as days since 1970-01-01 in UTC, or null. */
    String days(String cell, Sql text) {
        SqlStrings strings = new SqlStrings(dialect);
        String tail = strings.trimStart("substr(" + text + ", 17)", "':.0123456789'");
        Sql date = steps.column(Sql.of("substr(" + text + " || '-01', 1, 10)", text));
        Sql clock = steps.column(
                Sql.of("substr(substr(" + text + ", 1, length(" + text + ") - length(" + tail + ")), 11)", text));
        Sql zone = steps.column(Sql.of("replace(trim(" + tail + "), ':', '')", text));
        String hasOffset = fits(zone, "[-+]99", "[-+]9999");
        String offset = "CASE WHEN " + hasOffset + " THEN " + dialect.asNumber("substr(" + zone + ", 1, 1) || '1'")
                + " * (3600 * " + digits(zone, "2, 2") + " + 60 * " + digits(zone, "4, 2") + ") ELSE 0 END";
        String seconds = "3600 * " + digits(clock, "2, 2") + " + 60 * " + digits(clock, "5, 2") + " + "
                + digits(clock, "8") + " - " + offset;
        String wellFormed = fits(date, "9999-99-99") + "\n    AND (" + clock + " = '' OR "
                + fits(clock, "[ T]99:99", "[ T]99:99:99", "[ T]99:99:99.9*") + ")\n    AND (" + zone
                + " IN ('', 'Z', 'UTC', 'GMT') OR " + hasOffset + ")";
        return "CASE" + unlessLocal(cell) + " WHEN " + wellFormed + "\n    THEN " + day(date) + " + (" + seconds
                + ") * 1000 / 86400000 END";
    }

    /** Spark's TIMESTAMP does not say whether it was loaded from a time with a zone, or from one in the session's. */
    private String unlessLocal(String cell) {
        String shown = dialect.asText(cell);
        return dialect != Dialect.SPARK
                ? ""
                : " WHEN typeof(" + cell + ") = 'timestamp' AND to_utc_timestamp(TRY_CAST(" + shown
                        + " AS TIMESTAMP), current_timezone()) <> TRY_CAST(" + shown + " AS TIMESTAMP) THEN "
                        + dialect.fail(
                                "load times as STRING or TIMESTAMP_NTZ, or set spark.sql.session.timeZone to UTC, to score ",
                                cell);
    }

    /** Whether a text has one of these shapes, in which 9 is any digit. */
    private String fits(Sql text, String... shapes) {
        List<String> globs =
                Stream.of(shapes).map(shape -> shape.replace("9", "[0-9]")).toList();
        return new SqlStrings(dialect).matches(text.text(), new TextSet(List.of(), globs));
    }

    /** Part of a text as a number, which is 0 past its end. */
    private String digits(Sql text, String place) {
        return dialect.asNumber("'0' || substr(" + text + ", " + place + ")");
    }

    private String day(Sql date) {
        return dialect.asNumber(
                switch (dialect) {
                    case DUCKDB -> "TRY_CAST(" + date + " AS DATE) - DATE '1970-01-01'";
                    case POSTGRESQL -> "CAST(" + date + " AS date) - DATE '1970-01-01'";
                    case SPARK -> "unix_date(TRY_CAST(" + date + " AS DATE))";
                    case SQLITE -> "julianday(" + date + ") - 2440587.5";
                });
    }
}
