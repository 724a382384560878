package lamina.table.read;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lamina.table.DateOrder;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** A date as a cell spells it, in days since 1970-01-01, under both orders of day and month. NaN is no date. */
public record DateText(double dayFirst, double monthFirst) {
    public static final double MILLIS_A_DAY = 86_400_000;
    private static final int LONGEST = 50;
    public static final int FIRST_SHORT_YEAR = 1950;
    private static final String TIME =
            "(?:(?:T|,? +)(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d(?:\\.\\d{1,9})?))?"
                    + " ?(?<half>[AP]M)? ?(?:Z|UTC|GMT|(?<zone>[-+]\\d\\d(?::?\\d\\d)?))?)?";
    private static final Pattern EITHER_ORDER =
            form("(?<day>\\d\\d?)(?:/|-(?=.{2,3}\\d{4}))(?<month>\\d\\d?)[-/](?<year>\\d{4}|\\d\\d)");
    private static final List<Pattern> ONE_ORDER = List.of(
            form("(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)"),
            form("(?<year>\\d{4})-(?<month>\\d\\d)(?<day>)"),
            form("(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?(?<year>\\d{4})"),
            form("(?<day>\\d\\d)\\.(?<month>\\d\\d)\\.(?<year>\\d\\d)"),
            form("(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?[-/ ]?(?<month>[A-Z]{3,9})\\.?,?[-/ ]?(?<year>\\d{4}|\\d\\d)"),
            form("(?<month>[A-Z]{3,9})\\.?[- ](?<day>\\d\\d?)(?:st|nd|rd|th)?,?[- ](?<year>\\d{4})"),
            form("(?<month>[A-Z]{3,9})\\.?[- ](?<year>\\d{4})(?<day>)"));

    private static Pattern form(String date) {
        return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
    }

    /** The date that a cell spells, or null. */
    public static @Nullable DateText parse(String cell) {
        if (cell.length() < "1/2/24".length() || cell.length() > LONGEST) {
            return null;
        }
        for (Pattern form : ONE_ORDER) {
            Matcher parts = form.matcher(cell);
            if (parts.matches()) {
                double days = days(parts, "day", "month");
                return Double.isNaN(days) ? null : new DateText(days, days);
            }
        }
        Matcher parts = EITHER_ORDER.matcher(cell);
        if (!parts.matches()) {
            return null;
        }
        DateText date = new DateText(days(parts, "day", "month"), days(parts, "month", "day"));
        return Double.isNaN(date.dayFirst) && Double.isNaN(date.monthFirst) ? null : date;
    }

    /** The only order under which this is a date, or null if it is one under both. */
    @Nullable
    DateOrder shows() {
        return Double.isNaN(monthFirst) ? DateOrder.DMY : Double.isNaN(dayFirst) ? DateOrder.MDY : null;
    }

    /** Whether it is one date under one order, and another under the other. */
    boolean doubtful() {
        return shows() == null && dayFirst != monthFirst;
    }

    double days(@Nullable DateOrder order) {
        return order == DateOrder.MDY ? monthFirst : dayFirst;
    }

    static String doubt(String column, String cell) {
        return "column " + Names.quote(column) + " has the date " + Names.quote(cell)
                + ", which may have the day or the month first. Give --dates dmy or --dates mdy.";
    }

    static String clash(String column, String cell, DateOrder order) {
        return "column " + Names.quote(column) + " is read with the " + (order == DateOrder.DMY ? "day" : "month")
                + " first, but " + Names.quote(cell)
                + " is no such date. Write all dates in one order, and name it with --dates dmy or --dates mdy.";
    }

    private static double days(Matcher parts, String dayGroup, String monthGroup) {
        int year = Integer.parseInt(parts.group("year"));
        if (parts.group("year").length() == 2) {
            year = FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
        }
        int month = month(parts.group(monthGroup));
        int day = parts.group(dayGroup).isEmpty() ? 1 : Integer.parseInt(parts.group(dayGroup));
        if (month < 1
                || month > Month.values().length
                || !YearMonth.of(year, month).isValidDay(day)) {
            return Double.NaN;
        }
        return LocalDate.of(year, month, day).toEpochDay() + (parts.group("hour") == null ? 0 : time(parts));
    }

    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        String start = text.toUpperCase(Locale.ROOT);
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(start))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    /** The part of a day, in UTC if the cell names a zone. */
    private static double time(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        if (parts.group("half") != null) {
            hour = hour % 12 + (parts.group("half").equalsIgnoreCase("PM") ? 12 : 0);
        }
        try {
            double seconds = LocalTime.of(hour, Integer.parseInt(parts.group("minute")))
                            .toSecondOfDay()
                    + Double.parseDouble(Objects.toString(parts.group("second"), "0"))
                    - ZoneOffset.of(Objects.toString(parts.group("zone"), "Z")).getTotalSeconds();
            return seconds * 1000 / MILLIS_A_DAY;
        } catch (DateTimeException e) {
            return Double.NaN;
        }
    }
}
