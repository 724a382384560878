package lamina.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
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
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Moves a feature's thresholds from the edges of the screens' bins to the exact places where the evidence changes. Each
 * goes in turn, with the others held still.
 */
public final class ThresholdSearch {
    /** A threshold may move across this share of its scale's bins, either way. */
    private static final double REACH = 0.15;

    /** Where over twice as many rows are within reach, so many of them say where to look closely. */
    private static final int SAMPLE = 8000;

    /** It then looks at one part in so many, either way. */
    private static final int WINDOW = 20;

    /** One member at one row, with the region that it has if the threshold is above its value, and if it is below. In a sample it counts several times. */
    private record Crossing(double value, int row, int sign, int under, int over, double times) {}

    private final Variables variables;
    private final int outputs;
    private final double[] gradient;
    private final double[] curvature;
    private final int sample;
    private final List<Member> members;

    /** In proportion to the usual curvature, which for a rare class is tiny. */
    private final double[] ridges;

    private List<Region> regions;
    private double cost;

    private ThresholdSearch(Feature feature, Fit fit, int sample) {
        variables = fit.variables();
        Evidence evidence = fit.evidence();
        outputs = evidence.outputs();
        gradient = evidence.gradient();
        curvature = evidence.curvature();
        this.sample = sample;
        ridges = Vectors.times(1.0 / evidence.rows(), evidence.totalCurvature());
        members = feature.members();
        regions = feature.regions();
    }

    /** The proposal with its thresholds moved, and paying for their further digits; nothing if none is worth moving. */
    public static Optional<Proposal> of(Proposal proposal, Fit fit, Guidance guidance) {
        return of(proposal, fit, guidance, SAMPLE);
    }

    static Optional<Proposal> of(Proposal proposal, Fit fit, Guidance guidance, int sample) {
        ThresholdSearch search = new ThresholdSearch(proposal.feature(), fit, sample);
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
        int width = 2 * outputs;
        double[] sums = new double[(regions.size() + 1) * width];
        List<Crossing> crossings = crossings(axis, threshold, low, high, sums);
        double[] now = sums.clone();
        int present = passAll(crossings, threshold, now);
        double[] window = window(crossings, sums);
        int before = passAll(crossings, window[0], sums);
        List<Crossing> near = sorted(crossings.stream()
                .filter(crossing -> crossing.value > window[0] && crossing.value <= window[1])
                .toList());
        double[] gains = gains(near, sums);
        int best = -1;
        // The parabola understates what a clean boundary gains, so half the cost will do. The bid pays all of it.
        double most = gain(now);
        for (int passed = 1; passed < near.size(); passed++) {
            double net = gains[passed] <= most ? most : gains[passed] - cost(before + passed - present) / 2;
            if (net > most && near.get(passed - 1).value < near.get(passed).value) {
                most = net;
                best = passed;
            }
        }
        if (best > 0) {
            regions = moved(axis, threshold, QuantileCuts.between(near.get(best - 1).value, near.get(best).value));
            cost += cost(before + best - present);
        }
    }

    /** The values between which the best place lies: all of them, or of very many those that a sample points to. */
    private double[] window(List<Crossing> crossings, double[] sums) {
        if (crossings.size() / sample < 2) {
            return new double[] {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY};
        }
        // Rows that the features already explain say little, and a rare class says much.
        double usual = crossings.stream().mapToDouble(this::weight).sum() / sample;
        List<Crossing> some = new ArrayList<>();
        double owed = 0;
        for (Crossing crossing : crossings) {
            double chance = Math.min(1, weight(crossing) / usual);
            owed += chance;
            if (owed >= 1) {
                owed--;
                some.add(new Crossing(
                        crossing.value, crossing.row, crossing.sign, crossing.under, crossing.over, 1 / chance));
            }
        }
        some = sorted(some);
        double[] gains = gains(some, sums.clone());
        int best = ArrayUtils.indexOf(gains, NumberUtils.max(gains));
        int reach = 2 + some.size() / WINDOW;
        return new double[] {
            best - reach < 0 ? Double.NEGATIVE_INFINITY : some.get(best - reach).value,
            best + reach >= some.size() ? Double.POSITIVE_INFINITY : some.get(best + reach).value
        };
    }

    private double weight(Crossing crossing) {
        double weight = Double.MIN_NORMAL;
        for (int k = 0, at = crossing.row * outputs; k < outputs; k++, at++) {
            weight += Math.abs(gradient[at]);
        }
        return weight;
    }

    private static List<Crossing> sorted(List<Crossing> crossings) {
        return Arrays.stream(Sorting.order(
                        crossings.stream().mapToDouble(Crossing::value).toArray()))
                .mapToObj(crossings::get)
                .toList();
    }

    /** Takes those up to a value across, and counts them. */
    private int passAll(List<Crossing> crossings, double upTo, double[] sums) {
        int passed = 0;
        for (Crossing crossing : crossings) {
            if (crossing.value <= upTo) {
                pass(crossing, sums);
                passed++;
            }
        }
        return passed;
    }

    private void pass(Crossing crossing, double[] sums) {
        add(sums, crossing.over, crossing.row, crossing.sign, -crossing.times);
        add(sums, crossing.under, crossing.row, crossing.sign, crossing.times);
    }

    /** Takes them across in order, and gives the gain before the first and after each. */
    private double[] gains(List<Crossing> crossings, double[] sums) {
        double[] gains = new double[crossings.size() + 1];
        gains[0] = gain(sums);
        for (int passed = 0; passed < crossings.size(); passed++) {
            Crossing crossing = crossings.get(passed);
            double before = gain(sums, crossing.over) + gain(sums, crossing.under);
            pass(crossing, sums);
            gains[passed + 1] = gains[passed] + gain(sums, crossing.over) + gain(sums, crossing.under) - before;
        }
        return gains;
    }

    private double gain(double[] sums) {
        return IntStream.rangeClosed(0, regions.size())
                .mapToDouble(region -> gain(sums, region))
                .sum();
    }

    /** Of naming a move past so many rows, in nats. */
    private static double cost(int rows) {
        return 1 + Math.log(1 + Math.abs(rows));
    }

    /** The members that a move between two bounds could take across. Adds up the evidence as it is at the lower bound. */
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
                    crossings.add(new Crossing(values[row], row, member.sign(), under[row], over[row], 1));
                }
            }
        }
        return crossings;
    }

    private void add(double[] sums, int region, int row, int sign, double times) {
        for (int k = 0; k < outputs; k++) {
            sums[2 * region * outputs + k] += times * sign * gradient[row * outputs + k];
            sums[(2 * region + 1) * outputs + k] += times * curvature[row * outputs + k];
        }
    }

    private double gain(double[] sums, int region) {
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
