package lamina.table.prepare;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Limits;
import lamina.table.Names;

/** Splits rows that stand for several, so that some of those can be held out and others learned from. */
final class Counts {
    /** Up to this total, each row is simply written out. */
    private static final int MOST_EXPANDED = 30_000;

    /** Five folds, each of which can be dealt into five again. */
    private static final int SAMPLES = 25;

    /** For a table that would otherwise grow past {@link #MOST_PARTS}. */
    private static final int FEWER_SAMPLES = 10;

    private static final int MOST_PARTS = 250_000;

    /** Past this count, a binomial is drawn as a normal. */
    private static final int MOST_DRAWS = 1000;

    private Counts() {}

    /**
     * A large total is dealt at random into a few samples, each of which is a group and has at most one row for each of
     * the table's. Rows that are held out by group or by time are never parted, so they need no split.
     */
    static Examples split(Examples examples, boolean grouped) {
        double[] counts = examples.counts();
        if (examples.total() <= MOST_EXPANDED) {
            Examples all = examples.select(IntStream.range(0, counts.length)
                    .flatMap(row -> IntStream.range(0, (int) counts[row]).map(copy -> row))
                    .toArray());
            return all.withCounts(Examples.ones(all.rows()))
                    .withGroups(
                            grouped
                                    ? all.groups()
                                    : IntStream.range(0, all.rows()).toArray());
        } else if (grouped || examples.time() != null) {
            return examples;
        }
        int samples = parts(counts, SAMPLES) <= MOST_PARTS ? SAMPLES : FEWER_SAMPLES;
        if (parts(counts, samples) > Limits.ROWS) {
            throw new InputException("split for holding out, these counted rows are past the limit of "
                    + Names.count(Limits.ROWS, "row") + " to learn from. Learn from a sample of them.");
        }
        Random random = new Random(0);
        IntStream.Builder rows = IntStream.builder();
        IntStream.Builder groups = IntStream.builder();
        DoubleStream.Builder sizes = DoubleStream.builder();
        for (int row = 0; row < counts.length; row++) {
            double[] parts = multinomial(counts[row], samples, random);
            for (int sample = 0; sample < samples; sample++) {
                if (parts[sample] > 0) {
                    rows.add(row);
                    groups.add(sample);
                    sizes.add(parts[sample]);
                }
            }
        }
        return examples.select(rows.build().toArray())
                .withCounts(sizes.build().toArray())
                .withGroups(groups.build().toArray());
    }

    private static double parts(double[] counts, int samples) {
        return Arrays.stream(counts).map(count -> Math.min(count, samples)).sum();
    }

    private static double[] multinomial(double count, int samples, Random random) {
        double[] parts = new double[samples];
        if (count <= MOST_DRAWS) {
            random.ints((long) count, 0, samples).forEach(sample -> parts[sample]++);
            return parts;
        }
        double left = count;
        for (int sample = 0; sample < samples; sample++) {
            double share = 1.0 / (samples - sample);
            double drawn = left * share + random.nextGaussian() * Math.sqrt(left * share * (1 - share));
            parts[sample] = Math.max(0, Math.min(left, Math.rint(drawn)));
            left -= parts[sample];
        }
        return parts;
    }
}
