package lamina.pls0.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.CoarseBinning;
import lamina.fit.bins.Grid;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Scale;
import lamina.model.Condition;
import lamina.table.Bits;
import org.jspecify.annotations.Nullable;

/** The ways to cut a part out of a grid: a test on each of some axes, or a relation between two. */
public final class Boxes {
    private static final int MOST_BOXES = 3000;
    private static final int MOST_DIFFERENCE = 3;
    private static final double CHOICE = Math.log(2);

    /**
     * A condition, perhaps within another box.
     *
     * @param axes a bit for each axis that is read
     * @param cells where all its conditions hold
     * @param cost of naming them
     */
    record Box(@Nullable Box within, Condition last, long axes, long[] cells, double cost) {
        static Box of(Condition condition, long[] cells, double cost) {
            long axes = 0;
            for (int axis : condition.axes()) {
                axes |= 1L << axis;
            }
            return new Box(null, condition, axes, cells, cost);
        }

        List<Condition> conditions() {
            return within == null
                    ? List.of(last)
                    : Stream.concat(within.conditions().stream(), Stream.of(last))
                            .toList();
        }

        int arity() {
            return Long.bitCount(axes);
        }
    }

    private Boxes() {}

    /** The boxes of a grid. Two axes may be related only if they are {@code comparable}. */
    public static List<Box> of(Grid grid, boolean severalAxes, BiPredicate<Integer, Integer> comparable) {
        int arity = grid.grains().size();
        List<List<Box>> sides = IntStream.range(0, arity)
                .mapToObj(axis -> sides(grid, axis, true))
                .toList();
        if (sides.stream().mapToDouble(side -> side.size() + 1).reduce(1, (a, b) -> a * b) > MOST_BOXES) {
            sides = IntStream.range(0, arity)
                    .mapToObj(axis -> sides(grid, axis, false))
                    .toList();
        }
        List<Box> boxes = new ArrayList<>();
        for (List<Box> side : sides) {
            int earlier = severalAxes && (long) boxes.size() * side.size() <= MOST_BOXES ? boxes.size() : 0;
            for (Box test : side) {
                boxes.add(new Box(null, test.last, test.axes, test.cells, test.cost + (arity - 1) * CHOICE));
                for (int at = 0; at < earlier; at++) {
                    Box box = boxes.get(at);
                    boxes.add(new Box(
                            box,
                            test.last,
                            box.axes | test.axes,
                            Bits.and(box.cells, test.cells),
                            box.cost + test.cost));
                }
            }
        }
        for (int left = 0; left < arity; left++) {
            for (int right = left + 1; right < arity; right++) {
                if (grid.grains().get(left).exact()
                        && grid.grains().get(right).exact()
                        && comparable.test(left, right)) {
                    for (Condition relation : relations(grid.grains().get(left).scale(), left, right)) {
                        boxes.add(Box.of(
                                relation,
                                Bits.where(grid.cells(), cell -> relation.holds(grid.point(cell))),
                                cost(relation) + (arity - 2) * CHOICE));
                    }
                }
            }
        }
        return boxes;
    }

    /** The relations that two axes of one kind may stand in. */
    static List<Condition> relations(Scale scale, int left, int right) {
        List<Condition> relations = new ArrayList<>();
        if (scale.exact()) {
            relations.add(new Condition.Same(left, right));
        }
        if (scale.numeric() && scale.size() > 2) {
            relations.add(new Condition.Less(left, right));
            relations.add(new Condition.Less(right, left));
            for (int by = 1; scale.exact() && by <= Math.min(MOST_DIFFERENCE, scale.size() - 2); by++) {
                relations.add(new Condition.Differ(left, right, by));
            }
        }
        return relations;
    }

    static double cost(Condition relation) {
        return relation instanceof Condition.Same ? 1.5 : relation instanceof Condition.Less ? 2.5 : 3.5;
    }

    private static List<Box> sides(Grid grid, int axis, boolean withNegations) {
        CoarseBinning binning = grid.grains().get(axis);
        int stride = grid.stride(axis);
        long[][] ofLevel = new long[binning.levels()][(grid.cells() + Long.SIZE - 1) / Long.SIZE];
        for (int cell = 0, cells = grid.cells(); cell < cells; cell++) {
            ofLevel[cell / stride % ofLevel.length][cell / Long.SIZE] |= 1L << cell;
        }
        List<Box> sides = new ArrayList<>();
        for (Literal literal : binning.scale().literals()) {
            if ((withNegations || !literal.negated()) && binning.decides(literal)) {
                long[] cells = new long[ofLevel[0].length];
                for (int level = 0; level < ofLevel.length; level++) {
                    for (int word = literal.holds(binning.code(level)) ? 0 : cells.length;
                            word < cells.length;
                            word++) {
                        cells[word] |= ofLevel[level][word];
                    }
                }
                sides.add(Box.of(literal.on(axis), cells, literal.cost()));
            }
        }
        return sides;
    }
}
