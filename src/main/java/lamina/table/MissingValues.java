package lamina.table;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The spellings of a missing value. "-" and "none" are not among them: boards and surveys use both as values. */
final class MissingValues {
    private static final List<String> USUAL = List.of(
            "", "?", "NA", "N/A", "n/a", "N/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NAN", "NaT", "NULL", "null",
            "Null", "\\N", "#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!");
    /** Among categories these are values: sodium, an empty square. */
    private static final List<String> AMONG_NUMBERS = List.of(".", "na", "nan", "n/a", "null", "missing");

    private final Set<String> spellings = new HashSet<>(USUAL);
    private final double[] numbers;

    MissingValues(List<String> more) {
        spellings.addAll(more);
        numbers = more.stream()
                .map(Numeral::parse)
                .filter(Objects::nonNull)
                .mapToDouble(Numeral::value)
                .toArray();
    }

    boolean is(String cell) {
        if (spellings.contains(cell)) {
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
