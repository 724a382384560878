package lamina.table.read;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lamina.table.DateOrder;
import org.jspecify.annotations.Nullable;

/** The spellings of a missing value. "-" and "none" are not among them: boards and surveys use both as values. */
public final class MissingValues {
    private static final Set<String> USUAL = Set.of(
            "",
            "?",
            "NA",
            "N/A",
            "n/a",
            "N/a",
            "N.A.",
            "n.a.",
            "<NA>",
            "NaN",
            "nan",
            "NAN",
            "NaT",
            "NULL",
            "null",
            "Null",
            "\\N",
            "#N/A",
            "#N/D",
            "#N/B",
            "#NV",
            "#GETTING_DATA");
    /** A spreadsheet's errors in any language, such as #DIV/0!, #SPILL! and #WERT!. */
    private static final Pattern ERROR = Pattern.compile("#[¡¿]?\\p{Lu}[\\p{Lu}/0]{2,}[!?]|Err:5\\d\\d");
    /** Missing only among numbers. Among categories, "Na" may be sodium and "." an empty square. */
    public static final List<String> AMONG_NUMBERS = List.of(".", "na", "nan", "n/a", "null", "missing");

    private final Set<String> named;
    private final double[] numbers;

    public MissingValues(List<String> more) {
        named = Set.copyOf(more);
        numbers = more.stream()
                .map(Numeral::parse)
                .filter(Objects::nonNull)
                .mapToDouble(Numeral::value)
                .toArray();
    }

    /** The usual spellings, without a spreadsheet's errors, and those that the user named. */
    public List<String> spellings() {
        return Stream.concat(USUAL.stream(), named.stream()).distinct().sorted().toList();
    }

    /** The finite numbers that the user named, such as -999. */
    public List<Double> numbers() {
        return Arrays.stream(numbers).filter(Double::isFinite).boxed().toList();
    }

    /** The dates that the user named, such as 1900-01-01, in days since 1970-01-01. */
    public List<Double> days(@Nullable DateOrder order) {
        return spellings().stream()
                .map(DateText::parse)
                .filter(Objects::nonNull)
                .map(date -> date.days(date.shows() == null ? order : date.shows()))
                .toList();
    }

    public boolean is(String cell) {
        return isUsual(cell) || isNamed(cell);
    }

    /** Whether a text means a missing value unless a file or a model declares it as a category. */
    public static boolean isUsual(String cell) {
        char first = cell.isEmpty() ? ' ' : cell.charAt(0);
        return !Character.isDigit(first)
                && first != '-'
                && (USUAL.contains(cell)
                        || ((first == '#' || first == 'E')
                                && ERROR.matcher(cell).matches()));
    }

    /** Whether the user named this text as a missing value. */
    public boolean isNamed(String cell) {
        if (!named.isEmpty() && named.contains(cell)) {
            return true;
        }
        Numeral numeral = numbers.length == 0 ? null : Numeral.parse(cell);
        return numeral != null && is(numeral);
    }

    /** With -999 as a spelling, -999.0 is missing too. */
    boolean is(Numeral numeral) {
        return numbers.length > 0 && Arrays.stream(numbers).anyMatch(number -> number == numeral.value());
    }

    /** Whether a cell is missing if its column holds numbers or dates. */
    static boolean amongNumbers(String cell) {
        return AMONG_NUMBERS.stream().anyMatch(cell::equalsIgnoreCase);
    }
}
