package lamina.fit.loss;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/**
 * Normal errors of unknown size. Scores are in standard deviations of the target from its mean.
 *
 * @param freedom how many numbers were free to fit the errors
 * @param hidden the squared error that those took away; without it, a fit with nearly a number a row would find no noise
 */
public record NumberLoss(
        double[] targets,
        double[] standardised,
        double[] weights,
        double origin,
        double unit,
        double freedom,
        double hidden)
        implements Loss {

    /** Errors smaller than this share of the variance are not worth explaining. */
    private static final double LEAST_VARIANCE = 1e-5;

    private static final double MOST_FREEDOM = 0.8;

    static NumberLoss of(double[] targets, double[] weights) {
        double total = Arrays.stream(weights).sum();
        double mean = Vectors.dot(targets, weights) / total;
        double[] gaps = Arrays.stream(targets).map(target -> target - mean).toArray();
        double widest = Arrays.stream(gaps).map(Math::abs).max().orElse(0);
        double variance = IntStream.range(0, gaps.length)
                        .mapToDouble(row -> weights[row] * Math.pow(gaps[row] / widest, 2))
                        .sum()
                / total;
        double unit = widest > 0 ? widest * Math.sqrt(variance) : 1;
        return new NumberLoss(targets, Vectors.times(1 / unit, gaps), weights, mean, unit, 0, 0);
    }

    @Override
    public NumberLoss weighted(double[] others) {
        return new NumberLoss(targets, standardised, others, origin, unit, freedom, hidden);
    }

    /** The same, as if some rows had never been seen. */
    public NumberLoss without(List<Integer> rows) {
        double[] left = weights.clone();
        rows.forEach(row -> left[row] *= NO_WEIGHT);
        double[] kept = targets.clone();
        rows.forEach(row -> kept[row] = 0);
        double mean = Vectors.dot(kept, left) / Arrays.stream(left).sum();
        rows.forEach(row -> kept[row] = mean);
        return of(kept, left);
    }

    /** What these scores leave of each target, in standard deviations. */
    public double[] errors(double[] scores) {
        return Vectors.plus(standardised, -1, scores);
    }

    /** The same, for scores like these that were fitted with so many free numbers. */
    public NumberLoss fittedWith(double numbers, double[] scores) {
        double total = Arrays.stream(weights).sum();
        double free = Math.min(numbers, MOST_FREEDOM * total);
        double squares = IntStream.range(0, scores.length)
                .mapToDouble(row -> weights[row] * Math.pow(standardised[row] - scores[row], 2))
                .sum();
        return new NumberLoss(targets, standardised, weights, origin, unit, free, squares * free / (total - free));
    }

    @Override
    public int outputs() {
        return 1;
    }

    @Override
    public double[] usual() {
        return new double[1];
    }

    @Override
    public List<Double> baseline() {
        return List.of(origin);
    }

    @Override
    public boolean success(int row) {
        return standardised[row] > 0;
    }

    @Override
    public Evidence at(double[] scores) {
        double[] gradient = new double[scores.length];
        double total = 0;
        double squares = 0;
        for (int row = 0; row < scores.length; row++) {
            double error = standardised[row] - scores[row];
            gradient[row] = weights[row] * error;
            squares += gradient[row] * error;
            total += weights[row];
        }
        double variance = (squares + hidden) / total + LEAST_VARIANCE;
        return new Evidence(
                1,
                (total * Math.log(variance) - freedom) / 2,
                Vectors.times(1 / variance, gradient),
                Vectors.times(1 / variance, weights));
    }
}
