package lamina.assurance;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.table.Column;
import org.jspecify.annotations.Nullable;

/** Finds the region that a member falls in at each row: by codes where they decide, or else by the values. */
final class Locator {
    private static final int FEW_CELLS = 128;
    private static final int MOST_CELLS = 1 << 14;

    /** Where one member falls, for a run of rows at a time. */
    interface Placement {
        /** Writes the regions of the rows from {@code first} on; the number of regions stands for none. */
        void regions(int first, int length, int[] into);
    }

    private final List<Region> regions;
    private final Variables variables;
    private final Map<List<Scale>, Optional<Function<List<Variable>, Placement>>> lookups = new HashMap<>();

    Locator(List<Region> regions, Variables variables) {
        this.regions = regions;
        this.variables = variables;
    }

    Placement of(Member member) {
        List<Variable> axes = member.axes().stream().map(variables::of).toList();
        return lookups.computeIfAbsent(axes.stream().map(Variable::scale).toList(), this::lookup)
                .map(lookup -> lookup.apply(axes))
                .orElseGet(() -> byValues(member));
    }

    /** The rows where a member is in the only region, if that is a box that the codes decide; else null. */
    long @Nullable [] box(Member member) {
        long[] rows = null;
        for (Condition condition : regions.size() == 1 ? regions.get(0).conditions() : List.<Condition>of()) {
            Variable axis = variables.of(member.axes().get(condition.axes().get(0)));
            if (condition.axes().size() > 1 || !axis.scale().decides(condition)) {
                return null;
            }
            rows = rows == null ? axis.rows(condition) : Bits.and(rows, axis.rows(condition));
        }
        return rows;
    }

    private Optional<Function<List<Variable>, Placement>> lookup(List<Scale> scales) {
        if (!Grid.decides(scales, regions)) {
            return Optional.empty();
        }
        Grid grid = Grid.of(scales, 1, regions);
        if (grid.cells() > FEW_CELLS && RegionMasks.suit(regions)) {
            return Optional.of(new RegionMasks(scales, regions)::placement);
        } else if (grid.cells() > MOST_CELLS) {
            return Optional.empty();
        }
        int[] regionOfCell = grid.regionOfCell(regions);
        if (IntStream.range(0, regionOfCell.length).allMatch(cell -> regionOfCell[cell] == cell)) {
            return Optional.of(grid::placement);
        }
        return Optional.of(axes -> {
            Placement cells = grid.placement(axes);
            return (first, length, into) -> {
                cells.regions(first, length, into);
                for (int i = 0; i < length; i++) {
                    into[i] = regionOfCell[into[i]];
                }
            };
        });
    }

    private Placement byValues(Member member) {
        List<Column> axes = member.axes().stream().map(variables::column).toList();
        Feature lookup = new Feature(regions, List.of());
        @Nullable Object[] point = new Object[axes.size()];
        return (first, length, into) -> {
            for (int i = 0; i < length; i++) {
                for (int axis = 0; axis < point.length; axis++) {
                    point[axis] = axes.get(axis).value(first + i);
                }
                int region = lookup.regionAt(point);
                into[i] = region == Feature.NO_REGION ? regions.size() : region;
            }
        };
    }
}
