package lamina.regions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.fit.sums.Workers;
import lamina.model.Feature;
import lamina.model.Region;
import lamina.pls0.Superposition;
import org.jspecify.annotations.Nullable;

/**
 * A small region set, grown by the best split again and again on some rows and axes. Its splits are not priced: only
 * held-out rows can say whether a series of them is worth having.
 */
final class TreeGrower {
    /** Up to this many texts are divided into any two sets; of more, one is set against the rest. */
    private static final int FEW_TEXTS = 12;

    /** A boundary across an axis, with the codes on its first side. */
    private record Cut(Variable axis, int[] codes, boolean withMissing, double gain) {}

    /** A region, with the rows that it grows on and the best cut that was found in them. */
    private record Leaf(
            Map<Variable, Extent> sides,
            int[] rows,
            @Nullable Cut cut) {
        double gain() {
            return cut == null ? 0 : cut.gain;
        }
    }

    private final Evidence evidence;
    private final int outputs;
    private final double ridge;
    private final Predicate<List<Variable>> allowed;
    private final List<Variable> used = new ArrayList<>();
    private final List<Leaf> leaves = new ArrayList<>();
    private List<Variable> axes;

    /** @param allowed whether one feature may read these axes together */
    TreeGrower(Evidence evidence, double ridge, List<Variable> axes, Predicate<List<Variable>> allowed) {
        this.evidence = evidence;
        this.outputs = evidence.outputs();
        this.ridge = ridge;
        this.axes = axes;
        this.allowed = allowed;
    }

    /** The feature, with its axes in the given order; empty if no cut gains anything. */
    Optional<Feature> grown(int[] rows, int regions, Comparator<Variable> order) {
        leaves.add(leaf(Map.of(), rows));
        while (leaves.size() < regions) {
            Leaf best = Collections.max(leaves, Comparator.comparingDouble(Leaf::gain));
            if (best.cut == null) {
                break;
            }
            int at = leaves.indexOf(best);
            leaves.remove(at);
            leaves.addAll(
                    at, axes.contains(best.cut.axis) ? halves(best, best.cut) : List.of(leaf(best.sides, best.rows)));
        }
        used.sort(order);
        return used.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Feature(leaves.stream().map(this::region).toList(), List.of(Superposition.member(used))));
    }

    private Region region(Leaf leaf) {
        return new Region(IntStream.range(0, used.size())
                .filter(axis -> leaf.sides.containsKey(used.get(axis)))
                .mapToObj(axis ->
                        Objects.requireNonNull(leaf.sides.get(used.get(axis))).on(axis))
                .toList());
    }

    private List<Leaf> halves(Leaf whole, Cut cut) {
        if (!used.contains(cut.axis)) {
            used.add(cut.axis);
            axes = axes.stream()
                    .filter(axis -> used.contains(axis)
                            || allowed.test(Stream.concat(used.stream(), Stream.of(axis))
                                    .toList()))
                    .toList();
        }
        Scale scale = cut.axis.scale();
        boolean[] first = new boolean[scale.size() + 1];
        Arrays.stream(cut.codes).forEach(code -> first[code] = true);
        first[scale.size()] = cut.withMissing;
        List<Extent> extents = whole.sides
                .getOrDefault(cut.axis, Extent.all(scale))
                .cut(scale, Arrays.stream(cut.codes).boxed().toList(), cut.withMissing);
        short[] codes = cut.axis.codes();
        int[][] rows = new int[2][whole.rows.length];
        int[] sizes = new int[2];
        for (int row : whole.rows) {
            int half = first[codes[row]] ? 0 : 1;
            rows[half][sizes[half]++] = row;
        }
        return Workers.map(List.of(0, 1), half -> {
            Map<Variable, Extent> sides = new HashMap<>(whole.sides);
            sides.put(cut.axis, extents.get(half));
            return leaf(sides, Arrays.copyOf(rows[half], sizes[half]));
        });
    }

    private Leaf leaf(Map<Variable, Extent> sides, int[] rows) {
        Cut best = null;
        for (Variable axis : axes) {
            Cut cut = along(axis, rows);
            best = cut != null && (best == null || cut.gain > best.gain + 1e-9) ? cut : best;
        }
        return new Leaf(sides, rows, best);
    }

    private @Nullable Cut along(Variable axis, int[] rows) {
        Scale scale = axis.scale();
        int width = 2 * outputs;
        double[] sums = evidence.tally(axis.codes(), rows, rows.length, new double[(scale.size() + 1) * width]);
        double[] all = Vectors.totals(sums, width);
        int[] order = order(scale, sums, all);
        boolean single = !scale.numeric() && order.length > FEW_TEXTS;
        int missing = scale.size() * width;
        boolean anyMissing = sums[missing + outputs] > 0;
        double unsplit = fit(all, 0, all);
        double[] first = new double[width];
        double[] joined = new double[width];
        double most = 1e-9;
        int bestLast = -1;
        boolean bestRoute = false;
        for (int last = 0; last < order.length - (single || (anyMissing && !scale.numeric()) ? 0 : 1); last++) {
            for (int i = 0; i < width; i++) {
                first[i] = (single ? 0 : first[i]) + sums[order[last] * width + i];
                joined[i] = first[i] + sums[missing + i];
            }
            for (int route = 0; route < (anyMissing ? 2 : 1); route++) {
                double[] part = route == 0 ? first : joined;
                double gain = fit(part, 0, part) + fit(all, -1, part) - unsplit;
                if (gain > most + 1e-9) {
                    most = gain;
                    bestLast = last;
                    // Where no value is missing, one that is goes with the larger side.
                    bestRoute = anyMissing ? route == 1 : 2 * first[outputs] >= all[outputs];
                }
            }
        }
        return bestLast < 0
                ? null
                : new Cut(axis, Arrays.copyOfRange(order, single ? bestLast : 0, bestLast + 1), bestRoute, most);
    }

    /** The codes that the rows have. A few texts are ranked by their utility for the output that tells them apart most. */
    private int[] order(Scale scale, double[] sums, double[] all) {
        int width = 2 * outputs;
        int[] present = new int[scale.size()];
        int count = 0;
        for (int code = 0; code < scale.size(); code++) {
            present[count] = code;
            count += sums[code * width + outputs] > 0 ? 1 : 0;
        }
        present = Arrays.copyOf(present, count);
        if (scale.numeric() || count < 3 || count > FEW_TEXTS) {
            return present;
        }
        int telling = 0;
        double most = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < outputs; k++) {
            double gain = -all[k] * all[k] / (all[outputs + k] + ridge);
            for (int code : present) {
                gain += sums[code * width + k] * sums[code * width + k] / (sums[code * width + outputs + k] + ridge);
            }
            telling = gain > most ? k : telling;
            most = Math.max(most, gain);
        }
        int output = telling;
        return Arrays.stream(present)
                .boxed()
                .sorted(Comparator.comparingDouble(
                        code -> sums[code * width + output] / (sums[code * width + outputs + output] + ridge)))
                .mapToInt(code -> code)
                .toArray();
    }

    /** Twice the likelihood that a region with the sums {@code a + scale * b} gains by utilities of its own. */
    private double fit(double[] a, double scale, double[] b) {
        double fit = 0;
        for (int k = 0; k < outputs; k++) {
            double slope = a[k] + scale * b[k];
            fit += slope * slope / (a[outputs + k] + scale * b[outputs + k] + ridge);
        }
        return fit;
    }
}
