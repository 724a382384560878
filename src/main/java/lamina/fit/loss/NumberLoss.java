package lamina.fit.loss;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.model.Target;

/**
 * The quasi-likelihood of a numeric target, whose errors are of unknown size. A row's sum in the model is {@code origin
 * + unit * score}, and the unit makes the errors of the usual answer about 1.
 *
 * @param offsets what an earlier model's sum is at each row
 * @param standardised each target's distance from its usual answer, in units; with a log link, its ratio to it
 * @param factors each row's weight, and with a log link its variance too
 * @param freedom how many numbers were free to fit the errors
 * @param hidden the deviance that those took away; without it, a fit with nearly a number a row would find no noise
 */
public record NumberLoss(
        double[] targets,
        double[] offsets,
        double[] weights,
        Errors errors,
        double[] standardised,
        double[] factors,
        double origin,
        double unit,
        double freedom,
        double hidden)
        implements Loss {
    /** Errors smaller than this share of the variance are not worth explaining. */
    private static final double LEAST_VARIANCE = 1e-5;

    private static final double MOST_FREEDOM = 0.8;

    /** With a log link, a region of zeros is not followed further down than this. */
    private static final double LEAST_LOG = -30;

    public static NumberLoss of(double[] targets, double[] weights) {
        return of(targets, new double[targets.length], weights, Errors.SQUARED);
    }

    private static NumberLoss of(double[] targets, double[] offsets, double[] weights, Errors errors) {
        double total = Arrays.stream(weights).sum();
        if (errors.power() == 0) {
            double[] left = Vectors.plus(targets, -1, offsets);
            double mean = Vectors.dot(left, weights) / total;
            double[] gaps = Arrays.stream(left).map(target -> target - mean).toArray();
            double widest = Arrays.stream(gaps).map(Math::abs).max().orElse(0);
            double[] relative = Vectors.times(1 / widest, gaps);
            double unit = widest > 0
                    ? widest * Math.sqrt(Vectors.dot(Vectors.product(relative, relative), weights) / total)
                    : 1;
            return new NumberLoss(
                    targets, offsets, weights, errors, Vectors.times(1 / unit, gaps), weights, mean, unit, 0, 0);
        }
        double[] factors = new double[targets.length];
        double[] ratios = new double[targets.length];
        Arrays.setAll(factors, row -> weights[row] * Math.exp((2 - errors.power()) * offsets[row]));
        Arrays.setAll(ratios, row -> targets[row] / Math.exp(offsets[row]));
        double sum = Arrays.stream(factors).sum();
        double mean = Math.max(Vectors.dot(ratios, factors) / sum, Math.exp(LEAST_LOG));
        NumberLoss plain = new NumberLoss(
                targets,
                offsets,
                weights,
                errors,
                Vectors.times(1 / mean, ratios),
                Vectors.times(total / sum, factors),
                Math.log(mean),
                1,
                0,
                0);
        double unit = Math.sqrt(
                plain.deviance(new double[targets.length], new double[targets.length], new double[targets.length])
                        / total);
        return new NumberLoss(
                targets,
                offsets,
                weights,
                errors,
                plain.standardised,
                plain.factors,
                plain.origin,
                unit > 0 ? unit : 1,
                0,
                0);
    }

    /** The same targets, erring in another way. */
    public NumberLoss under(Errors other) {
        return of(targets, offsets, weights, other);
    }

    /** The loss of what is added to an earlier model's sums. */
    public NumberLoss beyond(double[] sums) {
        return of(targets, sums, weights, errors);
    }

    @Override
    public NumberLoss weighted(double[] others) {
        double[] scaled = new double[factors.length];
        Arrays.setAll(scaled, row -> factors[row] / weights[row] * others[row]);
        return new NumberLoss(targets, offsets, others, errors, standardised, scaled, origin, unit, freedom, hidden);
    }

    @Override
    public NumberLoss select(int[] rows) {
        double share = rows.length / (double) targets.length;
        return new NumberLoss(
                Vectors.select(targets, rows),
                Vectors.select(offsets, rows),
                Vectors.select(weights, rows),
                errors,
                Vectors.select(standardised, rows),
                Vectors.select(factors, rows),
                origin,
                unit,
                share * freedom,
                share * hidden);
    }

    /** The same, as if some rows had never been seen. */
    public NumberLoss without(List<Integer> rows) {
        double[] left = weights.clone();
        rows.forEach(row -> left[row] *= NO_WEIGHT);
        double[] kept = targets.clone();
        rows.forEach(row -> kept[row] = 0);
        double mean = Vectors.dot(kept, left) / Arrays.stream(left).sum();
        rows.forEach(row -> kept[row] = mean);
        return of(kept, offsets, left, errors);
    }

    /** How a model of these targets makes its sum a prediction. */
    public Target.Link link() {
        boolean amounts = Arrays.stream(targets).allMatch(target -> target >= 0)
                && Arrays.stream(offsets).allMatch(offset -> offset == 0);
        return errors.power() == 0 && amounts ? Target.Link.NOT_NEGATIVE : errors.link();
    }

    /** The predictions that these scores stand for. */
    public double[] means(double[] scores) {
        double[] means = new double[scores.length];
        Arrays.setAll(means, row -> errors.link().output(offsets[row] + origin + unit * scores[row]));
        return means;
    }

    /** What these scores leave of each target. */
    public double[] residuals(double[] scores) {
        return Vectors.plus(targets, -1, means(scores));
    }

    /** The same, for scores like these that were fitted with so many free numbers. */
    public NumberLoss fittedWith(double numbers, double[] scores) {
        double total = Vectors.totals(weights, 1)[0];
        double free = Math.min(numbers, MOST_FREEDOM * total);
        double deviance = deviance(scores, new double[scores.length], new double[scores.length]);
        return new NumberLoss(
                targets,
                offsets,
                weights,
                errors,
                standardised,
                factors,
                origin,
                unit,
                free,
                deviance * free / (total - free));
    }

    /** The sum of the squared errors of these scores, each over its expected variance, as a multiple of their deviance. */
    public double overdispersion(double[] scores) {
        double[] gradient = new double[scores.length];
        double[] curvature = new double[scores.length];
        double deviance = deviance(scores, gradient, curvature);
        return IntStream.range(0, scores.length)
                        .filter(row -> curvature[row] > 0)
                        .mapToDouble(row -> gradient[row] * gradient[row] / curvature[row])
                        .sum()
                / (deviance + Double.MIN_NORMAL);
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
        return List.of(Vectors.dot(targets, weights) / Arrays.stream(weights).sum());
    }

    @Override
    public boolean success(int row) {
        return standardised[row] > (errors.power() > 0 ? 1 : 0);
    }

    @Override
    public Evidence at(double[] scores) {
        double[] gradient = new double[scores.length];
        double[] curvature = new double[scores.length];
        double total = Vectors.totals(weights, 1)[0];
        double variance = (deviance(scores, gradient, curvature) + hidden) / total + LEAST_VARIANCE;
        return new Evidence(
                1,
                (total * Math.log(variance) - freedom) / 2,
                Vectors.times(1 / variance, gradient),
                Vectors.times(1 / variance, curvature));
    }

    /**
     * The evidence about the model's sums themselves, if the errors were known to be of this size.
     *
     * @param dispersion the variance of a target, over its mean to the errors' power
     */
    public Evidence atSums(double[] sums, double dispersion) {
        double[] scores = new double[sums.length];
        Arrays.setAll(scores, row -> (sums[row] - origin) / unit);
        double[] gradient = new double[scores.length];
        double[] curvature = new double[scores.length];
        double scale = (errors.power() > 0 ? Math.exp((2 - errors.power()) * origin) : 1) / dispersion;
        double deviance = deviance(scores, gradient, curvature);
        return new Evidence(
                1,
                deviance * unit * unit * scale / 2,
                Vectors.times(unit * scale, gradient),
                Vectors.times(scale, curvature));
    }

    /** Half the deviance as a loss. Unlike {@link #at}, it adds up over batches of rows. */
    public Evidence halfDeviance(double[] scores) {
        double[] gradient = new double[scores.length];
        double[] curvature = new double[scores.length];
        return new Evidence(1, deviance(scores, gradient, curvature) / 2, gradient, curvature);
    }

    /** The variance that {@link #at} divides by, for rows of this total weight. */
    public static double variance(double deviance, double total, double freedom) {
        return deviance / (total - Math.min(freedom, MOST_FREEDOM * total)) + LEAST_VARIANCE;
    }

    /** The weighted sum of squared errors, or what stands for it. Writes half its slope and its expected curvature. */
    private double deviance(double[] scores, double[] gradient, double[] curvature) {
        if (errors.power() > 0) {
            return multiplying(scores, gradient, curvature);
        }
        double[] standardised = this.standardised;
        double[] factors = this.factors;
        double bend = 1 / (errors.knee() * errors.knee());
        double sum = 0;
        for (int row = 0; row < scores.length; row++) {
            double error = standardised[row] - scores[row];
            // Huber's loss in its smooth form, which without a knee is the square.
            double stretch = bend == 0 ? 1 : Math.sqrt(1 + bend * error * error);
            curvature[row] = factors[row] / stretch;
            gradient[row] = curvature[row] * error;
            sum += 2 * factors[row] * error * error / (1 + stretch);
        }
        return sum;
    }

    private double multiplying(double[] scores, double[] gradient, double[] curvature) {
        double power = errors.power();
        double sum = 0;
        for (int row = 0; row < scores.length; row++) {
            double log = Math.max(LEAST_LOG, unit * scores[row]);
            double mean = Math.exp(log);
            double ratio = standardised[row] / mean;
            double size = power == 2 ? 1 : power == 1 ? mean : Math.sqrt(mean);
            curvature[row] = factors[row] * size;
            gradient[row] = curvature[row] * (ratio - 1) / unit;
            double gap = power == 2
                    ? ratio - 1 - Math.log(ratio)
                    : power == 1
                            ? (ratio > 0 ? ratio * Math.log(ratio) : 0) - ratio + 1
                            : 2 * (Math.sqrt(ratio) - 1) * (Math.sqrt(ratio) - 1);
            sum += 2 * curvature[row] * gap;
        }
        return sum / (unit * unit);
    }
}
