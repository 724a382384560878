package lamina.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One axis of a feature, cut into bins: the values that no region can tell apart share one. */
final class AxisBins {
    private final int axis;
    private final int regions;
    private final List<Integer> owners = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final Map<BitSet, Integer> bins = new LinkedHashMap<>();
    private final Map<List<String>, List<Integer>> textTables = new HashMap<>();
    private final List<Double> cuts;
    private List<Integer> numberTable = List.of();

    AxisBins(Feature feature, int axis) {
        this.axis = axis;
        regions = feature.regions().size();
        Set<Double> numbers = new TreeSet<>();
        for (int region = 0; region < regions; region++) {
            for (Condition condition : feature.regions().get(region).conditions()) {
                if (condition.axes().equals(List.of(axis))) {
                    owners.add(region);
                    conditions.add(condition);
                    // Adding zero turns -0.0 into 0.0.
                    bounds(condition).forEach(bound -> numbers.add(bound + 0.0));
                }
            }
        }
        cuts = List.copyOf(numbers);
    }

    private static Stream<Double> bounds(Condition condition) {
        if (condition instanceof Condition.Between between) {
            return Stream.concat(Stream.ofNullable(between.above()), Stream.ofNullable(between.atMost()));
        }
        return condition instanceof Condition.Exactly exactly ? Stream.of(exactly.value()) : Stream.empty();
    }

    /** Whether any region tests this axis by itself. */
    boolean tested() {
        return !conditions.isEmpty();
    }

    List<Double> cuts() {
        return cuts;
    }

    /** The table of a {@link Step.BinText} over these values. */
    List<Integer> textTable(List<String> values) {
        return textTables.computeIfAbsent(values, this::table);
    }

    /** The table of a {@link Step.BinNumber}. */
    List<Integer> numberTable() {
        if (numberTable.isEmpty()) {
            List<Double> samples = new ArrayList<>(List.of(Double.NEGATIVE_INFINITY));
            cuts.forEach(cut -> samples.addAll(List.of(cut, Math.nextUp(cut))));
            numberTable = table(samples);
        }
        return numberTable;
    }

    /** For each bin of the tables made so far, the regions that it allows. */
    List<BitSet> allowed() {
        return List.copyOf(bins.keySet());
    }

    private List<Integer> table(List<?> samples) {
        return Stream.concat(Stream.of(bin(null)), samples.stream().map(this::bin))
                .toList();
    }

    private int bin(@Nullable Object value) {
        @Nullable Object[] point = new Object[axis + 1];
        point[axis] = value;
        BitSet allowed = new BitSet(regions);
        allowed.set(0, regions);
        for (int at = 0; at < conditions.size(); at++) {
            if (!conditions.get(at).holds(point)) {
                allowed.clear(owners.get(at));
            }
        }
        return bins.computeIfAbsent(allowed, unused -> bins.size());
    }
}
