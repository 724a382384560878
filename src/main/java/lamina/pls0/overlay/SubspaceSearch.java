package lamina.pls0.overlay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lamina.fit.Screening;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.model.Condition;
import lamina.pls0.UtilityDescriptor;
import lamina.table.Bits;
import org.jspecify.annotations.Nullable;

/** Finds the subspaces where one region, laid on other axes of the same kinds, meets the strongest evidence. */
final class SubspaceSearch {
    private static final int MOST_KEPT = 160;

    /** A subspace, its rows in the region, and their sums of slope and bend. */
    record Place(List<Variable> axes, long[] rows, double slope, double bend) {
        double strength() {
            return slope * slope / (bend + 1);
        }
    }

    private final Screening screening;
    private final UtilityDescriptor descriptor;
    private final double[] slopes;
    private final double[] bends;
    private final Map<List<Object>, long[]> tests = new HashMap<>();

    /** Slopes and bends are per row, along one direction of the outputs. The descriptor has one region. */
    SubspaceSearch(Screening screening, UtilityDescriptor descriptor, double[] slopes, double[] bends) {
        this.screening = screening;
        this.descriptor = descriptor;
        this.slopes = slopes;
        this.bends = bends;
    }

    /** How many different subspaces there are to choose from. */
    static double count(Screening screening, UtilityDescriptor descriptor) {
        double count = 1;
        for (int axis = 0; axis < descriptor.arity(); axis++) {
            Scale scale = descriptor.scales().get(axis);
            count *= screening.kind(scale).size()
                    - Collections.frequency(descriptor.scales().subList(0, axis), scale);
        }
        return count / descriptor.symmetries().size();
    }

    /** The strongest subspaces. Axis by axis, it goes on from as many of the best partial ones as the work allows. */
    List<Place> strongest(double work) {
        List<List<Integer>> symmetries = descriptor.symmetries();
        List<Place> beam = List.of(new Place(List.of(), Bits.where(screening.rows(), row -> true), 0, 0));
        for (int axis = 0; axis < descriptor.arity(); axis++) {
            int length = axis + 1;
            List<List<Integer>> orders = symmetries.stream()
                    .map(order -> order.subList(0, length))
                    .filter(order -> Collections.max(order) < length)
                    .distinct()
                    .toList();
            Set<List<Variable>> seen = new HashSet<>();
            List<Place> longer = new ArrayList<>();
            double spent = 0;
            for (int at = 0; at < beam.size() && spent < work; at++) {
                for (Variable next : screening.kind(descriptor.scales().get(axis))) {
                    List<Variable> axes = new ArrayList<>(beam.get(at).axes);
                    axes.add(next);
                    if (!beam.get(at).axes.contains(next)
                            && seen.add(canonical(axes, orders))
                            && screening.allows(axes)) {
                        long[] rows = narrowed(beam.get(at).rows, axes);
                        longer.add(new Place(
                                canonical(axes, orders),
                                rows,
                                Bits.sum(rows, rows, slopes),
                                Bits.sum(rows, rows, bends)));
                        spent += 300 + 3 * rows.length + 2 * Bits.count(rows);
                    }
                }
            }
            longer.sort(Comparator.comparingDouble(place -> -place.strength()));
            beam = longer;
        }
        return beam.subList(0, Math.min(beam.size(), MOST_KEPT));
    }

    /** Of the orders that mean the same, the one nearest to the file's. */
    private List<Variable> canonical(List<Variable> axes, List<List<Integer>> orders) {
        List<Integer> best = orders.get(0);
        for (List<Integer> order : orders) {
            int at = 0;
            while (at < axes.size() - 1 && order.get(at).equals(best.get(at))) {
                at++;
            }
            best = screening.position(axes.get(order.get(at))) < screening.position(axes.get(best.get(at)))
                    ? order
                    : best;
        }
        List<Variable> ordered = new ArrayList<>(axes.size());
        best.forEach(axis -> ordered.add(axes.get(axis)));
        return ordered;
    }

    /** Applies the conditions that the last of the axes completes. */
    private long[] narrowed(long[] rows, List<Variable> axes) {
        long[] inside = rows;
        int last = axes.size() - 1;
        for (Condition condition : descriptor.regions().get(0).conditions()) {
            List<Integer> read = condition.axes();
            if (Collections.max(read) == last) {
                Variable left = axes.get(read.get(0));
                Variable right = axes.get(read.get(read.size() - 1));
                inside = Bits.and(
                        inside,
                        tests.computeIfAbsent(
                                List.of(condition, left, right), unused -> where(condition, left, right)));
            }
        }
        return inside;
    }

    private long[] where(Condition condition, Variable left, Variable right) {
        List<Integer> read = condition.axes();
        @Nullable Object[] point = new Object[descriptor.arity()];
        if (read.size() == 1) {
            return left.rows(condition);
        }
        return Bits.where(screening.rows(), row -> {
            point[read.get(0)] = left.scale().point(left.codes()[row]);
            point[read.get(1)] = right.scale().point(right.codes()[row]);
            return condition.holds(point);
        });
    }
}
