package lamina.table.read;

import java.util.regex.Pattern;

/** Tells whether a column of whole numbers holds codes: some have a zero in front, or too many digits for a double. */
public final class CodeDetector {
    private static final Pattern NAMES_A_TIME = Pattern.compile(
            "(?i).*(?:time|stamp|hhmm|year|month|week|day|hour|minute|second)s?|(?:.*[^a-z])?(?:age|min|sec)");
    private static final Pattern TOO_LONG = Pattern.compile("-?[1-9]\\d{14,}[1-9]0*");
    private static final double LARGEST_EXACT = 0x1p53;
    private static final int DAYS_OF_A_MONTH = 31;
    /** Among numbers of several lengths, fewer padded ones than this share are taken for typing errors. */
    private static final double LEAST_PADDED_SHARE = 0.05;

    private long rows;
    private long padded;
    private int shortest = Integer.MAX_VALUE;
    private int longest;
    private double largest;
    private boolean tooLong;
    private boolean measured;

    /** Whether a text is digits with a needless zero in front, such as 007. */
    public static boolean isPadded(String text) {
        return text.length() > 1 && text.charAt(0) == '0' && Numeral.isDigits(text);
    }

    /** Takes a number that stands in this many rows. */
    void add(Numeral numeral, String text, int count) {
        if (measured) {
            return;
        }
        double size = Math.abs(numeral.value());
        rows += count;
        padded += isPadded(text) ? count : 0;
        shortest = Math.min(shortest, text.length());
        longest = Math.max(longest, text.length());
        largest = Math.max(largest, size);
        tooLong |= size >= LARGEST_EXACT && TOO_LONG.matcher(text).matches();
        measured = size != Math.rint(size) || !numeral.symbol().isEmpty();
    }

    /** Months, days and hours are padded too, but their order matters, so they stay numbers. */
    boolean holdsCodes(String column) {
        boolean fixedWidth = shortest == longest;
        boolean calendar = (fixedWidth && longest == 2 && largest <= DAYS_OF_A_MONTH)
                || NAMES_A_TIME.matcher(column).matches();
        boolean zeros = padded > 0 && ((fixedWidth && longest > 2) || padded >= LEAST_PADDED_SHARE * rows);
        return (zeros || tooLong) && !measured && !calendar;
    }
}
