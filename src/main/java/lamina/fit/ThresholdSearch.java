package lamina.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lamina.fit.bins.QuantileCuts;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variables;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.RegionLocator;
import lamina.fit.sums.Vectors;
import lamina.model.AxisBins;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.table.Sorting;

/**
 * Moves a feature's thresholds from the edges of the screens' bins to the exact places where the evidence changes. Each
 * goes in turn, with the others held still.
 */
public final class ThresholdSearch {
    /** A threshold may move across this share of its scale's bins, either way. */
    private static final double REACH = 0.15;

    /** One member at one row, with the region that it has if the threshold is above its value, and if it is below. */
    private record Crossing(double value, int row, int sign, int under, int over) {}

    private final Variables variables;
    private final Evidence evidence;
    private final List<Member> members;

    /** In proportion to the usual curvature, which for a rare class is tiny. */
    private final double[] ridges;

    private List<Region> regions;
    private double cost;

    private ThresholdSearch(Feature feature, Fit fit) {
        variables = fit.variables();
        evidence = fit.evidence();
        ridges = Vectors.times(1.0 / evidence.rows(), evidence.totalCurvature());
        members = feature.members();
        regions = feature.regions();
    }

    /** The proposal with its thresholds moved, and paying for their further digits; nothing if none is worth moving. */
    public static Optional<Proposal> of(Proposal proposal, Fit fit, Guidance guidance) {
        ThresholdSearch search = new ThresholdSearch(proposal.feature(), fit);
        List<Term> axes = search.members.get(0).axes();
        for (int axis = 0;
                axis < axes.size()
                        && proposal.prior().independent()
                        && proposal.feature().curve() == null;
                axis++) {
            Scale scale = fit.variables().of(axes.get(axis)).scale();
            if (!scale.exact() && guidance.cuts(axes.get(axis)) == null) {
                for (double threshold : new AxisBins(search.regions, axis).cuts()) {
                    search.move(axis, threshold, scale);
                }
            }
        }
        return search.cost == 0
                ? Optional.empty()
                : Optional.of(new Proposal(
                        new Feature(search.regions, search.members),
                        proposal.prior(),
                        proposal.cost() + search.cost,
                        false));
    }

    private void move(int axis, double threshold, Scale scale) {
        double[] others = new AxisBins(regions, axis).cuts();
        int at = Arrays.binarySearch(others, threshold);
        int bins = 1 + (int) (REACH * scale.size());
        double low =
                Math.max(at == 0 ? -Double.MAX_VALUE : Math.nextUp(others[at - 1]), scale.cutBeside(threshold, -bins));
        double high = Math.min(
                at == others.length - 1 ? Double.MAX_VALUE : Math.nextDown(others[at + 1]),
                scale.cutBeside(threshold, bins));
        int width = 2 * evidence.outputs();
        double[] sums = new double[(regions.size() + 1) * width];
        List<Crossing> crossings = crossings(axis, threshold, low, high, sums);
        int present = (int) crossings.stream()
                .filter(crossing -> crossing.value <= threshold)
                .count();
        double[] gains = new double[crossings.size() + 1];
        for (int passed = 0; passed < crossings.size(); passed++) {
            Crossing crossing = crossings.get(passed);
            double before = gain(sums, crossing.over) + gain(sums, crossing.under);
            add(sums, crossing.over, crossing.row, crossing.sign, -1);
            add(sums, crossing.under, crossing.row, crossing.sign, 1);
            gains[passed + 1] = gains[passed] + gain(sums, crossing.over) + gain(sums, crossing.under) - before;
        }
        int best = present;
        // The parabola understates what a clean boundary gains, so half the cost will do. The bid pays all of it.
        double most = gains[present];
        for (int passed = 1; passed < crossings.size(); passed++) {
            double net = gains[passed] <= most ? most : gains[passed] - cost(passed - present) / 2;
            if (net > most && crossings.get(passed - 1).value < crossings.get(passed).value) {
                most = net;
                best = passed;
            }
        }
        if (best != present) {
            regions = moved(
                    axis, threshold, QuantileCuts.between(crossings.get(best - 1).value, crossings.get(best).value));
            cost += cost(best - present);
        }
    }

    /** Of naming a move past so many rows, in nats. */
    private static double cost(int rows) {
        return 1 + Math.log(1 + Math.abs(rows));
    }

    /** The members that a move between two bounds could take across, by value. Adds up the evidence as it is at the lower bound. */
    private List<Crossing> crossings(int axis, double threshold, double low, double high, double[] sums) {
        RegionLocator lowered = new RegionLocator(moved(axis, threshold, low), variables);
        RegionLocator raised = new RegionLocator(moved(axis, threshold, high), variables);
        int[] over = new int[variables.rows()];
        int[] under = new int[over.length];
        List<Crossing> crossings = new ArrayList<>();
        for (Member member : members) {
            lowered.of(member).regions(0, over.length, over);
            raised.of(member).regions(0, over.length, under);
            double[] values = variables.numbers(member.axes().get(axis));
            for (int row = 0; row < over.length; row++) {
                add(sums, over[row], row, member.sign(), 1);
                if (over[row] != under[row]) {
                    crossings.add(new Crossing(values[row], row, member.sign(), under[row], over[row]));
                }
            }
        }
        return Arrays.stream(Sorting.order(
                        crossings.stream().mapToDouble(Crossing::value).toArray()))
                .mapToObj(crossings::get)
                .toList();
    }

    private void add(double[] sums, int region, int row, int sign, int times) {
        int outputs = evidence.outputs();
        for (int k = 0; k < outputs; k++) {
            sums[2 * region * outputs + k] += times * sign * evidence.gradient()[row * outputs + k];
            sums[(2 * region + 1) * outputs + k] += times * evidence.curvature()[row * outputs + k];
        }
    }

    private double gain(double[] sums, int region) {
        int outputs = evidence.outputs();
        double gain = 0;
        for (int k = 0, at = 2 * region * outputs; k < outputs; k++, at++) {
            gain += sums[at] * sums[at] / (sums[at + outputs] + ridges[k]);
        }
        return gain / 2;
    }

    private List<Region> moved(int axis, double from, double to) {
        return regions.stream()
                .map(region -> region.withThreshold(axis, from, to))
                .toList();
    }
}
