package lamina.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Regions that are read at each of several members. A member falls in the first region that holds for it, or in none,
 * and then adds nothing.
 */
public record Feature(List<Region> regions, List<Member> members) {
    public static final int NO_REGION = -1;

    public Feature {
        regions = List.copyOf(regions);
        members = List.copyOf(members);
    }

    /** The index of the first region that holds at a point, or {@link #NO_REGION}. */
    public int regionAt(@Nullable Object[] point) {
        for (int region = 0; region < regions.size(); region++) {
            if (regions.get(region).holds(point)) {
                return region;
            }
        }
        return NO_REGION;
    }

    /** Every input column that it reads, directly or through other features, in order of first use. */
    public Set<String> columns() {
        Set<String> columns = new LinkedHashSet<>();
        members.forEach(member -> columns.addAll(member.columns()));
        return columns;
    }

    /** 1 for a feature over inputs, and one more for each layer of features beneath it. */
    public int layer() {
        return 1
                + members.stream()
                        .flatMap(member -> member.axes().stream())
                        .mapToInt(Term::depth)
                        .max()
                        .orElse(0);
    }

    /** Its members; or, if it is a table over one count, the members that are counted. */
    public List<Member> specifiers() {
        return members.size() == 1
                        && members.get(0).axes().size() == 1
                        && members.get(0).axes().get(0) instanceof Term.Count count
                ? count.of().specifiers()
                : members;
    }
}
