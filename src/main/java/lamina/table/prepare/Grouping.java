package lamina.table.prepare;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** Puts the rows of one person or thing into one group. */
final class Grouping {
    /** A value with a larger share of the rows, such as "unknown", is no one person's. */
    private static final double PLACEHOLDER = 0.15;

    /** No rows could be held out fairly beside a group with a larger share of them. */
    private static final double LARGEST_GROUP = 0.2;

    private static final int LEAST_PAIRS = 20;
    private static final double DEVIATIONS = 5;

    private Grouping() {}

    /**
     * The groups, joined wherever two rows share a value that has at most so many rows. Keys that cross, such as buyers
     * and sellers, can chain most rows together; the result is then null.
     */
    static int @Nullable [] joined(int[] groups, Column key, double mostRows) {
        Codes before = Codes.of(groups);
        Codes values = Codes.of(key);
        int[] firstRows = values.firstRows();
        int[] parents = IntStream.range(0, before.count()).toArray();
        double most = Math.min(mostRows, Math.max(Pooling.LEAST_ROWS, PLACEHOLDER * groups.length));
        for (int row = 0; row < groups.length; row++) {
            if (values.size(row) <= most && key.value(row) != null) {
                int root = root(parents, before.ofRow()[row]);
                parents[root] = root(parents, before.ofRow()[firstRows[values.ofRow()[row]]]);
            }
        }
        Codes after = Codes.of(
                Arrays.stream(before.ofRow()).map(group -> root(parents, group)).toArray());
        boolean chained = largest(after) > Math.max(Math.max(largest(before), most), LARGEST_GROUP * groups.length);
        return chained ? null : after.count() == before.count() ? groups : after.ofRow();
    }

    private static int root(int[] parents, int group) {
        int at = group;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    private static int largest(Codes groups) {
        return Arrays.stream(groups.sizes()).max().orElse(0);
    }

    /**
     * Whether whole numbers behave as a key, whatever they are called: rows with equal numbers have like targets, and
     * rows with neighbouring numbers do not.
     */
    static boolean behavesAsKey(NumberColumn column, Column target) {
        if (!SerialNumbers.whole(column)) {
            return false;
        }
        Codes codes = Codes.of(column);
        if (codes.count() <= Pooling.MANY
                || column.size() - codes.count() < LEAST_PAIRS
                || !Unusable.mostlyRare(
                        Arrays.stream(codes.sizes()).asDoubleStream().toArray())) {
            return false;
        }
        double[] numbers = column.numbers();
        int[] rows = IntStream.range(0, numbers.length)
                .filter(row -> codes.size(row) < 2 * Pooling.LEAST_ROWS && !Double.isNaN(numbers[row]))
                .boxed()
                .sorted(Comparator.comparingDouble(row -> numbers[row]))
                .mapToInt(row -> row)
                .toArray();
        IntBinaryOperator unlike = unlike(target);
        double[] pairs = new double[2];
        double[] differing = new double[2];
        double anyTwo = 0;
        Random random = new Random(0);
        for (int i = 1; i < rows.length; i++) {
            int kind = numbers[rows[i]] == numbers[rows[i - 1]] ? 0 : 1;
            pairs[kind]++;
            differing[kind] += unlike.applyAsInt(rows[i], rows[i - 1]);
            anyTwo += unlike.applyAsInt(rows[i], rows[random.nextInt(rows.length)]) / (rows.length - 1.0);
        }
        double equal = differing[0] / pairs[0];
        double next = differing[1] / pairs[1];
        double both = (differing[0] + differing[1]) / (pairs[0] + pairs[1]);
        return equal < 0.6 * next
                && next > 0.7 * anyTwo
                && next - equal > DEVIATIONS * Math.sqrt(both * (1 - both) * (1 / pairs[0] + 1 / pairs[1]));
    }

    /** 1 for two rows of different classes, or with numbers on different sides of the median. */
    private static IntBinaryOperator unlike(Column target) {
        if (target instanceof TextColumn classes) {
            return (one, other) -> classes.codes()[one] == classes.codes()[other] ? 0 : 1;
        }
        double[] numbers = ((NumberColumn) target).numbers();
        double median = Arrays.stream(numbers).sorted().toArray()[numbers.length / 2];
        return (one, other) -> (numbers[one] > median) == (numbers[other] > median) ? 0 : 1;
    }
}
