package lamina.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lamina.fit.sums.BandMatrix;

/**
 * Ridge regression on more measures than rows, solved among the rows. That form gives what each row would be predicted to
 * be without it, or without its group, for no further fit.
 *
 * @param duals for each output and row; a measure's weight is its values times these
 * @param errors for each output and row, what is left of its target when its group is held out
 * @param squares the weighted sum of their squares
 */
record KernelRidge(double[][] duals, double[][] errors, double squares) {
    /** A constant measure so large that no ridge shrinks it, which stands for the intercept. */
    private static final double INTERCEPT = 1e3;

    /** The lower triangle of the mean product of each two of the first rows, over these measures. */
    static double[][] kernel(List<MeasuredShape> measures, int rows) {
        double[][] kernel = new double[rows][];
        Arrays.setAll(kernel, row -> new double[row + 1]);
        List<float[]> values =
                new ArrayList<>(measures.stream().map(MeasuredShape::values).toList());
        while (values.size() % 4 != 0) {
            values.add(new float[rows]);
        }
        for (int at = 0; at < values.size(); at += 4) {
            addProducts(kernel, values.get(at), values.get(at + 1), values.get(at + 2), values.get(at + 3));
        }
        for (double[] line : kernel) {
            Arrays.setAll(line, other -> line[other] / Math.max(1, measures.size()));
        }
        return kernel;
    }

    /** Four measures at a time, since the passes over the kernel are most of the work. */
    private static void addProducts(double[][] kernel, float[] a, float[] b, float[] c, float[] d) {
        for (int row = 0; row < kernel.length; row++) {
            double[] line = kernel[row];
            float ownA = a[row];
            float ownB = b[row];
            float ownC = c[row];
            float ownD = d[row];
            for (int other = 0; other < line.length; other++) {
                line[other] += ownA * a[other] + ownB * b[other] + (ownC * c[other] + ownD * d[other]);
            }
        }
    }

    /** Each group lists its rows. */
    static KernelRidge of(double[][] kernel, Targets targets, List<int[]> groups, double ridge) {
        int rows = kernel.length;
        double[][] columns = inverseFactor(factor(kernel, targets.weights(), ridge));
        double[][] duals = new double[targets.outputs()][rows];
        for (int k = 0; k < duals.length; k++) {
            double[] half = new double[rows];
            for (int row = 0; row < rows; row++) {
                double target = targets.values()[k][row];
                double[] column = columns[row];
                for (int below = row; below < rows; below++) {
                    half[below] += target * column[below];
                }
            }
            for (int row = 0; row < rows; row++) {
                duals[k][row] = dot(columns[row], half, row, rows);
            }
        }
        double[][] errors = new double[duals.length][rows];
        for (int[] group : groups) {
            BandMatrix block = new BandMatrix(group.length, group.length);
            for (int i = 0; i < group.length; i++) {
                for (int j = 0; j <= i; j++) {
                    block.add(i, j, dot(columns[group[i]], columns[group[j]], Math.max(group[i], group[j]), rows));
                }
            }
            BandMatrix factor = block.factorPlus(0, block);
            for (int k = 0; k < duals.length; k++) {
                double[] own = new double[group.length];
                for (int i = 0; i < group.length; i++) {
                    own[i] = duals[k][group[i]];
                }
                own = factor.solve(own);
                for (int i = 0; i < group.length; i++) {
                    errors[k][group[i]] = own[i];
                }
            }
        }
        return new KernelRidge(duals, errors, targets.squares(errors));
    }

    /** Cholesky's. */
    private static double[][] factor(double[][] kernel, double[] weights, double ridge) {
        double[][] factor = new double[kernel.length][];
        for (int row = 0; row < kernel.length; row++) {
            double[] line = new double[row + 1];
            factor[row] = line;
            double added = ridge / weights[row];
            for (int other = 0; other <= row; other++) {
                double left = kernel[row][other] + INTERCEPT - dot(line, factor[other], 0, other);
                line[other] = other < row ? left / factor[other][other] : Math.sqrt(Math.max(0, left) + added);
            }
        }
        return factor;
    }

    /** The columns of its inverse. */
    private static double[][] inverseFactor(double[][] factor) {
        double[][] columns = new double[factor.length][factor.length];
        for (int column = 0; column < factor.length; column++) {
            double[] own = columns[column];
            for (int row = column; row < factor.length; row++) {
                own[row] = ((row == column ? 1 : 0) - dot(factor[row], own, column, row)) / factor[row][row];
            }
        }
        return columns;
    }

    private static double dot(double[] a, double[] b, int from, int to) {
        double even = 0;
        double odd = 0;
        int at = from;
        for (; at + 1 < to; at += 2) {
            even += a[at] * b[at];
            odd += a[at + 1] * b[at + 1];
        }
        return even + odd + (at < to ? a[at] * b[at] : 0);
    }
}
