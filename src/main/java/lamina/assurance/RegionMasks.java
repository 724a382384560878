package lamina.assurance;

import java.util.Arrays;
import java.util.List;
import lamina.model.Condition;
import lamina.model.Region;
import org.jspecify.annotations.Nullable;

/**
 * Finds a row's region without a grid, which for many axes has too many cells. Each code of each axis has a bit for each
 * region that it does not rule out; the lowest bit that all of a row's codes have is its region.
 */
final class RegionMasks {
    private final long[][] masks;

    RegionMasks(List<Scale> scales, List<Region> regions) {
        masks = new long[scales.size()][];
        for (int axis = 0; axis < masks.length; axis++) {
            masks[axis] = new long[scales.get(axis).size() + 1];
            Arrays.fill(masks[axis], -1L);
        }
        @Nullable Object[] point = new Object[masks.length];
        for (int region = 0; region < regions.size(); region++) {
            for (Condition condition : regions.get(region).conditions()) {
                int axis = condition.axes().get(0);
                for (int code = 0; code < masks[axis].length; code++) {
                    point[axis] = scales.get(axis).point(code);
                    masks[axis][code] &= condition.holds(point) ? -1L : ~(1L << region);
                }
            }
        }
    }

    /** Whether the regions are boxes, and leave a bit of a word for "none". */
    static boolean suit(List<Region> regions) {
        return regions.size() < Long.SIZE
                && regions.stream()
                        .flatMap(region -> region.conditions().stream())
                        .allMatch(condition -> condition.axes().size() == 1);
    }

    Locator.Placement placement(List<Variable> axes) {
        short[][] codes = axes.stream().map(Variable::codes).toArray(short[][]::new);
        return (first, length, into) -> regions(codes, first, length, into);
    }

    private void regions(short[][] codes, int first, int length, int[] into) {
        long[] left = new long[length];
        Arrays.fill(left, -1L);
        for (int axis = 0; axis < codes.length; axis++) {
            long[] mask = masks[axis];
            short[] code = codes[axis];
            for (int i = 0; i < left.length; i++) {
                left[i] &= mask[code[first + i]];
            }
        }
        for (int i = 0; i < left.length; i++) {
            into[i] = Bits.lowest(left[i]);
        }
    }
}
