package lamina.numeric;

import java.util.Arrays;
import java.util.stream.IntStream;
import lamina.fit.sums.Vectors;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;

/**
 * A sum of products of powers, fitted to a power of the target by Levenberg and Marquardt's method. Each product has a
 * factor and then an exponent for each axis.
 */
final class PowerSum {
    private static final double LEAST_GAIN = 0.05;
    private static final double LARGEST_LOG = 30;

    private final Measurements inputs;
    private final double[] targets;
    private final double[] weights;
    private final int stride;

    /** @param weights the inverse variance of each target, but for a common factor */
    PowerSum(Measurements inputs, double[] targets, double[] weights) {
        this.inputs = inputs;
        this.targets = targets;
        this.weights = weights;
        stride = inputs.width() + 1;
    }

    /** Each product at every row, without its factor. The logarithms are centred, so it is 1 at their means. */
    private double[][] products(double[] point) {
        return IntStream.range(0, point.length / stride)
                .mapToObj(term -> {
                    double[] logs = inputs.along(Vectors.product(
                            Arrays.copyOfRange(point, term * stride + 1, (term + 1) * stride), inputs.spreads()));
                    for (int row = 0; row < logs.length; row++) {
                        logs[row] = Math.exp(Math.min(LARGEST_LOG, logs[row]));
                    }
                    return logs;
                })
                .toArray(double[][]::new);
    }

    private double[] residuals(double[] point, double[][] products) {
        double[] residuals = targets;
        for (int term = 0; term < products.length; term++) {
            residuals = Vectors.plus(residuals, -point[term * stride], products[term]);
        }
        return residuals;
    }

    /** Each row's weighted error, times its first product. */
    double[] pulls(double[] point) {
        double[][] products = products(point);
        return Vectors.product(Vectors.product(residuals(point, products), weights), products[0]);
    }

    /** The negative log-likelihood, but for a constant, with the errors' size at its best. */
    double loss(double[] point) {
        return targets.length / 2.0 * Math.log(variance(residuals(point, products(point))));
    }

    /** Errors below a thousandth of the targets are not worth explaining. */
    private double variance(double[] residuals) {
        return (Vectors.dot(Vectors.product(residuals, weights), residuals)
                        + 1e-6 * Vectors.dot(Vectors.product(targets, weights), targets))
                / targets.length;
    }

    /** The Gauss-Newton Hessian in the free numbers, and in a last row the downhill gradient. */
    double[][] hessian(double[] point, boolean[] settled) {
        double[][] products = products(point);
        double[] residuals = residuals(point, products);
        double variance = variance(residuals);
        int[] free = IntStream.range(0, point.length).filter(j -> !settled[j]).toArray();
        double[][] slopes = new double[point.length][];
        for (int j : free) {
            int axis = j % stride - 1;
            slopes[j] = axis < 0
                    ? products[j / stride]
                    : Vectors.product(
                            products[j / stride],
                            Vectors.times(point[j - axis - 1] * inputs.spreads()[axis], inputs.columns()[axis]));
        }
        double[][] hessian = new double[point.length + 1][point.length];
        for (int a : free) {
            double[] weighted = Vectors.times(1 / variance, Vectors.product(slopes[a], weights));
            hessian[point.length][a] = Vectors.dot(weighted, residuals);
            for (int at = 0; at < free.length && free[at] <= a; at++) {
                hessian[a][free[at]] = Vectors.dot(weighted, slopes[free[at]]);
                hessian[free[at]][a] = hessian[a][free[at]];
            }
            hessian[a][a] = hessian[a][a] * (1 + 1e-9) + (a % stride == 0 ? 1e-9 : 0.25);
        }
        return hessian;
    }

    /** The best point within so many steps of this one. */
    double[] fitted(double[] start, boolean[] settled, int steps) {
        int[] free = IntStream.range(0, start.length).filter(j -> !settled[j]).toArray();
        double[] point = start;
        double least = loss(point);
        double damping = 0.01;
        for (int step = 0; step < steps && free.length > 0 && Double.isFinite(least); step++) {
            double[][] hessian = hessian(point, settled);
            double before = least;
            for (int tries = 0; tries < 6 && least == before; tries++) {
                RealMatrix damped = MatrixUtils.createRealMatrix(hessian).getSubMatrix(free, free);
                for (int a = 0; a < free.length; a++) {
                    damped.multiplyEntry(a, a, 1 + damping);
                }
                double[] move = new LUDecomposition(damped, 0)
                        .getSolver()
                        .solve(new ArrayRealVector(Vectors.select(hessian[point.length], free)))
                        .toArray();
                double[] tried = point.clone();
                IntStream.range(0, free.length).forEach(a -> tried[free[a]] += move[a]);
                double loss = loss(tried);
                damping *= loss < least ? 0.2 : 8;
                if (loss < least) {
                    least = loss;
                    point = tried;
                }
            }
            if (before - least < LEAST_GAIN) {
                break;
            }
        }
        return point;
    }
}
