package lamina.simplify;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.sums.RegionLocator;
import lamina.fit.sums.Vectors;
import lamina.model.AxisBins;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.wording.Wording;
import lamina.select.Accepted;
import lamina.select.Evaluation;

/** Rounds a table's thresholds: to the shortest decimal that parts the same rows, or only rows whose side hardly matters. */
public final class ShortThresholds {
    private static final int MOST_DIGITS = 16;
    private static final int LISTED = 4;
    private static final MathContext KNOT_DIGITS = new MathContext(12);

    /** A threshold may move freely within this share of a gap from its middle. */
    private static final double MIDDLE = 0.125;

    private static final double ROUNDING = 1e-6;

    /** The nearest row on one side of a threshold, and what passing it would cost. */
    private record Edge(double value, double cost) {}

    private final Block block;
    private final Fit fit;
    private final int digits;
    private final double price;
    private final Map<Term, double[]> values = new HashMap<>();
    private final List<String> changes = new ArrayList<>();
    private List<Region> regions;

    private ShortThresholds(Block block, Fit fit, int digits, double price) {
        this.block = block;
        this.fit = fit;
        this.digits = digits;
        this.price = price;
        regions = block.proposal().feature().regions();
    }

    /**
     * Nothing if no threshold can be shorter.
     *
     * @param digits a threshold with no more than these is short enough
     * @param price the nats that moving one threshold across some rows may cost; with 0, no row changes its region
     */
    public static List<Simpler> of(Accepted feature, Evaluation evaluation, double digits, double price) {
        return Simpler.block(feature, evaluation)
                .flatMap(block ->
                        new ShortThresholds(block, evaluation.fit(), (int) digits, price).rounded(feature, evaluation))
                .stream()
                .toList();
    }

    private Optional<Simpler> rounded(Accepted accepted, Evaluation evaluation) {
        Proposal old = block.proposal();
        List<Term> axes = old.feature().members().get(0).axes();
        for (int axis = 0; axis < axes.size() && old.feature().curve() == null; axis++) {
            if (evaluation.study().guidance().cuts(axes.get(axis)) == null) {
                for (double cut : new AxisBins(regions, axis).cuts()) {
                    shorten(axis, cut);
                }
            }
        }
        Curve curve = old.feature().curve();
        Feature feature = new Feature(
                regions,
                old.feature().members(),
                curve == null || Wording.logarithmic(old.feature()) ? curve : rounded(curve));
        return changes.isEmpty()
                ? Optional.empty()
                : Simpler.of(
                        accepted,
                        evaluation,
                        new Proposal(feature, old.prior(), old.cost(), old.weak()),
                        block.utilities(),
                        String.join(", ", changes.subList(0, Math.min(LISTED, changes.size())))
                                + (changes.size() > LISTED ? " and " + (changes.size() - LISTED) + " more" : ""));
    }

    /** A knot at a frequent value of a formula has all the digits of its arithmetic. */
    private Curve rounded(Curve curve) {
        List<Double> knots = curve.knots().stream()
                .map(knot -> BigDecimal.valueOf(knot).round(KNOT_DIGITS).doubleValue())
                .distinct()
                .toList();
        if (knots.size() < curve.knots().size() || knots.equals(curve.knots())) {
            return curve;
        }
        changes.add("knots to " + KNOT_DIGITS.getPrecision() + " digits");
        return new Curve(knots, curve.runsBelow(), curve.runsAbove());
    }

    private void shorten(int axis, double cut) {
        int length = BigDecimal.valueOf(cut).stripTrailingZeros().precision();
        if (length <= digits || moved(axis, cut, Math.nextUp(cut)).equals(regions)) {
            return;
        }
        double[] cuts = new AxisBins(regions, axis).cuts();
        int at = Arrays.binarySearch(cuts, cut);
        double low = at == 0 ? -Double.MAX_VALUE : Math.nextUp(cuts[at - 1]);
        double high = at == cuts.length - 1 ? Double.MAX_VALUE : Math.nextDown(cuts[at + 1]);
        List<Double> shorter = IntStream.range(digits, Math.min(length, MOST_DIGITS))
                .boxed()
                .flatMap(kept -> Stream.of(RoundingMode.FLOOR, RoundingMode.CEILING)
                        .map(way -> BigDecimal.valueOf(cut)
                                .round(new MathContext(kept, way))
                                .doubleValue())
                        .sorted(Comparator.comparingDouble(round -> Math.abs(round - cut))))
                .filter(round -> round >= low && round <= high)
                .toList();
        if (shorter.isEmpty()) {
            return;
        }
        double[] costs = costs(axis, cut, low, high, shorter);
        IntStream.range(0, costs.length)
                .filter(i -> costs[i] <= price)
                .findFirst()
                .ifPresent(i -> {
                    regions = moved(axis, cut, shorter.get(i));
                    changes.add(Wording.number(cut) + " as " + Wording.number(shorter.get(i)));
                });
    }

    /**
     * What moving a threshold to each of some places between two bounds would cost. New rows will fall in the gap around
     * it, so a move towards one edge of that costs as much as passing the row there.
     */
    private double[] costs(int axis, double cut, double low, double high, List<Double> places) {
        RegionLocator lowered = new RegionLocator(moved(axis, cut, low), fit.variables());
        RegionLocator raised = new RegionLocator(moved(axis, cut, high), fit.variables());
        int[] over = new int[fit.variables().rows()];
        int[] under = new int[over.length];
        double[] costs = new double[places.size()];
        double[] sorted = places.stream().mapToDouble(place -> place).sorted().toArray();
        Edge below = new Edge(Double.NEGATIVE_INFINITY, 0);
        Edge above = new Edge(Double.POSITIVE_INFINITY, 0);
        for (Member member : block.proposal().feature().members()) {
            double[] numbers = values.computeIfAbsent(member.axes().get(axis), fit.variables()::numbers);
            lowered.of(member).regions(0, over.length, over);
            raised.of(member).regions(0, under.length, under);
            for (int row = 0; row < over.length; row++) {
                double value = numbers[row];
                boolean edge = value <= cut ? value > below.value : value < above.value;
                boolean near = value > Math.min(cut, sorted[0]) && value <= Math.max(cut, sorted[sorted.length - 1]);
                if (over[row] != under[row] && (edge || near)) {
                    Edge own = new Edge(value, crossing(row, over[row], under[row]));
                    below = edge && value <= cut ? own : below;
                    above = edge && value > cut ? own : above;
                    for (int i = 0; i < costs.length; i++) {
                        costs[i] += (value <= cut) == (value <= places.get(i)) ? 0 : own.cost;
                    }
                }
            }
        }
        double middle = below.value / 2 + above.value / 2;
        double gap = above.value - below.value;
        double reach = Math.max(Math.abs(cut - middle) + gap * ROUNDING, gap * MIDDLE);
        for (int i = 0; i < costs.length && Double.isFinite(gap); i++) {
            double shift = places.get(i) - middle;
            costs[i] = Math.max(costs[i], Math.abs(shift) <= reach ? 0 : (shift < 0 ? below : above).cost);
        }
        return costs;
    }

    private double crossing(int row, int from, int to) {
        int outputs = fit.loss().outputs();
        double[] padded = Arrays.copyOf(block.utilities(), (regions.size() + 1) * outputs);
        double[] gaps = Vectors.plus(
                Vectors.select(padded, new int[] {from}, outputs), -1, Vectors.select(padded, new int[] {to}, outputs));
        double[] weights = Vectors.select(fit.evidence().curvature(), new int[] {row}, outputs);
        return Double.MIN_NORMAL + outputs * RegionPool.cost(gaps, weights, fit);
    }

    private List<Region> moved(int axis, double from, double to) {
        return regions.stream()
                .map(region -> region.withThreshold(axis, from, to))
                .toList();
    }
}
