package lamina.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the input columns that nothing can be learned from, or only what would fail on new rows. */
final class Unusable {
    static final String ID = "an ID";
    private static final int LEAST_ROWS = 10;
    private static final Pattern CALLED_ID = Pattern.compile("(?i:(.*[^\\p{L}])?id)|.*\\p{Ll}I[dD]");

    private Unusable() {}

    /** Each such column with the reason. Those that the user has typed, and dates, are never taken for IDs. */
    static Map<String, String> among(List<Column> inputs, Predicate<String> trusted, Predicate<String> unnamed) {
        Map<String, String> reasons = new LinkedHashMap<>();
        List<String> runs = new ArrayList<>();
        for (Column column : inputs) {
            String name = column.name();
            if (isConstant(column)) {
                reasons.put(name, column.value(0) == null ? "empty" : "constant");
            } else if (column instanceof TextColumn text && !trusted.test(name) && isId(text)) {
                reasons.put(name, ID);
            } else if (column instanceof NumberColumn numbers && !trusted.test(name)) {
                boolean called = unnamed.test(name) || CALLED_ID.matcher(name).matches();
                if (isId(numbers.numbers(), called)) {
                    reasons.put(name, ID);
                    if (!called) {
                        runs.add(name);
                    }
                }
            }
        }
        // A run of numbers that is all there is to learn from, such as the years, must be meant as an input.
        if (reasons.size() == inputs.size()) {
            runs.forEach(reasons::remove);
        }
        return reasons;
    }

    private static boolean isConstant(Column column) {
        return column instanceof TextColumn text
                ? Arrays.stream(text.codes()).allMatch(code -> code == text.codes()[0])
                : IntStream.range(0, column.size()).allMatch(row -> Objects.equals(column.value(row), column.value(0)));
    }

    /** Nearly every row has a value of its own. */
    static boolean isId(TextColumn column) {
        long present = Arrays.stream(column.codes())
                .filter(code -> code != TextColumn.MISSING)
                .count();
        return present >= LEAST_ROWS && column.values().size() >= 0.9 * present;
    }

    /** Whole numbers without a repeat, either called an ID or packed more tightly than measurements could be. */
    private static boolean isId(double[] numbers, boolean called) {
        if (numbers.length < LEAST_ROWS || !Arrays.stream(numbers).allMatch(number -> number == Math.rint(number))) {
            return false;
        }
        double span = Arrays.stream(numbers).max().orElse(0)
                - Arrays.stream(numbers).min().orElse(0)
                + 1;
        if (span < numbers.length || (!called && span > (numbers.length < 4 * LEAST_ROWS ? 1 : 2) * numbers.length)) {
            return false;
        }
        double[] sorted = numbers.clone();
        Arrays.sort(sorted);
        return IntStream.range(1, sorted.length).allMatch(row -> sorted[row] > sorted[row - 1]);
    }
}
