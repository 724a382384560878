package lamina.signal;

import java.util.Arrays;
import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Vectors;

/** The sums that ridge regression on a few columns needs. The first column of each row is 1, and is not shrunken. */
final class LeastSquares {
    private final BandMatrix products;
    private final double[][] withTargets;

    LeastSquares(int columns, int outputs) {
        products = new BandMatrix(columns, columns);
        withTargets = new double[outputs][columns];
    }

    /** Adds a row, whose target for each output is at this place. */
    void add(double[] row, double weight, double[][] targets, int at) {
        for (int i = 0; i < row.length; i++) {
            double weighted = weight * row[i];
            for (int j = 0; j <= i; j++) {
                products.add(i, j, weighted * row[j]);
            }
            for (int k = 0; k < withTargets.length; k++) {
                withTargets[k][i] += weighted * targets[k][at];
            }
        }
    }

    /** For each output, the weights of the columns. */
    double[][] solve(double ridge) {
        return solveWithout(new LeastSquares(products.size(), withTargets.length), ridge);
    }

    /** The same without some rows, whose sums these are. */
    double[][] solveWithout(LeastSquares held, double ridge) {
        for (int column = 1; column < products.size(); column++) {
            held.products.add(column, column, -ridge);
        }
        BandMatrix factor = products.factorPlus(-1, held.products);
        double[][] weights = new double[withTargets.length][];
        Arrays.setAll(weights, k -> factor.solve(Vectors.plus(withTargets[k], -1, held.withTargets[k])));
        return weights;
    }
}
