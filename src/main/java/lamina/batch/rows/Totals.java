package lamina.batch.rows;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.sums.Vectors;
import lamina.table.Examples;

/**
 * What all coded rows hold, whatever the utilities.
 *
 * @param targets the weight of each class; or for a number, the weighted sum of the targets
 * @param counts for each design and region, the weighted sum of its counts
 * @param support for each design and region, its rows
 * @param lacking as {@link CodedBatch#lacking}, in any batch
 * @param least the least numeric target
 */
public record Totals(
        double weight,
        double[] targets,
        List<double[]> counts,
        List<long[]> support,
        List<boolean[]> lacking,
        double least)
        implements Serializable {
    private static final Totals NONE =
            new Totals(0, new double[0], List.of(), List.of(), List.of(), Double.POSITIVE_INFINITY);

    private record Counting(int classes) implements Batches.Pass<CodedBatch, Totals> {
        @Override
        public Totals over(Iterator<CodedBatch> part) {
            Totals totals = NONE;
            while (part.hasNext()) {
                totals = merge(totals, of(part.next()));
            }
            return totals;
        }

        private Totals of(CodedBatch batch) {
            double[] weights = batch.allWeights();
            double[] targets = new double[Math.max(1, classes)];
            for (int row = 0; row < weights.length; row++) {
                targets[classes > 0 ? batch.label(row) : 0] += weights[row] * (classes > 0 ? 1 : batch.targets()[row]);
            }
            double[] counts = Objects.requireNonNullElseGet(batch.counts(), () -> Examples.ones(weights.length));
            return new Totals(
                    Vectors.totals(weights, 1)[0],
                    targets,
                    batch.designs().stream()
                            .map(design -> design.gather(weights, 1))
                            .toList(),
                    Stream.concat(
                                    batch.support().stream(),
                                    batch.designs().stream()
                                            .skip(batch.support().size())
                                            .map(design -> design.support(counts)))
                            .toList(),
                    batch.lacking(),
                    Arrays.stream(batch.targets()).min().orElse(0));
        }

        @Override
        public Totals merge(Totals earlier, Totals later) {
            if (earlier.weight == 0 || later.weight == 0) {
                return earlier.weight == 0 ? later : earlier;
            }
            for (int design = 0; design < earlier.counts.size(); design++) {
                for (int region = 0; region < earlier.counts.get(design).length; region++) {
                    earlier.counts.get(design)[region] += later.counts.get(design)[region];
                }
            }
            return new Totals(
                    earlier.weight + later.weight,
                    Vectors.plus(earlier.targets, 1, later.targets),
                    earlier.counts,
                    IntStream.range(0, earlier.support.size())
                            .mapToObj(at -> sum(earlier.support.get(at), later.support.get(at)))
                            .toList(),
                    IntStream.range(0, earlier.lacking.size())
                            .mapToObj(at -> either(earlier.lacking.get(at), later.lacking.get(at)))
                            .toList(),
                    Math.min(earlier.least, later.least));
        }

        private static long[] sum(long[] one, long[] other) {
            return IntStream.range(0, one.length)
                    .mapToLong(at -> one[at] + other[at])
                    .toArray();
        }

        private static boolean[] either(boolean[] one, boolean[] other) {
            boolean[] either = one.clone();
            for (int at = 0; at < either.length; at++) {
                either[at] |= other[at];
            }
            return either;
        }
    }

    /** It makes one pass. A numeric target has 0 classes. */
    public static Totals of(Batches<CodedBatch> table, int classes) {
        return table.run(new Counting(classes));
    }

    /** Each class's share, or the mean. */
    public double[] baseline() {
        return Vectors.times(1 / weight, targets);
    }

    /** The mean count in each region of a feature. */
    public double[] meanCounts(BatchScores.Summand feature) {
        double[] all = Vectors.times(1 / weight, counts.get(feature.coded()));
        return feature.texts() == null ? all : Vectors.select(all, feature.texts());
    }

    /** The rows in each region of a feature. */
    public long[] rows(BatchScores.Summand feature) {
        long[] all = support.get(feature.coded());
        return feature.texts() == null
                ? Arrays.copyOf(all, all.length - 1)
                : Arrays.stream(feature.texts()).mapToLong(text -> all[text]).toArray();
    }
}
