package lamina.explain.difficulty;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/**
 * Concept variation: the share of a row's nearest neighbours whose class differs from its own, averaged over the rows. All
 * neighbours at the least distance count, and rows with the same inputs are not neighbours.
 */
final class ConceptVariation {
    private static final double TIE = 1e-9;
    private static final int LEAST_PROBES = 200;
    private static final double MOST_COMPARED_CELLS = 1e9;

    /** Column by column: a text's code, or a number as a share of its column's range; NaN if it is missing. */
    private final double[][] columns;

    private final int[] classes;
    private final double[] weights;

    ConceptVariation(List<Column> inputs, int[] classes, double[] weights) {
        this.columns = inputs.stream().map(ConceptVariation::scaled).toArray(double[][]::new);
        this.classes = classes;
        this.weights = weights;
    }

    private static double[] scaled(Column column) {
        if (column instanceof TextColumn text) {
            return Arrays.stream(text.codes())
                    .mapToDouble(code -> code == TextColumn.MISSING ? Double.NaN : code)
                    .toArray();
        }
        double[] numbers = ((NumberColumn) column).numbers();
        DoubleSummaryStatistics known =
                Arrays.stream(numbers).filter(number -> !Double.isNaN(number)).summaryStatistics();
        double halfRange = Math.max(Double.MIN_NORMAL, known.getMax() / 2 - known.getMin() / 2);
        return Arrays.stream(numbers)
                .map(number -> (number / 2 - known.getMin() / 2) / halfRange)
                .toArray();
    }

    /** The rows whose neighbours are sought: all, or a fixed sample of a large table. */
    int[] probes() {
        int rows = classes.length;
        int most = (int) Math.max(LEAST_PROBES, MOST_COMPARED_CELLS / rows / Math.max(1, columns.length));
        return rows <= most
                ? IntStream.range(0, rows).toArray()
                : new Random(0).ints(0, rows).distinct().limit(most).toArray();
    }

    /** From 0 to 1; NaN if all rows have the same inputs. */
    double share() {
        double sum = 0;
        double weight = 0;
        double[] distances = new double[classes.length];
        for (int row : probes()) {
            sum += weights[row] * around(row, distances);
            weight += weights[row];
        }
        return sum / weight;
    }

    /** Each column adds at most 1 to a distance: different texts add 1, and so does a value against a missing one. */
    private double around(int row, double[] distances) {
        Arrays.fill(distances, 0);
        for (double[] column : columns) {
            double own = column[row];
            for (int other = 0; other < distances.length; other++) {
                double gap = Math.abs(own - column[other]);
                distances[other] += gap < 1 ? gap : Double.isNaN(own) && Double.isNaN(column[other]) ? 0 : 1;
            }
        }
        double least = Double.POSITIVE_INFINITY;
        for (double distance : distances) {
            least = distance > 0 && distance < least ? distance : least;
        }
        double near = 0;
        double different = 0;
        for (int other = 0; other < distances.length; other++) {
            if (distances[other] > 0 && distances[other] <= least * (1 + TIE)) {
                near += weights[other];
                different += classes[other] == classes[row] ? 0 : weights[other];
            }
        }
        return different / near;
    }
}
