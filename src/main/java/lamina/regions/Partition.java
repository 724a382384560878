package lamina.regions;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Proposal;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Design;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.SingleDesign;
import lamina.fit.sums.Vectors;
import lamina.model.Feature;
import lamina.model.Region;
import lamina.model.Utility;

/** Rectangles that divide the space of some axes, as PLS1's region set does, and the changes that they might undergo. */
public final class Partition {
    /** Changes are judged by estimates that may disagree, so they could go round in a circle. This ends it. */
    private static final int MOST_CHANGES = 2000;

    /** The least that a boundary costs, in nats. Joining two regions gives back only this, so no split is undone at once. */
    private static final double BOUNDARY_COST = 1;

    /** A change, which is made when it is asked for, and the assurance that it would add. */
    public record Change(double assurance, Supplier<Partition> result) {}

    /** Judges a cut by its assurance, with the evidence counted so many times. */
    private record ByAssurance(Screening screening, double times) implements SplitFinder.Criterion {
        @Override
        public double gain(double[] part, double[] whole, double toBeat) {
            return screening.gain(Vectors.times(times, part), Vectors.times(times, whole), toBeat);
        }

        @Override
        public double cost(Variable axis, int values) {
            return BOUNDARY_COST
                    + screening.cost(List.of(axis))
                    + (axis.scale().numeric() ? Math.log(values) : (values - 1) * Math.log(2));
        }
    }

    private final Screening screening;
    private final TreeGrower grower;
    private final List<Rectangle> rectangles;
    private final double cost;
    private final int changes;
    private final double sharpness;

    private Partition(Screening screening, TreeGrower grower, List<Rectangle> rectangles, double cost, int changes) {
        this.screening = screening;
        this.grower = grower;
        this.rectangles = rectangles;
        this.cost = cost;
        this.changes = changes;
        this.sharpness = sharpness(screening, rectangles);
    }

    /** One region that holds everything. */
    public static Partition whole(Screening screening) {
        TreeGrower grower = new TreeGrower(screening.evidence(), screening.axes(), screening::welcomes);
        List<Rectangle> root = grower.root(IntStream.range(0, screening.rows()).toArray());
        return new Partition(screening, grower, root, screening.settings().number("feature-cost"), 0);
    }

    /** A model's region set, on a screening of what that model leaves unexplained in new rows. */
    public static Partition recalled(Screening screening, Feature feature, List<Utility> utilities) {
        int outputs = screening.outputs();
        double unit = screening.study().loss().unit();
        double[] values = Vectors.times(1 / unit, Vectors.of(utilities, Utility::values));
        List<Variable> axes = screening.axes(feature.members().get(0));
        SingleDesign design = (SingleDesign) Design.of(feature, screening.variables());
        double[] own = new double[screening.rows() * outputs];
        design.addTo(own, values, outputs);
        // The evidence as it would be without the region set's own part of each score.
        double[] curvature = screening.evidence().curvature();
        double[] gradient = Vectors.plus(screening.evidence().gradient(), 1, Vectors.product(curvature, own));
        Evidence evidence = new Evidence(outputs, 0, gradient, curvature);
        List<Rectangle> rectangles = new ArrayList<>();
        for (Region region : feature.regions()) {
            int index = rectangles.size();
            Map<Variable, Extent> sides = new LinkedHashMap<>();
            Utility utility = utilities.get(index);
            region.conditions().forEach(test -> sides.put(axes.get(test.axes().get(0)), Extent.of(test)));
            double[] recalled = new double[2 * outputs];
            for (int k = 0; k < outputs; k++) {
                recalled[outputs + k] = utility.precisions().get(k) * unit * unit;
                recalled[k] = recalled[outputs + k] * values[index * outputs + k];
            }
            int[] rows = IntStream.range(0, screening.rows())
                    .filter(row -> design.regionOfRow()[row] == index)
                    .toArray();
            rectangles.add(new Rectangle(sides, rows, evidence.sums(rows), recalled, utility.rows()));
        }
        return new Partition(
                screening, new TreeGrower(evidence, screening.axes(), screening::welcomes), rectangles, 0, 0);
    }

    public int size() {
        return rectangles.size();
    }

    /** The best split of one region, if any can be split. */
    public List<Change> specialisation() {
        return best(dichotomies(rectangles).map(split -> {
            double boundary = split.cut().cost();
            return new Change(assurance(split), () -> replacing(List.of(split.whole()), split.halves(), boundary));
        }));
    }

    /** The best union of two neighbours: the one whose utilities differ least for their errors. */
    public List<Change> generalisation() {
        return best(neighbours()
                .map(pair -> new Change(
                        BOUNDARY_COST - apart(pair),
                        () -> replacing(pair, List.of(pair.get(0).joined(pair.get(1))), -BOUNDARY_COST))));
    }

    /** The best way to join two neighbours and divide them by another boundary. */
    public List<Change> reorganisation() {
        return best(neighbours().flatMap(pair -> {
            Rectangle whole = pair.get(0).joined(pair.get(1));
            double present = Math.max(apart(pair), gain(pair.get(0).sums(), whole.sums()));
            return dichotomies(List.of(whole))
                    .map(split -> new Change(assurance(split) - present, () -> replacing(pair, split.halves(), 0)));
        }));
    }

    public Feature feature() {
        return grower.feature(rectangles);
    }

    public Proposal proposal() {
        return Proposal.of(feature(), cost);
    }

    /** What the earlier rows say of each region of a recalled partition. */
    public List<Utility> recalled() {
        double unit = screening.study().loss().unit();
        return rectangles.stream().map(rectangle -> rectangle.prior(unit)).toList();
    }

    /** The sharpness is rounded down to a power of two, so that most cuts need not be searched for again after a change. */
    private Stream<TreeGrower.Dichotomy> dichotomies(List<Rectangle> wholes) {
        ByAssurance criterion = new ByAssurance(screening, Math.scalb(1.0, Math.getExponent(sharpness)));
        return grower.dichotomies(wholes, rectangles, criterion);
    }

    private double assurance(TreeGrower.Dichotomy split) {
        return gain(split.cut().sums(), split.whole().sums()) - split.cut().cost();
    }

    /** How many times the evidence counts. Regions lower a numeric target's error variance, which raises it in proportion. */
    private static double sharpness(Screening screening, List<Rectangle> rectangles) {
        if (!(screening.study().loss() instanceof NumberLoss)) {
            return 1;
        }
        double explained = 0;
        for (Rectangle rectangle : rectangles) {
            double[] sums = rectangle.sums();
            double[] recalled = rectangle.recalled();
            double before = recalled[1] > 0 ? recalled[0] / recalled[1] : 0;
            explained += sums[1] > 0 ? Math.pow(sums[0] - before * sums[1], 2) / sums[1] : 0;
        }
        double total = 0;
        for (int row = 0; row < screening.rows(); row++) {
            total += Math.pow(screening.evidence().gradient()[row], 2)
                    / screening.evidence().curvature()[row];
        }
        return 1 / Math.max(1e-3, 1 - explained / (total + Double.MIN_NORMAL));
    }

    private double gain(double[] part, double[] whole) {
        return new ByAssurance(screening, sharpness).gain(part, whole, Double.NEGATIVE_INFINITY);
    }

    /** What keeping two regions apart gains, on earlier and present rows. */
    private double apart(List<Rectangle> pair) {
        double[] first = pair.get(0).known();
        return gain(first, Vectors.plus(first, 1, pair.get(1).known()));
    }

    /** The pairs that together make a rectangle. The last two regions stay apart: one alone would be no feature. */
    private Stream<List<Rectangle>> neighbours() {
        return IntStream.range(0, size() > 2 ? size() : 0)
                .boxed()
                .flatMap(i -> rectangles.subList(i + 1, size()).stream()
                        .filter(other -> rectangles.get(i).sidesWith(other).isPresent())
                        .map(other -> List.of(rectangles.get(i), other)));
    }

    private List<Change> best(Stream<Change> candidates) {
        return changes >= MOST_CHANGES
                ? List.of()
                : candidates
                        .filter(change -> Double.isFinite(change.assurance))
                        .reduce((one, other) -> other.assurance > one.assurance + SplitFinder.TIE ? other : one)
                        .stream()
                        .toList();
    }

    private Partition replacing(List<Rectangle> removed, List<Rectangle> added, double addedCost) {
        return new Partition(
                screening, grower, TreeGrower.replacing(rectangles, removed, added), cost + addedCost, changes + 1);
    }
}
