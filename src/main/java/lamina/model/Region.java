package lamina.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of a subspace where all the conditions hold. */
public record Region(List<Condition> conditions) {
    public Region {
        conditions = List.copyOf(conditions);
    }

    public static Region of(Condition... conditions) {
        return new Region(List.of(conditions));
    }

    /** Its part where one more condition holds. Conditions on one axis are merged. */
    public Region and(Condition added) {
        List<Condition> all = new ArrayList<>(conditions);
        int same = IntStream.range(0, all.size())
                .filter(at -> all.get(at).equals(added)
                        || (added.axes().size() == 1 && all.get(at).axes().equals(added.axes())))
                .findFirst()
                .orElse(-1);
        if (same < 0) {
            all.add(added);
        } else {
            all.set(same, both(all.get(same), added));
        }
        all.sort(Comparator.comparing(condition -> condition.axes().get(0)));
        return new Region(all);
    }

    /** Two conditions on one axis that some value meets. A single number, or "is missing", implies the other. */
    private static Condition both(Condition one, Condition other) {
        if (one instanceof Condition.Between a && other instanceof Condition.Between b) {
            return a.and(b);
        } else if (one instanceof Condition.Among a && other instanceof Condition.Among b) {
            return new Condition.Among(
                    a.axis(),
                    a.values().stream().filter(b.values()::contains).toList(),
                    a.orMissing() && b.orMissing());
        }
        return one instanceof Condition.Between ? other : one;
    }

    public boolean holds(@Nullable Object[] point) {
        for (Condition condition : conditions) {
            if (!condition.holds(point)) {
                return false;
            }
        }
        return true;
    }

    /** With one threshold on an axis at another place. */
    public Region withThreshold(int axis, double from, double to) {
        UnaryOperator<@Nullable Double> bound = old -> old != null && old == from ? Double.valueOf(to) : old;
        return new Region(conditions.stream()
                .map(test -> test instanceof Condition.Between between && between.axis() == axis
                        ? new Condition.Between(
                                axis, bound.apply(between.above()), bound.apply(between.atMost()), between.orMissing())
                        : test)
                .toList());
    }

    /** True only if no point lies in both regions. It may miss that none does. */
    public boolean excludes(Region other) {
        return conditions.stream()
                .anyMatch(a -> other.conditions.stream().anyMatch(b -> excludes(a, b) || excludes(b, a)));
    }

    private static boolean excludes(Condition a, Condition b) {
        if (a.axes().size() == 2 && b.axes().size() == 2) {
            boolean reversed = a.axes().equals(List.of(b.axes().get(1), b.axes().get(0)));
            return (reversed || a.axes().equals(b.axes()))
                    && ((a instanceof Condition.Same && b instanceof Condition.Less)
                            || (a instanceof Condition.Same && b instanceof Condition.Differ differ && differ.by() != 0)
                            || (a instanceof Condition.Less && b instanceof Condition.Less && reversed)
                            || (a instanceof Condition.Differ x
                                    && b instanceof Condition.Differ y
                                    && x.by() != y.by()));
        } else if (!a.axes().equals(b.axes()) || (a.holdsFor(null) && b.holdsFor(null))) {
            return false;
        } else if (a instanceof Condition.Among among) {
            return among.values().stream().noneMatch(value -> b.holdsFor(value));
        } else if (a instanceof Condition.Exactly exactly) {
            return !b.holdsFor(exactly.value());
        }
        return a instanceof Condition.Between low
                && b instanceof Condition.Between high
                && low.atMost() != null
                && high.above() != null
                && low.atMost() <= high.above();
    }
}
