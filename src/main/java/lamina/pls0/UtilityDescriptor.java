package lamina.pls0;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.fit.Prior;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Scale;
import lamina.model.Condition;
import lamina.model.Region;
import org.jspecify.annotations.Nullable;

/**
 * The regions that the members of a pattern, class or group share. Their utilities are fitted at selection.
 *
 * @param scales the kind of each axis
 * @param cost of naming the regions, in nats
 * @param whole if there is a region for every cell, how neighbouring ones resemble each other
 */
public record UtilityDescriptor(
        List<Scale> scales,
        List<Region> regions,
        double cost,
        @Nullable Prior whole) {
    private static final int MOST_PERMUTED_AXES = 5;

    public UtilityDescriptor(List<Scale> scales, List<Region> regions, double cost) {
        this(scales, regions, cost, null);
    }

    Prior prior() {
        return whole == null ? Prior.independent(regions.size()) : whole;
    }

    /** One region: a literal on each axis. A literal that repeats the first costs little to name. */
    public static UtilityDescriptor of(List<Literal> literals) {
        boolean run = literals.size() > 1 && literals.stream().distinct().count() == 1;
        return new UtilityDescriptor(
                literals.stream().map(Literal::scale).toList(),
                List.of(new Region(IntStream.range(0, literals.size())
                        .mapToObj(axis -> literals.get(axis).on(axis))
                        .toList())),
                run
                        ? literals.get(0).cost() + 1
                        : literals.stream().mapToDouble(Literal::cost).sum());
    }

    public int arity() {
        return scales.size();
    }

    /** What it tests on axes of which kinds, in any order. Descriptors of one shape recruit the same members. */
    public Object shape() {
        List<Integer> zeros = Collections.nCopies(arity(), 0);
        return regions.stream()
                .flatMap(region -> region.conditions().stream())
                .collect(Collectors.groupingBy(
                        condition -> List.of(scales.get(condition.axes().get(0)), moved(condition, zeros)),
                        Collectors.counting()));
    }

    /** The orders of the axes that leave every region as it is. The first is the present order. */
    public List<List<Integer>> symmetries() {
        List<List<Integer>> symmetries = new ArrayList<>();
        if (arity() <= MOST_PERMUTED_AXES) {
            permute(new ArrayList<>(), symmetries);
        } else {
            symmetries.add(IntStream.range(0, arity()).boxed().toList());
        }
        return symmetries;
    }

    private void permute(List<Integer> order, List<List<Integer>> found) {
        if (order.size() == arity()) {
            List<Integer> same = IntStream.range(0, arity()).boxed().toList();
            if (regions.stream().allMatch(region -> moved(region, order).equals(moved(region, same)))) {
                found.add(List.copyOf(order));
            }
            return;
        }
        for (Integer axis = 0; axis < arity(); axis++) {
            if (!order.contains(axis) && scales.get(axis) == scales.get(order.size())) {
                order.add(axis);
                permute(order, found);
                order.remove(axis);
            }
        }
    }

    private static Set<Condition> moved(Region region, List<Integer> order) {
        return region.conditions().stream()
                .map(condition -> moved(condition, order))
                .collect(Collectors.toSet());
    }

    private static Condition moved(Condition condition, List<Integer> order) {
        int first = order.get(condition.axes().get(0));
        int last = order.get(condition.axes().get(condition.axes().size() - 1));
        if (condition instanceof Condition.Among among) {
            return new Condition.Among(first, among.values(), among.orMissing());
        } else if (condition instanceof Condition.Exactly exactly) {
            return new Condition.Exactly(first, exactly.value());
        } else if (condition instanceof Condition.Between between) {
            return new Condition.Between(first, between.above(), between.atMost(), between.orMissing());
        } else if (condition instanceof Condition.Differ differ) {
            return new Condition.Differ(Math.min(first, last), Math.max(first, last), differ.by());
        }
        return condition instanceof Condition.Less
                ? new Condition.Less(first, last)
                : new Condition.Same(Math.min(first, last), Math.max(first, last));
    }
}
