package lamina.mrp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.Equation;

/** The columns of whole numbers among which dependencies are sought: an axis itself, or whether it has a certain value. */
final class Summands {
    /** Sums of larger numbers could overflow. */
    private static final int LARGEST = 1 << 20;

    /** A row with a blank is solved as if it had 0 there, and so is one more wrong row. The solving bears only a few. */
    private static final double MOST_BLANKS = 0.05;

    /**
     * One axis and its columns.
     *
     * @param tests none for a number; else one for each column, and perhaps a last one that the others imply
     */
    private record Source(Variable axis, List<Literal> tests, int first, int columns) {}

    private final Contrast contrast;
    private final List<Source> sources = new ArrayList<>();
    private final List<int[]> columns = new ArrayList<>();
    private boolean ambiguous;

    /**
     * The most promising axes, up to so many columns.
     *
     * @param numbers whether an axis of whole numbers is one column, and not one for each value
     */
    Summands(Contrast contrast, boolean numbers, int most) {
        this.contrast = contrast;
        for (Variable axis : contrast.ranked()) {
            if (columns.size() >= most) {
                break;
            } else if (contrast.screening().allows(List.of(axis))) {
                add(axis, numbers);
            }
        }
    }

    private void add(Variable axis, boolean numbers) {
        ContrastSample sample = contrast.sample();
        Scale scale = axis.scale();
        int[] codes = new int[sample.size()];
        int[] rows = new int[scale.size() + 1];
        for (int place = 0; place < codes.length; place++) {
            codes[place] = axis.codes()[sample.row(place)];
            rows[codes[place]]++;
        }
        List<Literal> tests = values(scale, rows);
        int first = columns.size();
        if (numbers && scale.numeric() && scale.size() > 2 && addNumbers(axis)) {
            ambiguous |= !tests.isEmpty();
            sources.add(new Source(axis, List.of(), first, 1));
            return;
        }
        tests = tests.isEmpty() ? evenest(scale, rows) : tests;
        for (Literal test : tests.size() > 1 ? tests.subList(0, tests.size() - 1) : tests) {
            int[] column = new int[codes.length];
            for (int place = 0; place < codes.length; place++) {
                column[place] = test.holds(codes[place]) ? 1 : 0;
            }
            columns.add(column);
        }
        if (!tests.isEmpty()) {
            sources.add(new Source(axis, tests, first, columns.size() - first));
        }
    }

    private boolean addNumbers(Variable axis) {
        double[] numbers = contrast.screening().variables().numbers(axis.term());
        int[] column = new int[contrast.sample().size()];
        int blanks = 0;
        for (int place = 0; place < column.length; place++) {
            double number = numbers[contrast.sample().row(place)];
            column[place] = (int) number;
            if (Double.isNaN(number)) {
                blanks++;
            } else if (column[place] != number || Math.abs(number) > LARGEST) {
                return false;
            }
        }
        return blanks <= MOST_BLANKS * column.length && columns.add(column);
    }

    /** A test for each value, the commonest last; none if the values are too many for each to have enough rows. */
    private List<Literal> values(Scale scale, int[] rows) {
        if (scale.exact() && scale.size() == 2 && !scale.hasMissing()) {
            return List.of(scale.literals().get(1));
        } else if (!scale.exact()
                || scale.size() * scale.size() > contrast.sample().size()) {
            return List.of();
        }
        List<Literal> tests = new ArrayList<>();
        for (Literal test : scale.literals()) {
            if (!test.negated() && test.last() - test.first() == (test.orMissing() ? -1 : 0)) {
                tests.add(test);
            }
        }
        tests.sort(Comparator.comparingInt(test -> rows[test.orMissing() ? scale.size() : test.first()]));
        return tests.size() > 1 && tests.size() >= scale.size() ? tests : List.of();
    }

    /** The test that parts the rows most evenly, since one that shows nothing alone may show in a sum. */
    private List<Literal> evenest(Scale scale, int[] rows) {
        int[] below = new int[rows.length];
        for (int code = 0; code < scale.size(); code++) {
            below[code + 1] = below[code] + rows[code];
        }
        int size = contrast.sample().size();
        List<Literal> plain = scale.literals().stream()
                .filter(test -> !test.negated() && !test.orMissing())
                .toList();
        return plain.isEmpty()
                ? plain
                : List.of(Collections.min(
                        plain,
                        Comparator.comparingInt(
                                test -> Math.abs(2 * (below[test.last() + 1] - below[test.first()]) - size))));
    }

    /** Whether some axis that is taken as a number could also be taken value by value. */
    boolean ambiguous() {
        return ambiguous;
    }

    /** Each column's value at each place of the sample. */
    int[][] values() {
        return columns.toArray(int[][]::new);
    }

    /** The summands that these weights name. One value of each axis needs no weight, and it is the one that leaves fewest. */
    List<Equation.Summand> named(int[] weights, int modulus) {
        List<Equation.Summand> summands = new ArrayList<>();
        for (Source source : sources) {
            int[] own = new int[Math.max(1, source.tests().size())];
            System.arraycopy(weights, source.first(), own, 0, source.columns());
            int shift = own.length > 2 ? commonest(own) : 0;
            for (int i = 0; i < own.length; i++) {
                int weight = Math.floorMod(own[i] - shift, modulus);
                if (weight != 0) {
                    summands.add(new Equation.Summand(
                            source.axis(),
                            source.tests().isEmpty() ? null : source.tests().get(i),
                            weight));
                }
            }
        }
        return summands;
    }

    private static int commonest(int[] weights) {
        int best = 0;
        int most = 0;
        for (int weight : weights) {
            int count = 0;
            for (int other : weights) {
                count += other == weight ? 1 : 0;
            }
            if (count >= most) {
                best = weight;
                most = count;
            }
        }
        return best;
    }
}
