package lamina.batch.rows;

import java.util.Arrays;
import java.util.stream.IntStream;
import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;

/**
 * The loss of all rows around some utilities, to second order. Whatever it answers costs no pass.
 *
 * @param gradient positive where a higher utility would fit better
 * @param lower the Hessian's lower triangle, line by line
 * @param squares the sum of the rows' squared gradients, where it was measured
 */
public record Parabola(double[] at, double loss, double[] gradient, double[] lower, double squares) {
    /** Where a line of the triangle starts. */
    static int line(int index) {
        return index * (index + 1) / 2;
    }

    /** An entry of the Hessian; the column is at most the row. */
    public double curvature(int row, int column) {
        return lower[line(row) + column];
    }

    /** The Hessian times a vector. */
    public double[] times(double[] vector) {
        double[] product = new double[vector.length];
        for (int i = 0; i < vector.length; i++) {
            for (int j = 0, line = line(i); j < i; j++) {
                product[i] += lower[line + j] * vector[j];
                product[j] += lower[line + j] * vector[i];
            }
            product[i] += curvature(i, i) * vector[i];
        }
        return product;
    }

    /** The same parabola, around other utilities. */
    public Parabola around(double[] other) {
        double[] move = Vectors.plus(other, -1, at);
        double[] bend = times(move);
        return new Parabola(
                other,
                loss - Vectors.dot(gradient, move) + Vectors.dot(bend, move) / 2,
                Vectors.plus(gradient, -1, bend),
                lower,
                squares);
    }

    /** In the other utilities, when those of a range are 0. */
    public Parabola without(int from, int to) {
        double[] none = at.clone();
        Arrays.fill(none, from, to, 0);
        Parabola there = around(none);
        int[] kept =
                IntStream.range(0, at.length).filter(i -> i < from || i >= to).toArray();
        double[] fewer = new double[line(kept.length)];
        for (int i = 0; i < kept.length; i++) {
            for (int j = 0; j <= i; j++) {
                fewer[line(i) + j] = curvature(kept[i], kept[j]);
            }
        }
        return new Parabola(
                Vectors.select(none, kept), there.loss, Vectors.select(there.gradient, kept), fewer, squares);
    }

    /** One feature's part, times a scale, as the fitter has it: each output apart, and raised as a softmax's is. */
    public Hessian hessian(int from, int cells, int outputs, double scale) {
        double raised = scale / Evidence.freeShare(outputs);
        BandMatrix[] matrices = new BandMatrix[outputs];
        double[][] withBase = new double[outputs][cells];
        double[] totals = new double[outputs];
        for (int k = 0; k < outputs; k++) {
            int width = 0;
            for (int a = 0; a < cells; a++) {
                for (int b = 0; b < a - width; b++) {
                    width = curvature(from + a * outputs + k, from + b * outputs + k) == 0 ? width : a - b;
                }
            }
            matrices[k] = new BandMatrix(cells, width);
            for (int a = 0; a < cells; a++) {
                withBase[k][a] = raised * curvature(from + a * outputs + k, k);
                for (int b = Math.max(0, a - width); b <= a; b++) {
                    matrices[k].add(a, b, raised * curvature(from + a * outputs + k, from + b * outputs + k));
                }
            }
            totals[k] = raised * curvature(k, k) + Double.MIN_NORMAL;
        }
        return new Hessian(matrices, withBase, totals);
    }
}
