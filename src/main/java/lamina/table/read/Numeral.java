package lamina.table.read;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import lamina.table.DecimalMark;
import org.jspecify.annotations.Nullable;

/**
 * A number as a cell spells it: with a decimal point or comma, marks between thousands, a currency sign, a percent
 * sign, or an accountant's minus. "inf" is a number too.
 *
 * @param value its value; if it is doubtful, with its mark taken as the decimal one
 * @param mark the decimal mark that it shows or implies, or {@link #NO_MARK}
 * @param doubtful whether its only mark could also stand between thousands, as in 1,234
 * @param symbol its percent or currency sign, or ""
 */
public record Numeral(double value, char mark, boolean doubtful, String symbol) {
    public static final String PERCENT = "%";
    public static final Pattern CURRENCY = Pattern.compile("\\p{Sc}");
    public static final char NO_MARK = 0;
    private static final int EXACT_DIGITS = 15;
    private static final double[] POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(EXACT_DIGITS + 1).toArray();
    private static final Pattern PLAIN = Pattern.compile("[-+]?(?:\\d++(?:\\.\\d*+)?|\\.\\d++)(?:[eE][-+]?\\d{1,3})?");
    private static final Pattern FORMATTED = Pattern.compile("(?<open>\\()?\\p{Sc}? ?(?<sign>[-+])?\\p{Sc}? ?"
            + "(?<digits>[.,]?\\d(?:[\\d.,' ]*\\d)?\\.?)(?:[eE](?<exponent>[-+]?\\d{1,3}))?"
            + " ?(?<percent>%)?\\p{Sc}?(?<minus>-)?(?<close>\\))?");
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}(?:([.,' ])\\d{3}(?:\\1\\d{3})*|(?:,\\d\\d)+,\\d{3})");
    private static final Pattern INFINITE = Pattern.compile("(?i)(?:\\+|(?<minus>[-−]))?(?:inf|infinity|∞)");
    private static final int LONGEST = 400;

    /** A number that a file stores as one, shown with this symbol. */
    public static Numeral stored(double value, String symbol) {
        return new Numeral(value + 0.0, NO_MARK, false, symbol);
    }

    /** The number that a cell spells, or null. */
    public static @Nullable Numeral parse(String cell) {
        Numeral simple = simple(cell);
        if (simple != null) {
            return simple;
        }
        Numeral finite = isWord(cell) ? null : formatted(cell);
        return finite != null ? finite : infinite(cell);
    }

    /** The infinity that a cell spells, or null. */
    static @Nullable Numeral infinite(String cell) {
        Matcher parts = INFINITE.matcher(cell);
        return parts.matches()
                ? new Numeral(
                        parts.group("minus") == null ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY,
                        NO_MARK,
                        false,
                        "")
                : null;
    }

    /** The number that a cell spells, with or without this unit after it, or null. */
    public static @Nullable Numeral parse(String cell, String unit) {
        return parse(
                !unit.isEmpty() && cell.endsWith(unit)
                        ? cell.substring(0, cell.length() - unit.length()).strip()
                        : cell);
    }

    /** The value in a column with this decimal mark. */
    double value(DecimalMark decimal) {
        return doubtful && DecimalMark.of(mark) != decimal ? grouped(value) : value;
    }

    /** The value with its symbol, as a spreadsheet would show it. */
    String shown() {
        return symbol.equals(PERCENT)
                ? BigDecimal.valueOf(value).movePointRight(2).toPlainString() + PERCENT
                : symbol + spell(value);
    }

    private static boolean isWord(String cell) {
        return cell.isEmpty() || Character.isLetter(cell.charAt(0));
    }

    /** The value if a doubtful mark stands between thousands. */
    static double grouped(double value) {
        return BigDecimal.valueOf(value).movePointRight(3).doubleValue();
    }

    /** The shortest spelling that reads back as this number, without an exponent unless it is very large or small. */
    public static String spell(double number) {
        if (number == Math.rint(number) && Math.abs(number) < 1e15) {
            return Long.toString((long) number);
        }
        String digits = NumberOutput.toString(number, true);
        return Math.abs(number) >= 1e-6 && Math.abs(number) < 1e15 && digits.indexOf('E') >= 0
                ? new BigDecimal(digits).stripTrailingZeros().toPlainString()
                : digits;
    }

    /** One spelling for all plain spellings of a number, exact at any length; null for other text. */
    public static @Nullable String canonical(String text) {
        return isPlain(text) ? new BigDecimal(text).stripTrailingZeros().toString() : null;
    }

    /** Whether this is a number as programs write one. */
    public static boolean isPlain(String text) {
        return !isWord(text) && text.length() <= LONGEST && PLAIN.matcher(text).matches();
    }

    /** The usual case, quickly: a sign, and digits with at most one mark. Null for all else. */
    public static @Nullable Numeral simple(String cell) {
        int start = cell.startsWith("-") ? 1 : 0;
        int markAt = -1;
        long digits = 0;
        for (int at = start; at < cell.length(); at++) {
            char c = cell.charAt(at);
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
            } else if ((c == '.' || c == ',') && markAt < 0 && at > start && at < cell.length() - 1) {
                markAt = at;
            } else {
                return null;
            }
        }
        if (cell.length() == start || cell.length() > 2 * EXACT_DIGITS) {
            return null;
        }
        int decimals = markAt < 0 ? 0 : cell.length() - markAt - 1;
        // With few digits both numbers are exact, so their quotient is the double nearest to the decimal.
        double value = cell.length() - start <= EXACT_DIGITS
                ? (start == 0 ? digits : -digits) / POWERS[decimals]
                : NumberInput.parseDouble(cell.replace(',', '.'), true) + 0.0;
        boolean doubtful = decimals == 3 && markAt - start <= 3 && cell.charAt(start) != '0';
        return new Numeral(value, markAt < 0 ? NO_MARK : cell.charAt(markAt), doubtful, "");
    }

    /** Every spelling of a finite number, slowly. */
    public static @Nullable Numeral formatted(String cell) {
        if (cell.length() > LONGEST) {
            return null;
        }
        // Only full-width characters are normalized: NFKC would also turn a superscript 2 into a digit.
        String text = cell.chars().anyMatch(c -> c >= 0xFF01 && c <= 0xFF5E)
                ? Normalizer.normalize(cell, Normalizer.Form.NFKC)
                : cell;
        Matcher parts =
                FORMATTED.matcher(text.replace('−', '-').replace('–', '-').replace('’', '\''));
        if (!parts.matches() || (parts.group("open") == null) != (parts.group("close") == null)) {
            return null;
        }
        long signs = Stream.of("open", "sign", "minus")
                .map(parts::group)
                .filter(Objects::nonNull)
                .count();
        String digits = parts.group("digits");
        int markAt = decimalMarkAt(digits);
        String whole = markAt < 0 ? digits : digits.substring(0, markAt);
        String fraction = markAt < 0 ? "" : digits.substring(markAt + 1);
        char mark =
                markAt >= 0 ? digits.charAt(markAt) : whole.contains(",") ? '.' : whole.contains(".") ? ',' : NO_MARK;
        if (signs > 1
                || !isDigits(fraction)
                || whole.indexOf(mark) >= 0
                || !(isDigits(whole) || GROUPED.matcher(whole).matches())) {
            return null;
        }
        String exponent = parts.group("exponent");
        int power = (exponent == null ? 0 : Integer.parseInt(exponent)) - (parts.group("percent") == null ? 0 : 2);
        double size = Double.parseDouble(whole.replaceAll("\\D", "") + "." + fraction + "e" + power);
        boolean negative = signs == 1 && !"+".equals(parts.group("sign"));
        boolean doubtful = exponent == null
                && markAt >= 0
                && isDigits(whole)
                && GROUPED.matcher(digits).matches();
        Matcher currency = CURRENCY.matcher(text);
        String symbol = parts.group("percent") != null ? PERCENT : currency.find() ? currency.group() : "";
        return Double.isFinite(size) ? new Numeral((negative ? -size : size) + 0.0, mark, doubtful, symbol) : null;
    }

    /** The last point or comma is the decimal mark, unless it is repeated. */
    private static int decimalMarkAt(String digits) {
        int last = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
        return last >= 0 && digits.indexOf(digits.charAt(last)) == last ? last : -1;
    }

    public static boolean isDigits(String text) {
        return text.chars().allMatch(c -> c >= '0' && c <= '9');
    }
}
