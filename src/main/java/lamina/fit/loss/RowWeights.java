package lamina.fit.loss;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.table.Examples;

/**
 * Turns weights, which say how much a row matters, and counts, which say how often it was seen, into the rows' weights
 * in the likelihood. Only counts are evidence.
 */
public final class RowWeights {
    /** Fewer rows than this may not outweigh all others. */
    public static final int FEW_ROWS = 5;

    private RowWeights() {}

    /** The weights are scaled so that the slope of the loss varies as much as its curvature says, as it does without weights. */
    static double[] of(Examples examples, Function<double[], Loss> lossUnder) {
        if (even(examples.weights())) {
            return examples.counts();
        }
        double[] counts = examples.counts();
        double[] weights = Vectors.product(trimmed(examples.weights(), counts), counts);
        Loss loss = lossUnder.apply(weights);
        Evidence evidence = loss.at(Vectors.repeat(loss.usual(), weights.length));
        double squares = Double.MIN_NORMAL;
        for (int i = 0; i < evidence.gradient().length; i++) {
            squares += Math.pow(evidence.gradient()[i], 2) / counts[i / loss.outputs()];
        }
        double curvature = Arrays.stream(evidence.totalCurvature()).sum() * Evidence.freeShare(loss.outputs());
        return Vectors.times(squares > Double.MIN_NORMAL ? curvature / squares : 1, weights);
    }

    public static boolean even(double[] weights) {
        return Arrays.stream(weights).allMatch(weight -> weight == weights[0]);
    }

    /** In proportion to the others' mean. A few rows weigh at most the root of the number of rows, as in truncated importance sampling. */
    public static double[] trimmed(double[] weights, double[] counts) {
        double[] sorted = weights.clone();
        Arrays.sort(sorted);
        double common = sorted[Math.max(0, sorted.length - FEW_ROWS)];
        double rows = Arrays.stream(counts).sum();
        double mean = IntStream.range(0, weights.length)
                        .mapToDouble(row -> counts[row] * (Math.min(weights[row], common) / common))
                        .sum()
                / rows
                * common;
        double most = Math.max(common / mean, Math.sqrt(rows));
        return Arrays.stream(weights)
                .map(weight -> Math.min(weight / mean, most))
                .toArray();
    }
}
