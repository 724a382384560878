package lamina.signal;

import java.util.Arrays;
import lamina.fit.Fit;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/**
 * What a fit leaves unexplained, as numbers for least squares.
 *
 * @param values for each output and row, with a weighted mean of 0
 */
record Targets(double[][] values, double[] weights, boolean classes) {
    /** A count of 0 has no logarithm, so this share of its mean is added to every count. */
    private static final double ADDED_TO_COUNTS = 0.5;

    /** However well classes are separated, so many rows' worth is taken to be unexplained, as in Laplace's rule of succession. */
    private static final double DOUBTED_ROWS = 2;

    private static final double LEAST_LEFT = 1e-6;

    static Targets leftBy(Fit fit) {
        Evidence evidence = fit.evidence();
        double[] weights = fit.loss().weights();
        double[][] values = new double[evidence.outputs()][weights.length];
        for (int k = 0; k < values.length; k++) {
            double[] gradient = Vectors.output(evidence.gradient(), k, values.length);
            if (fit.loss() instanceof NumberLoss numbers && numbers.errors().power() > 0) {
                double added = numbers.errors().power() < 2 ? ADDED_TO_COUNTS : Double.MIN_NORMAL;
                Arrays.setAll(
                        values[k],
                        row -> StrictMath.log(
                                added + Math.max(0, 1 + numbers.unit() * gradient[row] / evidence.curvature()[row])));
            } else {
                Arrays.setAll(values[k], row -> gradient[row] / weights[row]);
            }
        }
        return centred(values, weights, !(fit.loss() instanceof NumberLoss));
    }

    static Targets centred(double[][] values, double[] weights, boolean classes) {
        double total = Arrays.stream(weights).sum();
        for (double[] output : values) {
            Arrays.setAll(output, row -> Double.isFinite(output[row]) ? output[row] : 0);
            double mean = Vectors.dot(output, weights) / total;
            Arrays.setAll(output, row -> output[row] - mean);
        }
        return new Targets(values, weights, classes);
    }

    Targets select(int[] rows) {
        return centred(
                Arrays.stream(values)
                        .map(output -> Vectors.select(output, rows))
                        .toArray(double[][]::new),
                Vectors.select(weights, rows),
                classes);
    }

    int rows() {
        return weights.length;
    }

    int outputs() {
        return values.length;
    }

    double weight() {
        return Arrays.stream(weights).sum();
    }

    /** The weighted sum of their squares. */
    double squares() {
        return squares(values);
    }

    /** The same for other numbers at these rows. */
    double squares(double[][] others) {
        return Arrays.stream(others)
                .mapToDouble(output -> Vectors.dot(Vectors.product(output, output), weights))
                .sum();
    }

    /** The nats gained by leaving only this sum of squares, if errors are normal. */
    double gain(double left) {
        double doubt = classes ? Math.min(1, DOUBTED_ROWS / weight()) : LEAST_LEFT;
        return -weight() * freedom() / 2 * StrictMath.log(Math.max(0, left) / squares() * (1 - doubt) + doubt);
    }

    /** How many of the outputs are free: the classes' add up to 0. */
    int freedom() {
        return Math.max(1, outputs() - 1);
    }

    /** The squares that a straight line over these numbers would explain. It overwrites them. */
    double shownBy(double[] numbers) {
        double total = 0;
        double mean = 0;
        for (int row = 0; row < numbers.length; row++) {
            if (!Double.isNaN(numbers[row])) {
                total += weights[row];
                mean += weights[row] * numbers[row];
            }
        }
        mean /= total;
        double squares = 0;
        for (int row = 0; row < numbers.length; row++) {
            double gap = Double.isNaN(numbers[row]) ? 0 : numbers[row] - mean;
            numbers[row] = weights[row] * gap;
            squares += numbers[row] * gap;
        }
        double shown = 0;
        for (double[] output : values) {
            double product = Vectors.dot(output, numbers);
            shown += product * product / squares;
        }
        return Double.isFinite(shown) ? shown : 0;
    }
}
