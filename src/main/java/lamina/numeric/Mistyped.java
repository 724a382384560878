package lamina.numeric;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.select.Evaluation;

/**
 * The few rows whose numeric target is much further from what is expected than the tail of the other errors could reach.
 *
 * @param values their targets
 */
public record Mistyped(List<Integer> rows, List<Double> values) {
    /** More rows than this may be a pattern of their own. */
    private static final int MOST = 4;

    /** How many of the next largest errors show the shape of the tail. */
    private static final int TAIL = 20;

    /** They must be off by this many times as much as the next row. */
    private static final double LEAST_RATIO = 3;

    /** The logarithm of the odds against such a gap in a tail of that shape, be it a power law. */
    private static final double LEAST_SURPRISE = 7;

    /** One row that is far from all other targets; or else a few that a shrunken table for each column leaves far off. */
    public static Mistyped among(Evaluation start) {
        if (!(start.study().loss() instanceof NumberLoss loss)) {
            return new Mistyped(List.of(), List.of());
        }
        Mistyped alone = among(loss, loss.targets(), 1);
        return alone.rows.isEmpty()
                ? among(loss, loss.residuals(start.study().additive().scores()), MOST)
                : alone;
    }

    /** Among the errors of a model. */
    public static Mistyped among(NumberLoss loss, double[] errors) {
        return among(loss, errors, MOST);
    }

    private static Mistyped among(NumberLoss loss, double[] errors, int most) {
        int[] kept = IntStream.range(0, errors.length)
                .filter(row -> loss.weights()[row] > Math.sqrt(Loss.NO_WEIGHT))
                .toArray();
        double[] sorted =
                Arrays.stream(kept).mapToDouble(row -> errors[row]).sorted().toArray();
        double median = sorted[sorted.length / 2];
        double[] gaps = Arrays.stream(sorted)
                .map(error -> -Math.abs(error - median))
                .sorted()
                .limit(most + TAIL + 1L)
                .map(gap -> -gap)
                .toArray();
        for (int count = Math.min(most, gaps.length / 4); count > 0; count--) {
            int end = Math.min(gaps.length - 1, Math.min(count + TAIL, errors.length / 2));
            // Hill's estimate: the gaps between the logarithms of the largest values shrink as 1 / rank.
            double shape = IntStream.range(count, end)
                    .mapToDouble(rank -> (rank + 1) * Math.log(gaps[rank] / gaps[rank + 1]))
                    .average()
                    .orElse(Double.NaN);
            double ratio = gaps[count - 1] / gaps[count];
            double least = gaps[count - 1];
            if (ratio > LEAST_RATIO && count * Math.log(ratio) > LEAST_SURPRISE * shape) {
                List<Integer> rows = Arrays.stream(kept)
                        .filter(row -> Math.abs(errors[row] - median) >= least)
                        .boxed()
                        .toList();
                return new Mistyped(
                        rows, rows.stream().map(row -> loss.targets()[row]).toList());
            }
        }
        return new Mistyped(List.of(), List.of());
    }
}
