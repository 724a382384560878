package lamina.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
}
