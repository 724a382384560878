package lamina.batch.rows;

import lamina.fit.sums.Vectors;

/** Sums of squares in which the values of a group are added up first, as a robust variance needs. A group's rows come in one run. */
final class GroupSquares {
    private final double[] squares;
    private final double[] open;
    private final long[] openGroup;

    GroupSquares(int sums) {
        squares = new double[sums];
        open = new double[sums];
        openGroup = new long[sums];
    }

    void add(int sum, CodedBatch batch, int row, double value) {
        long[] groups = batch.groups();
        if (groups == null) {
            squares[sum] += value * value / batch.count(row);
        } else if (groups[row] == openGroup[sum]) {
            open[sum] += value;
        } else {
            squares[sum] += open[sum] * open[sum];
            open[sum] = value;
            openGroup[sum] = groups[row];
        }
    }

    double[] totals() {
        return Vectors.plus(squares, 1, Vectors.product(open, open));
    }
}
