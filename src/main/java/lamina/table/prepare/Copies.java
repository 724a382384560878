package lamina.table.prepare;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/**
 * Finds rows that repeat far more often than chance allows, and keeps one of each.
 *
 * <p>Chance is the largest of several estimates of how many repeats to expect. One takes the columns as independent.
 * Each of the others counts the rows that differ in one column alone, which are plentiful wherever correlated columns
 * or a noisy target make honest repeats.
 */
final class Copies {
    /** How many times the expected repeats there must be, and how many standard deviations more. */
    private static final double FAR_MORE = 3;

    private static final double DEVIATIONS = 5;

    /** Likely rows may repeat honestly beside unlikely ones that were copied, so ever less likely rows are tried. */
    private static final double[] MOST_EXPECTED = {0.3, 1e-2, 1e-4, 1e-8};

    /** The classes keep their shares if one was copied this many times as much as another. */
    private static final double OVERSAMPLED = 1.5;

    private static final int COMMON_CASE = 10;
    private static final int OFTEN = 5;
    private static final int FEW_ROWS = 50;

    /**
     * @param inputs which rows have equal inputs, whatever their target
     * @param likelihood of each distinct row's inputs, were the columns independent
     * @param measured the distinct rows with a number other than 0 in a column of many values
     * @param lookup whether one text column fixes all other inputs
     */
    private record Profile(Codes inputs, double[] likelihood, BitSet measured, boolean lookup) {}

    private final Examples examples;
    private final List<Column> columns;
    /** Each row's sum of its inputs' hashes, from which one input is easily taken out again. */
    private final long[] hashes;

    private final Codes equal;
    private final int[] firstRows;

    private Copies(Examples examples, Set<String> ignored) {
        this.examples = examples;
        Map<String, Column> compared = new LinkedHashMap<>();
        examples.inputs().columns().forEach(column -> compared.put(column.name(), column));
        compared.keySet().removeAll(ignored);
        Stream.ofNullable(examples.time()).forEach(time -> compared.put(time.name(), time));
        columns = List.copyOf(compared.values());
        hashes = new long[examples.rows()];
        for (int index = 0; index < columns.size(); index++) {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] += hash(index, row);
            }
        }
        equal = Codes.of(IntStream.range(0, hashes.length)
                .mapToLong(row -> Codes.mix(hashes[row]) + Codes.key(examples.target(), row))
                .toArray());
        firstRows = equal.firstRows();
    }

    /** The examples without the later copies of any row. Rows are compared in their time, their target and the inputs that are not ignored. */
    static Examples removed(Examples examples, Set<String> ignored) {
        Copies copies = new Copies(examples, ignored);
        int[] sizes = copies.equal.sizes();
        if (sizes.length == examples.rows()) {
            return examples;
        }
        Profile profile = copies.profile();
        int times = Arrays.stream(sizes)
                .mapToObj(BigInteger::valueOf)
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .intValue();
        if (copies.fewPossibleRows(profile, times)) {
            return examples;
        }
        // Chance never makes the number of every row a multiple of one number: the whole table was repeated.
        if (times > 1 && sizes.length > Pooling.MANY) {
            return removed(
                    copies.merged(Arrays.stream(sizes).map(size -> size / times).toArray()), ignored);
        }
        int[] tiers = copies.tiers(profile);
        int tier = copies.copiedTier(profile, tiers);
        return tier < 0
                ? examples
                : copies.merged(IntStream.range(0, sizes.length)
                        .map(i -> tiers[i] > tier ? 1 : sizes[i])
                        .toArray());
    }

    private long hash(int index, int row) {
        return Codes.mix(Codes.mix(index + 1L) + Codes.key(columns.get(index), row));
    }

    private Profile profile() {
        Codes inputs = Codes.of(hashes);
        double[] likelihood = Examples.ones(equal.count());
        BitSet measured = new BitSet();
        boolean lookup = false;
        for (Column column : columns) {
            Codes codes = Codes.of(column);
            lookup |= column instanceof TextColumn && codes.count() == inputs.count();
            for (int i = 0; i < firstRows.length; i++) {
                likelihood[i] *= codes.size(firstRows[i]) / (double) hashes.length;
                if (codes.count() > Pooling.MANY
                        && column instanceof NumberColumn numbers
                        && Math.abs(numbers.numbers()[firstRows[i]]) > 0) {
                    measured.set(i);
                }
            }
        }
        return new Profile(inputs, likelihood, measured, lookup);
    }

    /**
     * Columns that follow from one another, such as a product and its price, leave few possible rows, and each is then
     * seen often. Two of three signs will do: they come as if drawn at random; they are few, or one category fixes
     * the rest; and none holds a measurement.
     */
    private boolean fewPossibleRows(Profile profile, int times) {
        int commonest = Arrays.stream(Codes.of(equal.sizes()).sizes()).max().orElse(0);
        return hashes.length >= OFTEN * equal.count()
                && Stream.of(
                                        times == 1 && 2 * commonest < equal.count(),
                                        profile.lookup || equal.count() <= FEW_ROWS,
                                        profile.measured.isEmpty())
                                .filter(sign -> sign)
                                .count()
                        >= 2;
    }

    /** The widest tier whose repeats are copies, or -1. */
    private int copiedTier(Profile profile, int[] tiers) {
        double[] repeats = byTier(tiers, i -> equal.sizes()[i] - 1);
        double[] expected = byTier(tiers, i -> hashes.length * profile.likelihood[i]);
        raise(expected, byTier(tiers, i -> profile.inputs.size(firstRows[i]) - equal.sizes()[i]));
        for (int index = 0; index < columns.size() && firstTier(repeats, expected) >= 0; index++) {
            raise(expected, byTier(tiers, fromNeighbours(index, profile.inputs)));
        }
        return firstTier(repeats, expected);
    }

    /** How many of the tiers each distinct row is unlikely enough for. */
    private int[] tiers(Profile profile) {
        int[] sizes = Arrays.stream(equal.sizes()).sorted().toArray();
        // A row of zeros, blanks and categories that far outnumbers the others is a common case, such as an idle
        // account.
        int common = Math.max(COMMON_CASE, 2 * sizes[Math.max(0, sizes.length - 5)]);
        int[] tiers = new int[sizes.length];
        for (int i = 0; i < tiers.length; i++) {
            while ((profile.measured.get(i) || equal.sizes()[i] <= common)
                    && tiers[i] < MOST_EXPECTED.length
                    && tiers.length * profile.likelihood[i] < MOST_EXPECTED[tiers[i]]) {
                tiers[i]++;
            }
        }
        return tiers;
    }

    /** A distinct row's expected repeats: the rows that differ only in one column, times the odds of its value there. */
    private IntToDoubleFunction fromNeighbours(int index, Codes inputs) {
        Codes values = Codes.of(columns.get(index));
        Codes others = Codes.of(IntStream.range(0, hashes.length)
                .mapToLong(row -> hashes[row] - hash(index, row))
                .toArray());
        return i -> {
            int row = firstRows[i];
            return (others.size(row) - inputs.size(row))
                    * (double) values.size(row)
                    / Math.max(1, hashes.length - values.size(row));
        };
    }

    private static double[] byTier(int[] tiers, IntToDoubleFunction amount) {
        double[] sums = new double[MOST_EXPECTED.length];
        for (int i = 0; i < tiers.length; i++) {
            for (int tier = 0; tier < tiers[i]; tier++) {
                sums[tier] += amount.applyAsDouble(i);
            }
        }
        return sums;
    }

    private static void raise(double[] expected, double[] other) {
        Arrays.setAll(expected, tier -> Math.max(expected[tier], other[tier]));
    }

    /** The widest tier whose repeats are beyond chance, or -1. */
    private static int firstTier(double[] repeats, double[] expected) {
        return IntStream.range(0, repeats.length)
                .filter(tier -> repeats[tier] > FAR_MORE * expected[tier] + DEVIATIONS * Math.sqrt(expected[tier]))
                .findFirst()
                .orElse(-1);
    }

    /** So many of each distinct row stay. Where some go, those that stay get the mean weight. */
    private Examples merged(int[] staying) {
        int[] codes = equal.ofRow();
        int[] seen = new int[staying.length];
        int[] kept = IntStream.range(0, codes.length)
                .filter(row -> seen[codes[row]]++ < staying[codes[row]])
                .toArray();
        double[] sums = equal.sums(examples.weights());
        double[] weights = new double[codes.length];
        for (int row : kept) {
            weights[row] = staying[codes[row]] < equal.size(row)
                    ? sums[codes[row]] / equal.size(row)
                    : examples.weights()[row];
        }
        if (examples.target() instanceof TextColumn) {
            Codes classes = Codes.of(examples.target());
            double[] before = classes.sums(examples.weights());
            double[] after = classes.sums(weights);
            double[] factors = new double[before.length];
            Arrays.setAll(factors, label -> before[label] / after[label]);
            DoubleSummaryStatistics range = Arrays.stream(factors).summaryStatistics();
            if (range.getMax() > OVERSAMPLED * range.getMin()) {
                Arrays.setAll(weights, row -> weights[row] * factors[classes.ofRow()[row]] / range.getMin());
            }
        }
        return examples.select(kept)
                .withWeights(
                        Arrays.stream(kept).mapToDouble(row -> weights[row]).toArray());
    }
}
