package lamina.table;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows to learn from. Every row has a target and a positive weight.
 *
 * @param inputs every input column, in file order, as a layout counts them
 * @param target text for classes, numbers for a numeric target
 * @param weights how much each row matters; a row that stands for several gives the weight of each of them
 * @param counts how many equal rows each row stands for
 * @param groups rows with one number here stay on one side of any split
 * @param time the rows' order in time, if they have one; it need not be an input
 * @param setAside the columns that learning must not read, such as IDs, each with the reason
 * @param prepared whether IDs, copies and rare values have been dealt with, so that learning takes the rows as they are
 */
public record Examples(
        Table inputs,
        Column target,
        double[] weights,
        double[] counts,
        int[] groups,
        @Nullable NumberColumn time,
        Map<String, String> setAside,
        boolean prepared) {
    /** Rows that each stand for themselves, in no order of time. */
    public Examples(Table inputs, Column target, double[] weights, int[] groups, Map<String, String> setAside) {
        this(inputs, target, weights, ones(target.size()), groups, null, setAside, false);
    }

    /** Rows of equal weight, each a group of its own. */
    public static Examples of(List<? extends Column> inputs, Column target) {
        int[] groups = IntStream.range(0, target.size()).toArray();
        return new Examples(new Table(inputs, target.size()), target, ones(target.size()), groups, Map.of());
    }

    public static double[] ones(int rows) {
        double[] ones = new double[rows];
        Arrays.fill(ones, 1);
        return ones;
    }

    public int rows() {
        return inputs.rows();
    }

    /** How many rows these stand for. */
    public long total() {
        return Math.round(Arrays.stream(counts).sum());
    }

    /** The same rows with other columns. */
    public Examples with(Table otherInputs, Column otherTarget) {
        return new Examples(otherInputs, otherTarget, weights, counts, groups, time, setAside, prepared);
    }

    public Examples withWeights(double[] others) {
        return new Examples(inputs, target, checked(others), counts, groups, time, setAside, prepared);
    }

    /** Each row stands for so many equal rows: a whole number, 1 or more. */
    public Examples withCounts(double[] others) {
        if (Arrays.stream(checked(others)).anyMatch(count -> count != Math.rint(count) || count > Limits.COUNT)) {
            throw new InputException("a count must be a whole number, up to " + Names.count(Limits.COUNT, "row") + ".");
        }
        return new Examples(inputs, target, weights, others, groups, time, setAside, prepared);
    }

    public Examples withGroups(int[] others) {
        checkLength(others.length);
        return new Examples(inputs, target, weights, counts, others, time, setAside, prepared);
    }

    public Examples withTime(@Nullable NumberColumn order) {
        checkLength(order == null ? rows() : order.size());
        return new Examples(inputs, target, weights, counts, groups, order, setAside, prepared);
    }

    public Examples withSetAside(Map<String, String> reasons) {
        return new Examples(inputs, target, weights, counts, groups, time, reasons, prepared);
    }

    /** The same rows, in which learning will look for no IDs, copies, rare values or times. */
    public Examples asTheyAre() {
        return new Examples(inputs, target, weights, counts, groups, time, setAside, true);
    }

    private double[] checked(double[] amounts) {
        checkLength(amounts.length);
        if (!Arrays.stream(amounts).allMatch(amount -> amount > 0 && Double.isFinite(amount))) {
            throw new InputException("a weight or count must be a number above 0. Leave out the rows that have none.");
        }
        return amounts;
    }

    private void checkLength(int length) {
        if (length != rows()) {
            throw new InputException("there are " + Names.count(rows(), "row") + ", but " + Names.count(length, "value")
                    + " for them. Give one for each.");
        }
    }

    /** A SHA-256 of the names, values, weights, counts and groups, in hexadecimal. */
    public String sha256() {
        return ExamplesHash.of(this);
    }

    public Examples select(int[] rows) {
        return new Examples(
                inputs.select(rows),
                target.select(rows),
                Arrays.stream(rows).mapToDouble(row -> weights[row]).toArray(),
                Arrays.stream(rows).mapToDouble(row -> counts[row]).toArray(),
                Arrays.stream(rows).map(row -> groups[row]).toArray(),
                time == null ? null : time.select(rows),
                setAside,
                prepared);
    }
}
