package lamina.numeric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Guidance;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Vectors;
import lamina.model.Op;
import lamina.model.Term;
import lamina.table.NumberColumn;

/**
 * Some numeric axes at some of the screened rows, each standardised, perhaps after taking its logarithm.
 *
 * @param rows among the screened ones
 * @param columns one for each axis; a missing one is the mean
 * @param spreads each axis's standard deviation
 */
record Measurements(
        List<Variable> axes, boolean logged, int[] rows, double[][] columns, double[] means, double[] spreads) {
    /** A column of fewer values is better counted or tabled than weighed. */
    private static final int FEWEST_VALUES = 5;

    private static final double MOST_MISSING = 0.2;
    private static final double MOST_ALIKE = 0.65;

    /** Standardised values are rounded to this grid, so that the last bits of a change of units cannot steer a fit. */
    private static final double GRID = 1 << 12;

    /** The axes that a sum or a law may read together under hard knowledge, in the order given. */
    static List<Variable> usable(Screening screening, List<Variable> ranked, boolean positive) {
        Guidance guidance = screening.study().guidance();
        List<Variable> free =
                ranked.stream().filter(axis -> free(screening, axis)).toList();
        String unit = leadingUnit(free, guidance);
        List<Variable> axes = new ArrayList<>();
        for (Variable axis : free) {
            List<Variable> more = Stream.concat(axes.stream(), Stream.of(axis)).toList();
            List<Term> terms = more.stream().map(Variable::term).toList();
            if (axes.size() < screening.settings().count("summed-columns")
                    && (positive || List.of("", unit).contains(guidance.unit(axis.term())))
                    && screening.allows(more)
                    && guidance.computes(
                            positive
                                    ? Term.Apply.of(Op.LOG, new Term.Apply(Op.MULTIPLY, terms))
                                    : new Term.Apply(Op.ADD, terms))) {
                double[] numbers = screening.study().variables().numbers(axis.term());
                int missing = 0;
                boolean signed = false;
                for (double number : numbers) {
                    missing += Math.abs(number) < NumberColumn.BEYOND ? 0 : 1;
                    signed |= number <= 0;
                }
                if (missing <= MOST_MISSING * numbers.length && !mostlyOneValue(axis) && !(positive && signed)) {
                    axes.add(axis);
                }
            }
        }
        return axes;
    }

    /** Such a column would enter a sum as a switch, which a condition says better. */
    private static boolean mostlyOneValue(Variable axis) {
        int[] rows = new int[axis.scale().size() + 1];
        for (short code : axis.codes()) {
            rows[code]++;
        }
        return Arrays.stream(rows).max().orElse(0) > MOST_ALIKE * axis.codes().length;
    }

    /** Whether it is a number of the first layer whose cuts are free. */
    private static boolean free(Screening screening, Variable axis) {
        return axis.scale().numeric()
                && axis.scale().size() >= FEWEST_VALUES
                && axis.columns().size() == 1
                && !screening.study().isTime(axis.term())
                && !(axis.term() instanceof Term.Rank)
                && axis.term().depth() == 0
                && screening.study().guidance().cuts(axis.term()) == null;
    }

    /** A sum has one unit: the first that two of the ranked axes share, or else the first of all. A later round ranks them anew. */
    private static String leadingUnit(List<Variable> ranked, Guidance guidance) {
        List<String> units = ranked.stream()
                .map(axis -> guidance.unit(axis.term()))
                .filter(unit -> !unit.isEmpty())
                .toList();
        Set<String> seen = new HashSet<>();
        return units.stream().filter(unit -> !seen.add(unit)).findFirst().orElse(units.isEmpty() ? "" : units.get(0));
    }

    /** In file order, at an even sample of these rows. */
    static Measurements of(Screening screening, List<Variable> some, boolean logged, int[] among, int most) {
        List<Variable> axes = some.stream()
                .sorted(Comparator.comparingInt(screening::position))
                .toList();
        int count = Math.min(most, among.length);
        int[] rows = IntStream.range(0, count)
                .map(i -> among[(int) ((long) i * among.length / count)])
                .toArray();
        int width = axes.size();
        double[][] columns = new double[width][rows.length];
        double[] means = new double[width];
        double[] spreads = new double[width];
        for (int j = 0; j < width; j++) {
            double[] own =
                    Vectors.select(screening.variables().numbers(axes.get(j).term()), rows);
            Arrays.setAll(
                    own, i -> Math.abs(own[i]) < NumberColumn.BEYOND ? logged ? Math.log(own[i]) : own[i] : Double.NaN);
            double mean = Arrays.stream(own).filter(Double::isFinite).average().orElse(0);
            double spread = Math.sqrt(Arrays.stream(own)
                    .filter(Double::isFinite)
                    .map(value -> (value - mean) * (value - mean))
                    .average()
                    .orElse(0));
            means[j] = mean;
            spreads[j] = spread > 1e-12 * Math.abs(mean) && Double.isFinite(spread) ? spread : 1;
            for (int i = 0; i < rows.length; i++) {
                columns[j][i] = Double.isFinite(own[i]) ? Math.rint((own[i] - mean) / spreads[j] * GRID) / GRID : 0;
            }
        }
        return new Measurements(axes, logged, rows, columns, means, spreads);
    }

    int width() {
        return axes.size();
    }

    /** What a formula over these axes costs to name: one column less if its units cancel, since few formulas do that. */
    double cost(Term formula, double plain, Guidance guidance) {
        return Math.max(1, plain - (guidance.unit(formula).equals("1") ? Math.log(width()) : 0));
    }

    List<Term> terms() {
        return axes.stream().map(Variable::term).toList();
    }

    /** The sum over rows of each row's weight times the products of its values. */
    double[][] moments(double[] weights) {
        int width = width();
        double[][] moments = new double[width][width];
        for (int a = 0; a < width; a++) {
            double[] weighted = Vectors.product(weights, columns[a]);
            for (int b = 0; b <= a; b++) {
                moments[a][b] = Vectors.dot(weighted, columns[b]);
                moments[b][a] = moments[a][b];
            }
        }
        return moments;
    }

    /** For each axis, the sum over rows of each row's weight times its value. */
    double[] sums(double[] weights) {
        int width = width();
        double[] sums = new double[width];
        for (int j = 0; j < width; j++) {
            sums[j] = Vectors.dot(columns[j], weights);
        }
        return sums;
    }

    /** Each row's weighted sum. */
    double[] along(double[] weights) {
        double[] sums = new double[rows.length];
        int j = 0;
        // Four columns at a time, which spares three quarters of the stores.
        for (; j + 3 < weights.length; j += 4) {
            double[] a = columns[j];
            double[] b = columns[j + 1];
            double[] c = columns[j + 2];
            double[] d = columns[j + 3];
            double ofA = weights[j];
            double ofB = weights[j + 1];
            double ofC = weights[j + 2];
            double ofD = weights[j + 3];
            for (int row = 0; row < sums.length; row++) {
                sums[row] += (ofA * a[row] + ofB * b[row]) + (ofC * c[row] + ofD * d[row]);
            }
        }
        for (; j < weights.length; j++) {
            double[] a = columns[j];
            double ofA = weights[j];
            for (int row = 0; row < sums.length; row++) {
                sums[row] += ofA * a[row];
            }
        }
        return sums;
    }
}
