package lamina.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a subspace where all the conditions hold. */
public record Region(List<Condition> conditions) {
    public Region {
        conditions = List.copyOf(conditions);
    }

    public static Region of(Condition... conditions) {
        return new Region(List.of(conditions));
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
