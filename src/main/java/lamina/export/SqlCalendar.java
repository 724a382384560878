package lamina.export;

import lamina.export.SqlSteps.Sql;
import lamina.model.Op;

/** The parts of a time in SQL. They are plain arithmetic, since engines differ in their calendars' range and zone. */
record SqlCalendar(Dialect dialect, SqlSteps steps) {
    private static final int DAYS_IN_400_YEARS = 146_097;

    /** From 1 March of the year 0. With years that start in March, a leap day is the last of its year. */
    private static final int DAYS_TO_1970 = 719_468;

    private static final int DAYS_FROM_MARCH_TO_JANUARY = 306;

    /** A column with a part of a time that is given in days since 1970-01-01. */
    Sql part(Op op, Sql days) {
        Sql second = column(
                "CASE WHEN abs(" + days + ") <= " + Dialect.number(Op.MOST_DAYS) + " THEN floor(" + days
                        + " * 86400 + 0.5e0) END",
                days);
        String day = quotient(second, 86_400);
        if (op == Op.HOUR) {
            return column(remainder(quotient(second, 3_600), 24), second);
        } else if (op == Op.WEEKDAY) {
            return column(remainder(day + " + 3", 7) + " + 1", second);
        }
        Sql ofEra = column(remainder(day + " + " + DAYS_TO_1970, DAYS_IN_400_YEARS), second);
        Sql year = column(
                quotient(
                        ofEra + " - " + quotient(ofEra, 1_460) + " + " + quotient(ofEra, 36_524) + " - "
                                + quotient(ofEra, DAYS_IN_400_YEARS - 1),
                        365),
                ofEra);
        String sinceMarch =
                "(" + ofEra + " - 365 * " + year + " - " + quotient(year, 4) + " + " + quotient(year, 100) + ")";
        if (op == Op.MONTH) {
            return column(remainder(quotient("5 * " + sinceMarch + " + 2", 153) + " + 2", 12) + " + 1", year);
        }
        String leap = remainder(year, 4) + " = 0 AND (" + remainder(year, 100) + " <> 0 OR " + year + " = 0)";
        return column(
                sinceMarch + " + CASE WHEN " + sinceMarch + " >= " + DAYS_FROM_MARCH_TO_JANUARY + " THEN "
                        + (1 - DAYS_FROM_MARCH_TO_JANUARY) + " WHEN " + leap + " THEN 61 ELSE 60 END",
                year);
    }

    private Sql column(String expression, Sql reads) {
        return steps.column(Sql.of(dialect.asNumber(expression), reads));
    }

    private static String quotient(Object dividend, int divisor) {
        return "floor((" + dividend + ") / " + Dialect.number(divisor) + ")";
    }

    private static String remainder(Object dividend, int divisor) {
        return "(" + dividend + " - " + divisor + " * " + quotient(dividend, divisor) + ")";
    }
}
