package lamina.expert.constraint;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lamina.model.Condition;
import lamina.model.Region;
import org.jspecify.annotations.Nullable;

/** A member can pass from one region to another as an axis grows. The number of regions stands for "no region". */
record RegionStep(int from, int to) {
    private static final int MOST_CONTEXTS = 20_000;

    RegionStep reversed() {
        return new RegionStep(to, from);
    }

    /**
     * Every step along an axis, for any values of the others, seen in training or not. Absent if the axis is tested for
     * equality with another, or the regions are too many to go through. A relation counts as an axis of its own, which
     * can only add steps.
     */
    static Optional<Set<RegionStep>> along(List<Region> regions, int axis) {
        List<List<BitSet>> dimensions = new ArrayList<>();
        Map<Integer, List<BitSet>> moving = new LinkedHashMap<>();
        List<Condition> conditions = regions.stream()
                .flatMap(region -> region.conditions().stream())
                .distinct()
                .toList();
        for (int read : conditions.stream()
                .flatMap(test -> test.axes().stream())
                .distinct()
                .toList()) {
            List<Condition> own = conditions.stream()
                    .filter(test -> test.axes().equals(List.of(read)))
                    .toList();
            List<BitSet> rising = numbers(own).stream()
                    .map(number -> open(regions, read, number))
                    .toList();
            if (read == axis) {
                moving.put(dimensions.size(), rising);
            }
            List<BitSet> levels = new ArrayList<>(rising);
            own.stream()
                    .flatMap(test -> test instanceof Condition.Among among ? among.values().stream() : Stream.empty())
                    .distinct()
                    .forEach(text -> levels.add(open(regions, read, text)));
            levels.add(open(regions, read, null));
            dimensions.add(levels.stream().distinct().toList());
        }
        for (Condition relation :
                conditions.stream().filter(test -> test.axes().size() > 1).toList()) {
            BitSet holds = where(regions, test -> true);
            BitSet fails = where(regions, test -> !test.equals(relation));
            if (relation.axes().contains(axis)) {
                if (!(relation instanceof Condition.Less less)) {
                    return Optional.empty();
                }
                moving.put(dimensions.size(), less.left() == axis ? List.of(holds, fails) : List.of(fails, holds));
            }
            dimensions.add(List.of(holds, fails));
        }
        Set<RegionStep> steps = new LinkedHashSet<>();
        for (Map.Entry<Integer, List<BitSet>> move : moving.entrySet()) {
            Set<BitSet> contexts = Set.of(where(regions, test -> true));
            for (int other = 0; other < dimensions.size(); other++) {
                contexts = other == move.getKey() ? contexts : narrowed(contexts, dimensions.get(other));
                if (contexts.size() > MOST_CONTEXTS) {
                    return Optional.empty();
                }
            }
            contexts.forEach(context -> walk(context, move.getValue(), regions.size(), steps));
        }
        return Optional.of(steps);
    }

    private static void walk(BitSet context, List<BitSet> levels, int none, Set<RegionStep> steps) {
        int[] visited = levels.stream()
                .mapToInt(level -> both(context, level).stream().findFirst().orElse(none))
                .toArray();
        for (int i = 1; i < visited.length; i++) {
            if (visited[i - 1] != visited[i]) {
                steps.add(new RegionStep(visited[i - 1], visited[i]));
            }
        }
    }

    private static Set<BitSet> narrowed(Set<BitSet> contexts, List<BitSet> levels) {
        Set<BitSet> narrower = new LinkedHashSet<>();
        contexts.forEach(context -> levels.forEach(level -> narrower.add(both(context, level))));
        return narrower;
    }

    private static BitSet both(BitSet one, BitSet other) {
        BitSet both = (BitSet) one.clone();
        both.and(other);
        return both;
    }

    /** A number from each stretch that the conditions tell apart, in rising order. */
    private static Set<Double> numbers(List<Condition> conditions) {
        Set<Double> numbers = new TreeSet<>(List.of(0.0));
        Consumer<Double> around = number -> numbers.addAll(List.of(Math.nextDown(number), number, Math.nextUp(number)));
        for (Condition condition : conditions) {
            if (condition instanceof Condition.Between between) {
                Optional.ofNullable(between.above()).ifPresent(around);
                Optional.ofNullable(between.atMost()).ifPresent(around);
            } else if (condition instanceof Condition.Exactly exactly) {
                around.accept(exactly.value());
            }
        }
        return numbers;
    }

    /** The regions that this value of an axis does not rule out. */
    private static BitSet open(List<Region> regions, int axis, @Nullable Object value) {
        @Nullable Object[] point = new Object[axis + 1];
        point[axis] = value;
        List<Integer> alone = List.of(axis);
        return where(regions, test -> !test.axes().equals(alone) || test.holds(point));
    }

    private static BitSet where(List<Region> regions, Predicate<Condition> passes) {
        BitSet open = new BitSet();
        for (int region = 0; region < regions.size(); region++) {
            open.set(region, regions.get(region).conditions().stream().allMatch(passes));
        }
        return open;
    }
}
