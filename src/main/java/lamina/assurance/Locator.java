package lamina.assurance;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.table.Column;
import org.jspecify.annotations.Nullable;

/** Finds the region that a member falls in at each row: by codes where they decide, or else by the values. */
final class Locator {
    private static final int MOST_CELLS = 1 << 16;

    private record Lookup(Grid grid, int[] regionOfCell) {}

    private final List<Region> regions;
    private final Variables variables;
    private final Map<List<Scale>, Optional<Lookup>> lookups = new HashMap<>();
    private final int[] cellOfRow;

    Locator(List<Region> regions, Variables variables) {
        this.regions = regions;
        this.variables = variables;
        this.cellOfRow = new int[variables.rows()];
    }

    /** Each row's region, or the number of regions where it has none. */
    short[] regionOfRow(Member member) {
        List<Variable> axes = member.axes().stream().map(variables::of).toList();
        Lookup lookup = lookups.computeIfAbsent(
                        axes.stream().map(Variable::scale).toList(), this::lookup)
                .orElse(null);
        if (lookup == null) {
            return byValues(member);
        }
        lookup.grid.locate(axes, cellOfRow);
        short[] regionOfRow = new short[cellOfRow.length];
        for (int row = 0; row < regionOfRow.length; row++) {
            regionOfRow[row] = (short) lookup.regionOfCell[cellOfRow[row]];
        }
        return regionOfRow;
    }

    private Optional<Lookup> lookup(List<Scale> scales) {
        for (Region region : regions) {
            for (Condition condition : region.conditions()) {
                for (int axis : condition.axes()) {
                    if (!scales.get(axis).decides(condition)) {
                        return Optional.empty();
                    }
                }
            }
        }
        Grid grid = Grid.of(scales, 1, regions);
        return grid.cells() > MOST_CELLS ? Optional.empty() : Optional.of(new Lookup(grid, grid.regionOfCell(regions)));
    }

    private short[] byValues(Member member) {
        List<Column> axes = member.axes().stream().map(variables::column).toList();
        Feature lookup = new Feature(regions, List.of());
        @Nullable Object[] point = new Object[axes.size()];
        short[] regionOfRow = new short[variables.rows()];
        for (int row = 0; row < regionOfRow.length; row++) {
            for (int axis = 0; axis < point.length; axis++) {
                point[axis] = axes.get(axis).value(row);
            }
            int region = lookup.regionAt(point);
            regionOfRow[row] = (short) (region == Feature.NO_REGION ? regions.size() : region);
        }
        return regionOfRow;
    }
}
