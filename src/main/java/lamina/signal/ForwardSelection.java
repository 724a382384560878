package lamina.signal;

import java.util.ArrayList;
import java.util.List;

/** Chooses measures one by one, each the one that most lowers the squared error when all are fitted again: orthogonal least squares. */
final class ForwardSelection {
    /** A measure with less than this share of its variance left is a sum of the chosen ones. */
    private static final double SPENT = 1e-4;

    private final List<MeasuredShape> measures;
    private final float[][] values;
    private final Targets targets;
    private final double spent;
    private final double[][] products;
    private final double[] norms;
    private final List<double[]> factor = new ArrayList<>();
    private final List<MeasuredShape> chosen = new ArrayList<>();
    private double left;
    private int best = -1;
    private double gain;

    /** The targets are those of the measures' first rows. */
    ForwardSelection(List<MeasuredShape> measures, Targets targets, double ridge) {
        this.measures = measures;
        this.targets = targets;
        values = measures.stream().map(MeasuredShape::values).toArray(float[][]::new);
        spent = SPENT * targets.weight();
        left = targets.squares();
        double[] weights = targets.weights();
        products = new double[targets.outputs()][];
        for (int k = 0; k < products.length; k++) {
            float[] weighted = new float[weights.length];
            for (int row = 0; row < weights.length; row++) {
                weighted[row] = (float) (weights[row] * targets.values()[k][row]);
            }
            products[k] = dots(weighted);
        }
        norms = new double[values.length];
        double total = targets.weight();
        for (int at = 0; at < norms.length; at++) {
            float[] own = values[at];
            double sum = 0;
            double squares = 0;
            for (int row = 0; row < weights.length; row++) {
                double weighted = weights[row] * own[row];
                sum += weighted;
                squares += weighted * own[row];
            }
            norms[at] = squares - sum * sum / total + ridge;
        }
        findBest();
    }

    List<MeasuredShape> chosen() {
        return List.copyOf(chosen);
    }

    int count() {
        return chosen.size();
    }

    /** The squares that the chosen ones leave. */
    double left() {
        return left;
    }

    /** The squares that the next would explain; 0 if none is left. */
    double nextGain() {
        return gain;
    }

    void takeNext() {
        int next = best;
        double[] weights = targets.weights();
        double mean = 0;
        for (int row = 0; row < weights.length; row++) {
            mean += weights[row] * values[next][row];
        }
        mean /= targets.weight();
        float[] weighted = new float[weights.length];
        for (int row = 0; row < weights.length; row++) {
            weighted[row] = (float) (weights[row] * (values[next][row] - mean));
        }
        double[] column = dots(weighted);
        for (double[] earlier : factor) {
            subtract(column, earlier[next], earlier);
        }
        double root = Math.sqrt(norms[next]);
        for (int at = 0; at < column.length; at++) {
            column[at] /= root;
            norms[at] -= column[at] * column[at];
        }
        for (double[] output : products) {
            subtract(output, output[next] / root, column);
        }
        norms[next] = 0;
        factor.add(column);
        chosen.add(measures.get(next));
        left -= gain;
        findBest();
    }

    private void findBest() {
        gain = 0;
        for (int at = 0; at < norms.length; at++) {
            double squares = 0;
            for (double[] output : products) {
                squares += output[at] * output[at];
            }
            if (norms[at] > spent && squares > gain * norms[at]) {
                gain = squares / norms[at];
                best = at;
            }
        }
    }

    private static void subtract(double[] from, double times, double[] other) {
        for (int at = 0; at < from.length; at++) {
            from[at] -= times * other[at];
        }
    }

    private double[] dots(float[] vector) {
        double[] dots = new double[values.length];
        for (int at = 0; at < dots.length; at++) {
            dots[at] = dot(vector, values[at]);
        }
        return dots;
    }

    /** Over the first one's length. */
    static double dot(float[] a, float[] b) {
        double sum = 0;
        int at = 0;
        for (; at + 3 < a.length; at += 4) {
            sum += a[at] * b[at] + a[at + 1] * b[at + 1] + (a[at + 2] * b[at + 2] + a[at + 3] * b[at + 3]);
        }
        for (; at < a.length; at++) {
            sum += a[at] * b[at];
        }
        return sum;
    }
}
