package lamina.fit.sums;

/** A symmetric matrix that is zero further than its width from the diagonal, or the Cholesky factor of one. */
public final class BandMatrix {
    private final int size;
    private final int width;
    private final double[] cells;

    public BandMatrix(int size, int width) {
        this.size = size;
        this.width = Math.max(0, Math.min(width, size - 1));
        this.cells = new double[size * (this.width + 1)];
    }

    public int width() {
        return width;
    }

    public int size() {
        return size;
    }

    /** Where the entry of a row and column 0 would be; the column, at most the row, is added to it. */
    private int line(int row) {
        return (row + 1) * width;
    }

    public void add(int row, int column, double value) {
        cells[line(row) + column] += value;
    }

    public double diagonal(int row) {
        return cells[line(row) + row];
    }

    /** With each row, and each column, multiplied by its own number. */
    public BandMatrix scaled(double[] scales) {
        BandMatrix scaled = new BandMatrix(size, width);
        for (int i = 0; i < size; i++) {
            for (int j = Math.max(0, i - width); j <= i; j++) {
                scaled.add(i, j, cells[line(i) + j] * scales[i] * scales[j]);
            }
        }
        return scaled;
    }

    /** The Cholesky factor of this matrix plus a multiple of another. */
    public BandMatrix factorPlus(double scale, BandMatrix other) {
        BandMatrix factor = new BandMatrix(size, Math.max(width, other.width));
        double[] f = factor.cells;
        for (int i = 0; i < size; i++) {
            int first = Math.max(0, i - factor.width);
            int mine = factor.line(i);
            for (int j = first; j <= i; j++) {
                double sum = (i - j <= width ? cells[line(i) + j] : 0)
                        + (i - j <= other.width ? scale * other.cells[other.line(i) + j] : 0);
                int theirs = factor.line(j);
                for (int k = first; k < j; k++) {
                    sum -= f[mine + k] * f[theirs + k];
                }
                f[mine + j] = i == j ? Math.sqrt(Math.max(sum, 1e-12)) : sum / f[theirs + j];
            }
        }
        return factor;
    }

    /** For a factor: the logarithm of the determinant of the matrix that was factored. */
    public double logDeterminant() {
        double sum = 0;
        double product = 1;
        for (int i = 0; i < size; i++) {
            product *= diagonal(i);
            if (product > 1e100 || product < 1e-100) {
                sum += Math.log(product);
                product = 1;
            }
        }
        return 2 * (sum + Math.log(product));
    }

    /** For a factor: the vector that the factored matrix maps to this one. */
    public double[] solve(double[] vector) {
        double[] x = vector.clone();
        for (int i = 0; i < size; i++) {
            double sum = x[i];
            for (int j = Math.max(0, i - width); j < i; j++) {
                sum -= cells[line(i) + j] * x[j];
            }
            x[i] = sum / diagonal(i);
        }
        for (int i = size - 1; i >= 0; i--) {
            x[i] /= diagonal(i);
            for (int j = Math.max(0, i - width); j < i; j++) {
                x[j] -= cells[line(i) + j] * x[i];
            }
        }
        return x;
    }

    public double[] times(double[] vector) {
        double[] product = new double[size];
        for (int i = 0; i < size; i++) {
            for (int j = Math.max(0, i - width); j < i; j++) {
                product[i] += cells[line(i) + j] * vector[j];
                product[j] += cells[line(i) + j] * vector[i];
            }
            product[i] += diagonal(i) * vector[i];
        }
        return product;
    }

    /** See {@link Hessian#mixed}. Neighbours mix the same two cells, unless the later one is wholly the second of them. */
    BandMatrix mixed(int[] first, double[] next, int fewer) {
        BandMatrix mixed = new BandMatrix(fewer, 1);
        for (int i = 0; i < size; i++) {
            mixed.addProduct(first[i], next[i], next[i], diagonal(i));
            if (i > 0) {
                mixed.addProduct(
                        first[i - 1], next[i - 1], first[i] == first[i - 1] ? next[i] : 1, 2 * cells[line(i) + i - 1]);
            }
        }
        return mixed;
    }

    /** The matrix of fewer cells, each the sum of those that go into it. A cell that goes into -1 is left out. */
    public BandMatrix summed(int[] into, int fewer) {
        int reach = 0;
        for (int i = 0; i < size; i++) {
            for (int j = Math.max(0, i - width); j < i; j++) {
                reach = Math.max(reach, cells[line(i) + j] == 0 ? 0 : Math.abs(into[i] - into[j]));
            }
        }
        BandMatrix summed = new BandMatrix(fewer, reach);
        for (int i = 0; i < size; i++) {
            for (int j = Math.max(0, i - width); j <= i; j++) {
                double value = (j < i && into[i] == into[j] ? 2 : 1) * cells[line(i) + j];
                if (value != 0 && into[i] >= 0 && into[j] >= 0) {
                    summed.add(Math.max(into[i], into[j]), Math.min(into[i], into[j]), value);
                }
            }
        }
        return summed;
    }

    private void addProduct(int first, double one, double other, double value) {
        add(first, first, (1 - one) * (1 - other) * value);
        add(first + 1, first, ((1 - one) * other + one * (1 - other)) * value / 2);
        add(first + 1, first + 1, one * other * value);
    }
}
