package lamina.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.QuantileCuts;
import lamina.fit.bins.Variables;
import lamina.fit.sums.BandMatrix;
import lamina.model.Condition;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.window.LetterWindow;
import lamina.table.NumberColumn;

/** Makes curves over one term: knots that share its rows evenly, with neighbours expected to be alike. */
public final class Curves {
    private static final int FEWEST_KNOTS = 8;

    private Curves() {}

    /** A curve with about this many knots. The term must have two different values. */
    public static Proposal smooth(Term term, Variables variables, int knots, double cost, boolean weak) {
        double[] all = knots(variables.numbers(term), Math.max(FEWEST_KNOTS, knots));
        return through(term, variables, all, IntStream.range(0, all.length).toArray(), cost, weak);
    }

    /** A straight line. */
    public static Proposal line(Term term, Variables variables, double cost) {
        double[] all = knots(variables.numbers(term), FEWEST_KNOTS);
        return through(term, variables, all, new int[] {0, all.length - 1}, cost, false);
    }

    /** The curve through some of the knots, by their indexes. */
    public static Proposal through(
            Term term, Variables variables, double[] knots, int[] kept, double cost, boolean weak) {
        boolean missing = variables.of(term).hasMissing();
        List<Region> regions = Stream.concat(
                        Stream.of(Region.of(new Condition.Among(0, List.of(), true)))
                                .filter(region -> missing),
                        Stream.of(Region.of(Curve.ANY_NUMBER)))
                .toList();
        Curve curve = new Curve(
                readable(term, Arrays.stream(kept).mapToObj(knot -> knots[knot]).toList()), false, false);
        return new Proposal(
                new Feature(regions, List.of(Member.of(term)), curve), walk(regions.size() - 1, kept), cost, weak);
    }

    /** A share of letters is a fraction, whose frequent values would otherwise be knots of sixteen digits. */
    private static List<Double> readable(Term term, List<Double> knots) {
        if (LetterWindow.in(term) == null) {
            return knots;
        }
        List<Double> rounded = knots.stream()
                .map(knot -> Math.rint(knot * 10_000) / 10_000)
                .distinct()
                .toList();
        return rounded.size() == knots.size() ? rounded : knots;
    }

    /** A random walk from knot to knot, seen at those that are kept, after some cells that are unrelated to it. */
    public static Prior walk(int unrelated, int[] kept) {
        BandMatrix precision = new BandMatrix(unrelated + kept.length, 1);
        int steps = kept[kept.length - 1] - kept[0];
        for (int cell = 0; cell < precision.size(); cell++) {
            precision.add(
                    cell, cell, cell < unrelated ? 1 : 1.0 / kept.length / (kept.length == 2 ? WholeTables.WALK : 1));
            if (cell > unrelated) {
                double tie = steps / WholeTables.WALK / (kept[cell - unrelated] - kept[cell - unrelated - 1]);
                precision.add(cell, cell, tie);
                precision.add(cell - 1, cell - 1, tie);
                precision.add(cell, cell - 1, -tie);
            }
        }
        return new Prior(precision);
    }

    /** Every value if there are few; else the ends and some quantiles, as short decimals. A frequent value is a knot of its own. */
    public static double[] knots(double[] numbers, int count) {
        double[] sorted = QuantileCuts.sorted(numbers, Math.nextDown(NumberColumn.BEYOND));
        int distinct = QuantileCuts.distinct(sorted);
        if (distinct <= Math.max(count, 1)) {
            return distinct > 1
                    ? Arrays.stream(sorted)
                            .map(number -> number + 0.0)
                            .distinct()
                            .toArray()
                    : new double[] {-1, 1};
        }
        double[] cuts = QuantileCuts.of(sorted, count);
        double[] knots = new double[cuts.length + 1];
        for (int bin = 0, start = 0, end = 0; bin < knots.length; bin++, start = end) {
            while (end < sorted.length && (bin == cuts.length || sorted[end] <= cuts[bin])) {
                end++;
            }
            double low = sorted[start];
            double high = sorted[end - 1];
            double room = (high - low) / 8;
            knots[bin] = low == high
                    ? low + 0.0
                    : bin == 0
                            ? QuantileCuts.shortest(low - room, low)
                            : bin == cuts.length
                                    ? QuantileCuts.shortest(high, high + room)
                                    : QuantileCuts.shortest(
                                            Math.max(low, sorted[(start + end) / 2] - room),
                                            Math.min(high, sorted[(start + end) / 2] + room));
        }
        return knots;
    }
}
