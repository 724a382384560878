package lamina.fit.bins;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.sums.RegionLocator;
import lamina.fit.sums.SingleDesign;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Region;
import org.jspecify.annotations.Nullable;

/** A subspace cut into cells: a grain for each axis. The last axis varies fastest. */
public record Grid(List<CoarseBinning> grains) {
    /** The grid with about this many levels an axis on which the regions are unions of cells. */
    public static Grid of(List<Scale> scales, int levels, List<Region> regions) {
        return new Grid(IntStream.range(0, scales.size())
                .mapToObj(axis -> CoarseBinning.of(scales.get(axis), levels, axis, regions))
                .toList());
    }

    /** The number of cells, or the greatest int if there are more. */
    public int cells() {
        double cells = 1;
        for (CoarseBinning grain : grains) {
            cells *= grain.levels();
        }
        return (int) cells;
    }

    public int stride(int axis) {
        int stride = 1;
        for (int later = axis + 1; later < grains.size(); later++) {
            stride *= grains.get(later).levels();
        }
        return stride;
    }

    public int level(int cell, int axis) {
        return cell / stride(axis) % grains.get(axis).levels();
    }

    /** A point in the cell. */
    public @Nullable Object[] point(int cell) {
        @Nullable Object[] point = new Object[grains.size()];
        for (int axis = grains.size() - 1, rest = cell; axis >= 0; axis--) {
            CoarseBinning grain = grains.get(axis);
            point[axis] = grain.scale().point(grain.code(rest % grain.levels()));
            rest /= grain.levels();
        }
        return point;
    }

    /** For each cell, its region, or the number of regions if it has none. */
    public int[] regionOfCell(List<Region> regions) {
        Feature lookup = new Feature(regions, List.of());
        int[] regionOfCell = new int[cells()];
        for (int cell = 0; cell < regionOfCell.length; cell++) {
            int region = lookup.regionAt(point(cell));
            regionOfCell[cell] = region == Feature.NO_REGION ? regions.size() : region;
        }
        return regionOfCell;
    }

    /** Whether the codes of these scales are enough to tell which region a point is in. */
    public static boolean decides(List<Scale> scales, List<Region> regions) {
        for (Region region : regions) {
            for (Condition condition : region.conditions()) {
                for (int axis : condition.axes()) {
                    if (!scales.get(axis).decides(condition)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** The cell that each row falls in, for variables on this grid's scales. */
    public short[] locate(List<Variable> axes) {
        return SingleDesign.of(placement(axes), axes.get(0).codes().length, cells())
                .regionOfRow();
    }

    /** Places rows in cells, two axes to a pass. */
    public RegionLocator.Placement placement(List<Variable> axes) {
        int[][] offsets = new int[axes.size()][];
        for (int axis = 0; axis < offsets.length; axis++) {
            offsets[axis] = grains.get(axis).levelOfCode().clone();
            for (int code = 0, stride = stride(axis); code < offsets[axis].length; code++) {
                offsets[axis][code] *= stride;
            }
        }
        return (first, length, into) -> {
            int axis = offsets.length % 2;
            if (axis == 1) {
                set(offsets[0], axes.get(0).codes(), first, length, into);
            } else {
                Arrays.fill(into, 0, length, 0);
            }
            for (; axis < offsets.length; axis += 2) {
                add(
                        offsets[axis],
                        axes.get(axis).codes(),
                        offsets[axis + 1],
                        axes.get(axis + 1).codes(),
                        first,
                        length,
                        into);
            }
        };
    }

    private static void set(int[] offsets, short[] codes, int first, int length, int[] into) {
        for (int i = 0; i < length; i++) {
            into[i] = offsets[codes[first + i]];
        }
    }

    private static void add(
            int[] oneOffsets, short[] one, int[] otherOffsets, short[] other, int first, int length, int[] into) {
        for (int i = 0; i < length; i++) {
            into[i] += oneOffsets[one[first + i]] + otherOffsets[other[first + i]];
        }
    }
}
