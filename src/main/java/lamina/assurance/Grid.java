package lamina.assurance;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.model.Feature;
import lamina.model.Region;
import org.jspecify.annotations.Nullable;

/** A subspace cut into cells: a grain for each axis. The last axis varies fastest. */
record Grid(List<Grain> grains) {
    /** The grid with about this many levels an axis on which the regions are unions of cells. */
    static Grid of(List<Scale> scales, int levels, List<Region> regions) {
        return new Grid(IntStream.range(0, scales.size())
                .mapToObj(axis -> Grain.of(scales.get(axis), levels, axis, regions))
                .toList());
    }

    /** The number of cells, or the greatest int if there are more. */
    int cells() {
        double cells = 1;
        for (Grain grain : grains) {
            cells *= grain.levels();
        }
        return (int) cells;
    }

    int stride(int axis) {
        int stride = 1;
        for (int later = axis + 1; later < grains.size(); later++) {
            stride *= grains.get(later).levels();
        }
        return stride;
    }

    int level(int cell, int axis) {
        return cell / stride(axis) % grains.get(axis).levels();
    }

    /** A point in the cell. */
    @Nullable
    Object[] point(int cell) {
        @Nullable Object[] point = new Object[grains.size()];
        for (int axis = grains.size() - 1, rest = cell; axis >= 0; axis--) {
            Grain grain = grains.get(axis);
            point[axis] = grain.scale().point(grain.code(rest % grain.levels()));
            rest /= grain.levels();
        }
        return point;
    }

    /** For each cell, its region, or the number of regions if it has none. */
    int[] regionOfCell(List<Region> regions) {
        Feature lookup = new Feature(regions, List.of());
        int[] regionOfCell = new int[cells()];
        for (int cell = 0; cell < regionOfCell.length; cell++) {
            int region = lookup.regionAt(point(cell));
            regionOfCell[cell] = region == Feature.NO_REGION ? regions.size() : region;
        }
        return regionOfCell;
    }

    /** Writes the cell that each row falls in, for variables on this grid's scales. */
    void locate(List<Variable> axes, int[] cellOfRow) {
        Arrays.fill(cellOfRow, 0);
        for (int axis = 0; axis < axes.size(); axis++) {
            int[] offsets = grains.get(axis).levelOfCode().clone();
            int stride = stride(axis);
            for (int code = 0; code < offsets.length; code++) {
                offsets[code] *= stride;
            }
            short[] codes = axes.get(axis).codes();
            for (int row = 0; row < cellOfRow.length; row++) {
                cellOfRow[row] += offsets[codes[row]];
            }
        }
    }
}
