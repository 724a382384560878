package lamina.search;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lamina.model.Condition;
import lamina.model.Feature;
import org.jspecify.annotations.Nullable;

/** Finds a feature's region at a point. Where a table has a region for each cell, it does so without trying them all. */
final class RegionIndex {
    private final Feature feature;

    /** The regions that allow each text on the first axis, and on the last. */
    private final Map<String, BitSet> byFirst = new HashMap<>();

    private final Map<String, BitSet> byLast = new HashMap<>();
    private final int last;
    private final boolean indexed;

    RegionIndex(Feature feature) {
        this.feature = feature;
        last = feature.members().get(0).axes().size() - 1;
        boolean all = true;
        for (int region = 0; region < feature.regions().size(); region++) {
            List<Condition> conditions = feature.regions().get(region).conditions();
            all &= enter(region, conditions, 0, byFirst) && enter(region, conditions, last, byLast);
        }
        indexed = all;
    }

    /** Whether the region names the texts that it allows on this axis. */
    private static boolean enter(int region, List<Condition> conditions, int axis, Map<String, BitSet> index) {
        for (Condition condition : conditions) {
            if (condition instanceof Condition.Among among && among.axis() == axis) {
                among.values().forEach(text -> index.computeIfAbsent(text, unused -> new BitSet())
                        .set(region));
                return true;
            }
        }
        return false;
    }

    /** As {@link Feature#regionAt}. */
    int at(@Nullable Object[] point) {
        if (!(indexed && point[0] instanceof String first && point[last] instanceof String end)) {
            return feature.regionAt(point);
        }
        BitSet some = byFirst.get(first);
        BitSet others = byLast.get(end);
        if (some == null || others == null) {
            return Feature.NO_REGION;
        }
        for (int region = some.nextSetBit(0); region >= 0; region = some.nextSetBit(region + 1)) {
            if (others.get(region) && feature.regions().get(region).holds(point)) {
                return region;
            }
        }
        return Feature.NO_REGION;
    }
}
