package lamina.explain.difficulty;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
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

    private final int columns;

    /** The columns in which values are only the same or different. For each row and 64 columns, a word for each bit of their codes. */
    private final long[][] codes;

    private final int bits;

    /** The other columns, row by row: a number as a share of its column's range; NaN if it is missing. */
    private final double[][] numbers;

    private final int[] classes;
    private final double[] weights;

    ConceptVariation(List<Column> inputs, int[] classes, double[] weights) {
        this.columns = inputs.size();
        this.classes = classes;
        this.weights = weights;
        Map<Boolean, List<double[]>> whole = inputs.stream()
                .map(ConceptVariation::scaled)
                .collect(Collectors.partitioningBy(
                        column -> Arrays.stream(column).noneMatch(value -> value > 0 && value < 1)));
        List<double[]> coded = whole.getOrDefault(true, List.of());
        List<double[]> measured = whole.getOrDefault(false, List.of());
        int greatest = coded.stream()
                .flatMapToDouble(Arrays::stream)
                .mapToInt(ConceptVariation::code)
                .reduce(1, Math::max);
        bits = Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
        codes = new long[classes.length][(coded.size() + Long.SIZE - 1) / Long.SIZE * bits];
        numbers = new double[classes.length][measured.size()];
        for (int row = 0; row < classes.length; row++) {
            for (int column = 0; column < coded.size(); column++) {
                long code = code(coded.get(column)[row]);
                for (int bit = 0; bit < bits; bit++) {
                    codes[row][column / Long.SIZE * bits + bit] |= (code >> bit & 1) << (column % Long.SIZE);
                }
            }
            for (int column = 0; column < measured.size(); column++) {
                numbers[row][column] = measured.get(column)[row];
            }
        }
    }

    private static int code(double whole) {
        return Double.isNaN(whole) ? 0 : (int) whole + 1;
    }

    /** A text's code, or a number as a share of its column's range; NaN if it is missing. */
    static double[] scaled(Column column) {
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
        int most = (int) Math.max(LEAST_PROBES, MOST_COMPARED_CELLS / rows / Math.max(1, columns));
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

    /**
     * Each column adds at most 1 to a distance: different texts add 1, and so does a value against a missing one. The sum is
     * broken off once it is past the bound.
     */
    private double distance(int row, int other, double bound) {
        long[] own = codes[row];
        long[] theirs = codes[other];
        double distance = 0;
        for (int at = 0; at < own.length && distance <= bound; ) {
            long differing = 0;
            for (int end = at + bits; at < end; at++) {
                differing |= own[at] ^ theirs[at];
            }
            distance += Long.bitCount(differing);
        }
        double[] here = numbers[row];
        double[] there = numbers[other];
        for (int at = 0; at < here.length && distance <= bound; at++) {
            double gap = Math.abs(here[at] - there[at]);
            distance += gap < 1 ? gap : Double.isNaN(here[at]) && Double.isNaN(there[at]) ? 0 : 1;
        }
        return distance;
    }

    private double around(int row, double[] distances) {
        double least = Double.POSITIVE_INFINITY;
        for (int other = 0; other < distances.length; other++) {
            distances[other] = distance(row, other, least * (1 + TIE));
            least = distances[other] > 0 && distances[other] < least ? distances[other] : least;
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
