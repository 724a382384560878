package lamina.pls0.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.CoarseBinning;
import lamina.fit.bins.Grid;
import lamina.fit.bins.Scale;
import lamina.model.Condition;
import lamina.table.Bits;

/** The ways to cut a part out of a grid: a test on each of some axes, or a relation between two. */
public final class Boxes {
    private static final int MOST_BOXES = 3000;
    private static final int MOST_DIFFERENCE = 3;
    private static final double CHOICE = Math.log(2);

    /** Conditions, the cells where they hold, and the cost of naming them. */
    record Box(List<Condition> conditions, long[] cells, double cost) {
        boolean reads(int axis) {
            return conditions.stream().anyMatch(condition -> condition.axes().contains(axis));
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
                boxes.add(new Box(test.conditions, test.cells, test.cost + (arity - 1) * CHOICE));
                for (Box box : List.copyOf(boxes.subList(0, earlier))) {
                    boxes.add(new Box(
                            Stream.concat(box.conditions.stream(), test.conditions.stream())
                                    .toList(),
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
                        boxes.add(new Box(
                                List.of(relation),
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
        return binning.scale().literals().stream()
                .filter(literal -> (withNegations || !literal.negated()) && binning.decides(literal))
                .map(literal -> new Box(
                        List.of(literal.on(axis)),
                        Bits.where(grid.cells(), cell -> literal.holds(binning.code(cell / stride % binning.levels()))),
                        literal.cost()))
                .toList();
    }
}
