package lamina.fit.sums;

import java.util.Arrays;

/**
 * The second derivatives of the loss in a feature's utilities. Each array has one entry per output.
 *
 * @param matrices region against region
 * @param withBase each region against the base
 * @param totals the base against itself
 */
public record Hessian(BandMatrix[] matrices, double[][] withBase, double[] totals) {
    public int outputs() {
        return totals.length;
    }

    /** One entry per region and output, region by region. */
    double[] diagonal() {
        double[] diagonal = new double[matrices[0].size() * outputs()];
        Arrays.setAll(diagonal, i -> matrices[i % outputs()].diagonal(i / outputs()));
        return diagonal;
    }

    /** The gradient that is left in each region once the base has moved to its best. */
    public double[] centred(double[] gradient, double[] baseGradient) {
        double[] centred = gradient.clone();
        for (int k = 0; k < outputs(); k++) {
            for (int region = 0; region < withBase[k].length; region++) {
                centred[region * outputs() + k] -= withBase[k][region] * baseGradient[k] / totals[k];
            }
        }
        return centred;
    }

    /** This matrix times some utilities, with the base free to move. */
    public double[] times(double[] utilities) {
        double[] product = new double[utilities.length];
        for (int k = 0; k < outputs(); k++) {
            double[] one = Vectors.output(utilities, k, outputs());
            Vectors.setOutput(product, k, outputs(), Vectors.plus(matrices[k].times(one), -mean(one, k), withBase[k]));
        }
        return product;
    }

    /** The mean over rows, weighted by curvature, of what one output's utilities add. */
    public double mean(double[] utilities, int output) {
        return Vectors.dot(withBase[output], utilities) / totals[output];
    }

    /** That of fewer cells, where each of these is a mix of one of them, {@code first}, and a share of the next. The matrices are tridiagonal. */
    public Hessian mixed(int[] first, double[] next, int cells) {
        BandMatrix[] fewer = new BandMatrix[outputs()];
        double[][] fewerWithBase = new double[outputs()][cells];
        for (int k = 0; k < fewer.length; k++) {
            fewer[k] = matrices[k].mixed(first, next, cells);
            for (int cell = 0; cell < first.length; cell++) {
                fewerWithBase[k][first[cell]] += (1 - next[cell]) * withBase[k][cell];
                fewerWithBase[k][first[cell] + 1] += next[cell] * withBase[k][cell];
            }
        }
        return new Hessian(fewer, fewerWithBase, totals);
    }
}
