package lamina.regions;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Vectors;
import lamina.model.Utility;

/**
 * One leaf of a tree, with its rows.
 *
 * @param sides none for an axis along which it is unbounded
 * @param sums of its rows' evidence: a gradient for each output, then a curvature for each
 * @param recalled the same sums for earlier rows, of which only a utility and its precision were kept
 */
record Rectangle(Map<Variable, Extent> sides, int[] rows, double[] sums, double[] recalled, long earlierRows) {
    Extent side(Variable axis) {
        return sides.getOrDefault(axis, Extent.all(axis.scale()));
    }

    private Map<Variable, Extent> with(Variable axis, Extent side) {
        Map<Variable, Extent> changed = new LinkedHashMap<>(sides);
        changed.put(axis, side);
        changed.remove(side.covers(axis.scale()) ? axis : null);
        return changed;
    }

    /** The evidence of all rows, earlier and present. */
    double[] known() {
        return Vectors.plus(sums, 1, recalled);
    }

    /** What the earlier rows say of it, where a score of 1 is this much of the target. */
    Utility prior(double unit) {
        int outputs = recalled.length / 2;
        double[] precisions = Arrays.copyOfRange(recalled, outputs, 2 * outputs);
        double[] values = new double[outputs];
        Arrays.setAll(values, k -> unit * recalled[k] / precisions[k]);
        return new Utility(Vectors.list(values), Vectors.list(Vectors.times(1 / unit / unit, precisions)), earlierRows);
    }

    /** The sides of this and another as one, if together they make a rectangle. */
    Optional<Map<Variable, Extent>> sidesWith(Rectangle other) {
        if (!sides.keySet().equals(other.sides.keySet())) {
            return Optional.empty();
        }
        List<Variable> differing = sides.keySet().stream()
                .filter(axis -> !side(axis).equals(other.side(axis)))
                .limit(2)
                .toList();
        return differing.size() == 1
                ? side(differing.get(0)).joined(other.side(differing.get(0))).map(side -> with(differing.get(0), side))
                : Optional.empty();
    }

    Rectangle joined(Rectangle other) {
        return new Rectangle(
                sidesWith(other).orElseThrow(),
                IntStream.concat(Arrays.stream(rows), Arrays.stream(other.rows)).toArray(),
                Vectors.plus(sums, 1, other.sums),
                Vectors.plus(recalled, 1, other.recalled),
                earlierRows + other.earlierRows);
    }

    List<Rectangle> halves(SplitFinder.Cut cut) {
        int[][] divided = cut.divide(rows);
        List<Extent> extents = side(cut.axis()).cut(cut.axis().scale(), cut.first());
        double[] rest = Vectors.plus(sums, -1, cut.sums());
        return List.of(
                part(with(cut.axis(), extents.get(0)), divided[0], cut.sums()),
                part(with(cut.axis(), extents.get(1)), divided[1], rest));
    }

    /** Earlier rows cannot be divided, so a part takes the whole's utility as its prior, with a lower precision. */
    private Rectangle part(Map<Variable, Extent> partSides, int[] partRows, double[] partSums) {
        int outputs = sums.length / 2;
        double[] inherited = new double[sums.length];
        for (int k = 0; k < outputs && recalled[outputs + k] > 0; k++) {
            double utility = recalled[k] / recalled[outputs + k];
            double gap = partSums[k] / partSums[outputs + k] - utility;
            inherited[outputs + k] = Math.min(recalled[outputs + k] / 4, 1 / (gap * gap));
            inherited[k] = utility * inherited[outputs + k];
        }
        return new Rectangle(partSides, partRows, partSums, inherited, earlierRows * partRows.length / rows.length);
    }
}
