package lamina.workbench.worker;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/**
 * One column's distribution.
 *
 * @param type number, date, text or sequence; empty if it was not read
 * @param aside why learning does not read it
 * @param distinct how many different values it has
 * @param values a text's commonest values, or a sequence's commonest letters
 * @param counts the rows of each of those; for numbers, of equal steps from the least to the greatest
 * @param quartiles the least, the three quartiles and the greatest of the numbers, or of a sequence's lengths
 */
record ColumnSummary(
        String name,
        String type,
        @Nullable String aside,
        long missing,
        long distinct,
        List<String> values,
        List<Long> counts,
        List<Double> quartiles) {
    private static final int BARS = 20;
    private static final int MOST_VALUES = 200;

    static ColumnSummary unread(String name, @Nullable String aside) {
        return new ColumnSummary(name, "", aside, 0, 0, List.of(), List.of(), List.of());
    }

    /** Each row stands for so many as its count says. */
    static ColumnSummary of(Column column, double[] rows, boolean date, @Nullable String aside) {
        long missing = IntStream.range(0, column.size())
                .filter(row -> column.value(row) == null)
                .mapToLong(row -> (long) rows[row])
                .sum();
        if (column instanceof NumberColumn numbers) {
            double[] sorted = Arrays.stream(numbers.numbers())
                    .filter(number -> Math.abs(number) < NumberColumn.BEYOND)
                    .sorted()
                    .toArray();
            return new ColumnSummary(
                    column.name(),
                    date ? "date" : "number",
                    aside,
                    missing,
                    IntStream.range(0, sorted.length)
                            .filter(at -> at == 0 || sorted[at] > sorted[at - 1])
                            .count(),
                    List.of(),
                    histogram(numbers.numbers(), rows, sorted),
                    quartiles(sorted));
        }
        boolean sequence = !(column instanceof TextColumn);
        Map<String, Long> tally = new HashMap<>();
        List<Double> lengths = new ArrayList<>();
        for (int row = 0; row < column.size(); row++) {
            long count = (long) rows[row];
            if (column.value(row) instanceof String text && sequence) {
                text.codePoints().forEach(letter -> tally.merge(Character.toString(letter), count, Long::sum));
                lengths.add((double) text.codePointCount(0, text.length()));
            } else if (column.value(row) instanceof String text) {
                tally.merge(text, count, Long::sum);
            }
        }
        List<Map.Entry<String, Long>> commonest = tally.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(MOST_VALUES)
                .toList();
        return new ColumnSummary(
                column.name(),
                sequence ? "sequence" : "text",
                aside,
                missing,
                tally.size(),
                commonest.stream().map(Map.Entry::getKey).toList(),
                commonest.stream().map(Map.Entry::getValue).toList(),
                quartiles(lengths.stream()
                        .mapToDouble(Double::doubleValue)
                        .sorted()
                        .toArray()));
    }

    private static List<Double> quartiles(double[] sorted) {
        return sorted.length == 0
                ? List.of()
                : IntStream.rangeClosed(0, 4)
                        .mapToObj(quarter -> sorted[(int) ((sorted.length - 1L) * quarter / 4)])
                        .toList();
    }

    /** A few whole numbers get a bar each. An infinity counts with the nearest bar. */
    private static List<Long> histogram(double[] numbers, double[] rows, double[] sorted) {
        if (sorted.length == 0) {
            return List.of();
        }
        double least = sorted[0];
        double range = sorted[sorted.length - 1] - least;
        boolean few = range < BARS && Arrays.stream(sorted).allMatch(number -> number == Math.rint(number));
        long[] bars = new long[few ? (int) range + 1 : BARS];
        for (int row = 0; row < numbers.length; row++) {
            if (!Double.isNaN(numbers[row])) {
                int bar = (int) (few ? numbers[row] - least : (numbers[row] - least) / range * BARS);
                bars[Math.max(0, Math.min(bars.length - 1, bar))] += (long) rows[row];
            }
        }
        return Arrays.stream(bars).boxed().toList();
    }
}
