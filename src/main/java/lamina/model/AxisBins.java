package lamina.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import lamina.table.Sorting;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** One axis of some regions, cut into bins: the values that no region can tell apart share one. */
public final class AxisBins {
    private final int axis;
    private final Map<Integer, List<Condition>> conditions = new LinkedHashMap<>();
    private final Map<String, List<Integer>> naming = new HashMap<>();
    private final BitSet untested = new BitSet();
    private final Map<BitSet, Integer> bins = new LinkedHashMap<>();
    private final double[] cuts;
    private final int[] binOfPlace;

    public AxisBins(List<Region> regions, int axis) {
        this.axis = axis;
        Set<Double> bounds = new TreeSet<>();
        List<Integer> alone = List.of(axis);
        for (int region = 0; region < regions.size(); region++) {
            for (Condition condition : regions.get(region).conditions()) {
                if (condition.axes().equals(alone)) {
                    conditions
                            .computeIfAbsent(region, unused -> new ArrayList<>())
                            .add(condition);
                    note(region, condition, bounds);
                }
            }
            untested.set(region, !conditions.containsKey(region));
        }
        cuts = ArrayUtils.toPrimitive(bounds.toArray(new Double[0]));
        binOfPlace = new int[2 * cuts.length + 2];
        Arrays.fill(binOfPlace, -1);
    }

    /** Adding zero turns -0.0 into 0.0. */
    private void note(int region, Condition condition, Set<Double> bounds) {
        if (condition instanceof Condition.Between between) {
            for (Double bound : new Double[] {between.above(), between.atMost()}) {
                if (bound != null) {
                    bounds.add(bound + 0.0);
                }
            }
        } else if (condition instanceof Condition.Exactly exactly) {
            bounds.add(exactly.value() + 0.0);
        } else if (condition instanceof Condition.Among among) {
            among.values().forEach(text -> naming.computeIfAbsent(text, unused -> new ArrayList<>())
                    .add(region));
        }
    }

    /** Whether any region tests this axis by itself. */
    public boolean tested() {
        return !conditions.isEmpty();
    }

    /** The numbers that the regions name, in rising order. */
    public double[] cuts() {
        return cuts;
    }

    /** Where a number lies among some cuts: 0 if it is missing, then below the first cut, at it, above it, at the next... */
    public static int place(double[] cuts, double number) {
        if (Double.isNaN(number)) {
            return 0;
        }
        int below = Sorting.below(cuts, number);
        return 2 * below + (below < cuts.length && cuts[below] == number ? 2 : 1);
    }

    /** The bin of each {@link #place} among the {@link #cuts}. */
    public int[] numberTable() {
        List<Double> samples = new ArrayList<>(List.of(Double.NEGATIVE_INFINITY));
        Arrays.stream(cuts).forEach(cut -> samples.addAll(List.of(cut, Math.nextUp(cut))));
        return table(samples);
    }

    /** The bin of a missing value, and then of each of these. */
    int[] table(List<?> values) {
        return IntStream.concat(IntStream.of(bin(null)), values.stream().mapToInt(this::bin))
                .toArray();
    }

    /** The bin of a number, a text or a missing value. */
    public int bin(@Nullable Object value) {
        if (!(value instanceof Double number)) {
            return tried(value);
        }
        int place = place(cuts, number);
        if (binOfPlace[place] < 0) {
            binOfPlace[place] = tried(number);
        }
        return binOfPlace[place];
    }

    private int tried(@Nullable Object value) {
        @Nullable Object[] point = new Object[axis + 1];
        point[axis] = value;
        BitSet allowed = (BitSet) untested.clone();
        // A text can pass only the regions that name it, which matters where there are thousands.
        for (int region : value instanceof String text ? naming.getOrDefault(text, List.of()) : conditions.keySet()) {
            boolean holds = true;
            for (Condition condition : conditions.getOrDefault(region, List.of())) {
                holds &= condition.holds(point);
            }
            allowed.set(region, holds);
        }
        return bins.computeIfAbsent(allowed, unused -> bins.size());
    }

    /** For each bin that has been asked for, the regions that it allows. */
    List<BitSet> allowed() {
        return List.copyOf(bins.keySet());
    }
}
