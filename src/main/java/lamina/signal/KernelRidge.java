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
            factor[row] = new double[row + 1];
            for (int other = 0; other <= row; other++) {
                factor[row][other] = kernel[row][other] + INTERCEPT;
            }
        }
        for (int row = 0; row < kernel.length; row++) {
            int first = row - row % 4;
            if (row == first) {
                solveFour(factor, Arrays.copyOfRange(factor, first, Math.min(first + 4, kernel.length)), 0, first);
            }
            double[] line = factor[row];
            for (int other = first; other <= row; other++) {
                double left = line[other] - dot(line, factor[other], 0, other);
                line[other] =
                        other < row ? left / factor[other][other] : Math.sqrt(Math.max(0, left) + ridge / weights[row]);
            }
        }
        return factor;
    }

    /** The columns of its inverse. */
    private static double[][] inverseFactor(double[][] factor) {
        double[][] columns = new double[factor.length][factor.length];
        for (int column = 0; column < factor.length; column++) {
            columns[column][column] = 1;
        }
        for (int first = 0; first < factor.length; first += 4) {
            solveFour(
                    factor,
                    Arrays.copyOfRange(columns, first, Math.min(first + 4, factor.length)),
                    first,
                    factor.length);
        }
        return columns;
    }

    /** Forward substitution in place, between two rows, for up to four vectors: they share each pass over the factor. */
    private static void solveFour(double[][] factor, double[][] vectors, int from, int to) {
        double[] a = vectors[0];
        double[] b = vectors.length > 1 ? vectors[1] : new double[to];
        double[] c = vectors.length > 2 ? vectors[2] : new double[to];
        double[] d = vectors.length > 3 ? vectors[3] : new double[to];
        for (int row = from; row < to; row++) {
            double[] line = factor[row];
            double leftA = a[row];
            double leftB = b[row];
            double leftC = c[row];
            double leftD = d[row];
            for (int at = from; at < row; at++) {
                double entry = line[at];
                leftA -= entry * a[at];
                leftB -= entry * b[at];
                leftC -= entry * c[at];
                leftD -= entry * d[at];
            }
            a[row] = leftA / line[row];
            b[row] = leftB / line[row];
            c[row] = leftC / line[row];
            d[row] = leftD / line[row];
        }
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
