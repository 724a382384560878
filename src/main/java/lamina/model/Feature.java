package lamina.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Regions that are read at each of several members. A member falls in the first region that holds for it, or in none,
 * and then adds nothing.
 *
 * @param curve if there is one, the last region has no single utility, but this curve over a member's first axis
 */
public record Feature(
        List<Region> regions,
        List<Member> members,
        @Nullable Curve curve) {
    public static final int NO_REGION = -1;

    public Feature {
        regions = List.copyOf(regions);
        members = List.copyOf(members);
    }

    /** A feature with one utility for each region. */
    public Feature(List<Region> regions, List<Member> members) {
        this(regions, members, null);
    }

    public Feature withMembers(List<Member> others) {
        return new Feature(regions, others, curve);
    }

    public Feature withRegions(List<Region> others) {
        return new Feature(others, members, curve);
    }

    /** How many utilities it has: one for each region, with a curve's knots in place of the last. */
    public int cells() {
        return curve == null
                ? regions.size()
                : regions.size() - 1 + curve.knots().size();
    }

    /** The share of each cell's utility that a member at this point adds, before its sign. */
    public double[] shares(@Nullable Object[] point) {
        double[] shares = new double[cells()];
        int region = regionAt(point);
        if (curve != null && region == regions.size() - 1 && point[0] instanceof Double number) {
            int line = curve.line(number);
            shares[region + line + 1] = curve.along(number, line);
            shares[region + line] = 1 - shares[region + line + 1];
        } else if (region != NO_REGION) {
            shares[region] = 1;
        }
        return shares;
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
        members.forEach(member -> member.axes().forEach(axis -> axis.addColumns(columns)));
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
