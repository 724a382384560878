package lamina.fit.loss;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.Block;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.MatrixUtils;

/**
 * Log loss for many classes, with scores along the directions in which the classes differ rather than one per class.
 * Every prior then expects classes that behave alike, such as neighbouring grades, to get like utilities.
 *
 * @param directions orthogonal; a score of 1 on output j adds {@code directions[j][k]} to class k
 */
public record CorrelatedClassLoss(ClassLoss plain, double[][] directions) implements Loss {
    /** The part of each class's variance that is its own, however alike the classes have looked so far. */
    private static final double OWN_VARIANCE = 0.1;

    private static final double LEAST_CURVATURE = 1e-9;

    /** The directions in which the fitted utilities of the classes vary together, each as long as they vary. */
    public static CorrelatedClassLoss of(Loss loss, List<Block> blocks) {
        int classes = loss.outputs();
        double[][] scatter = new double[classes][classes];
        for (Block block : blocks) {
            double[] utilities = loss.perClass(block.utilities());
            double[] pull = block.pull(utilities);
            for (int at = 0; at < utilities.length; at += classes) {
                for (int a = 0; a < classes; a++) {
                    for (int b = 0; b < classes; b++) {
                        scatter[a][b] += (utilities[at + a] * pull[at + b] + utilities[at + b] * pull[at + a]) / 2;
                    }
                }
            }
        }
        double mean =
                IntStream.range(0, classes).mapToDouble(k -> scatter[k][k]).sum() / classes + Double.MIN_NORMAL;
        double[][] covariance = new double[classes][classes];

        for (int a = 0; a < classes; a++) {
            for (int b = 0; b < classes; b++) {
                // Halfway to a correlation: rare classes have small utilities only because theirs are shrunk most.
                double size = mean * Math.sqrt(Math.sqrt(scatter[a][a] * scatter[b][b]) / mean + 1e-3);
                covariance[a][b] = (1 - OWN_VARIANCE) * scatter[a][b] / size + (a == b ? OWN_VARIANCE : 0);
            }
        }
        return new CorrelatedClassLoss(
                loss instanceof CorrelatedClassLoss kin ? kin.plain : (ClassLoss) loss, principal(covariance));
    }

    /** The eigenvectors of a covariance, each as long as its standard deviation. */
    public static double[][] principal(double[][] covariance) {
        EigenDecompositionSymmetric eigen = new EigenDecompositionSymmetric(MatrixUtils.createRealMatrix(covariance));
        return IntStream.range(0, covariance.length)
                .mapToObj(j -> eigen.getEigenvector(j)
                        .mapMultiply(Math.sqrt(Math.abs(eigen.getEigenvalue(j))))
                        .toArray())
                .toArray(double[][]::new);
    }

    @Override
    public double[] perClass(double[] values) {
        double[][] columns = new double[directions.length][directions.length];
        for (int j = 0; j < columns.length; j++) {
            for (int k = 0; k < columns.length; k++) {
                columns[k][j] = directions[j][k];
            }
        }
        return Vectors.mapped(values, columns);
    }

    /** The inverse of {@link #perClass}. */
    @Override
    public double[] perDirection(double[] perClass) {
        return Vectors.mapped(
                perClass,
                Arrays.stream(directions)
                        .map(line -> Vectors.times(1 / Vectors.dot(line, line), line))
                        .toArray(double[][]::new));
    }

    @Override
    public double[] precisionsPerClass(double[] precisions) {
        int classes = directions.length;
        double[] perClass = new double[precisions.length];
        for (int i = 0; i < perClass.length; i++) {
            for (int j = 0; j < classes; j++) {
                perClass[i] += precisions[i - i % classes + j]
                        * Math.pow(directions[j][i % classes] / Vectors.dot(directions[j], directions[j]), 2);
            }
        }
        return perClass;
    }

    @Override
    public Evidence at(double[] scores) {
        Evidence perClass = plain.at(perClass(scores));
        return new Evidence(perClass, directions, gradient -> curvature(perClass.gradient(), gradient));
    }

    /** The variance of each direction under a row's probabilities, from the row's slopes along it and along its square. */
    private double[] curvature(double[] slopes, double[] gradient) {
        int classes = directions.length;
        double[] curvature = Vectors.mapped(
                slopes,
                Arrays.stream(directions)
                        .map(line -> Vectors.product(line, line))
                        .toArray(double[][]::new));
        for (int row = 0, at = 0; at < slopes.length; row++) {
            double weight = plain.weights()[row];
            int label = plain.labels()[row];
            for (int j = 0; j < classes; j++, at++) {
                curvature[at] =
                        Math.abs(gradient[at] * (2 * directions[j][label] - gradient[at] / weight) - curvature[at])
                                + weight * LEAST_CURVATURE;
            }
        }
        return curvature;
    }

    @Override
    public double curvatureAlong(Evidence evidence, double[] change) {
        return plain.curvatureAlong(evidence.perClass(), perClass(change));
    }

    @Override
    public CorrelatedClassLoss weighted(double[] others) {
        return new CorrelatedClassLoss(plain.weighted(others), directions);
    }

    @Override
    public CorrelatedClassLoss select(int[] rows) {
        return new CorrelatedClassLoss(plain.select(rows), directions);
    }

    @Override
    public int outputs() {
        return plain.outputs();
    }

    @Override
    public double[] weights() {
        return plain.weights();
    }

    @Override
    public double[] usual() {
        return perDirection(plain.usual());
    }

    @Override
    public List<Double> baseline() {
        return plain.baseline();
    }

    @Override
    public boolean success(int row) {
        return plain.success(row);
    }
}
