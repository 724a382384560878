package lamina.regions;

import java.util.ArrayList;
import java.util.Comparator;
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
import lamina.fit.sums.SingleDesign;
import lamina.fit.sums.Vectors;
import lamina.model.Feature;
import lamina.model.Region;
import lamina.model.Utility;
import lamina.pls0.Superposition;

/** Rectangles that divide the space of some axes, as PLS1's region set does, and the changes that they might undergo. */
public final class Partition {
    /** Changes are judged by estimates, which need not agree with each other for ever. */
    private static final int MOST_CHANGES = 2000;

    /** The part of a boundary's cost that joining two regions gives back. It is the least, so that no split is undone at once. */
    private static final double BOUNDARY_COST = 1;

    /** A change, which is made when it is asked for, and the assurance that it would add. */
    public record Change(double assurance, Supplier<Partition> result) {}

    private final Screening survey;
    private final Dichotomies dichotomies;
    private final List<Rectangle> rectangles;
    private final double cost;
    private final int changes;

    private Partition(Screening survey, Dichotomies dichotomies, List<Rectangle> rectangles, double cost, int changes) {
        this.survey = survey;
        this.dichotomies = dichotomies;
        this.rectangles = rectangles;
        this.cost = cost;
        this.changes = changes;
    }

    /** One region that holds everything. */
    public static Partition whole(Screening survey) {
        Dichotomies dichotomies =
                new Dichotomies(survey, evidence(survey, new double[survey.rows() * survey.outputs()]));
        int[] rows = IntStream.range(0, survey.rows()).toArray();
        Rectangle all = new Rectangle(Map.of(), rows, dichotomies.sums(rows), new double[survey.width()], 0);
        return new Partition(
                survey, dichotomies, List.of(all), survey.settings().number("feature-cost"), 0);
    }

    /** A model's region set, on a survey of what that model leaves unexplained in new rows. */
    public static Partition recalled(Screening survey, Feature feature, List<Utility> utilities) {
        int outputs = survey.outputs();
        double unit = survey.study().loss().unit();
        double[] values = utilities.stream()
                .flatMapToDouble(utility -> utility.values().stream().mapToDouble(value -> value / unit))
                .toArray();
        SingleDesign design = (SingleDesign) Design.of(feature, survey.variables());
        double[] own = new double[survey.rows() * outputs];
        design.addTo(own, values, outputs);
        Dichotomies dichotomies = new Dichotomies(survey, evidence(survey, own));
        List<Rectangle> rectangles = new ArrayList<>();
        for (Region region : feature.regions()) {
            int index = rectangles.size();
            Map<Variable, Extent> sides = new LinkedHashMap<>();
            region.conditions()
                    .forEach(condition -> sides.put(
                            survey.variables()
                                    .of(feature.members()
                                            .get(0)
                                            .axes()
                                            .get(condition.axes().get(0))),
                            Extent.of(condition)));
            double[] recalled = new double[2 * outputs];
            for (int k = 0; k < outputs; k++) {
                recalled[outputs + k] = utilities.get(index).precisions().get(k) * unit * unit;
                recalled[k] = recalled[outputs + k] * values[index * outputs + k];
            }
            int[] rows = IntStream.range(0, survey.rows())
                    .filter(row -> design.regionOfRow()[row] == index)
                    .toArray();
            rectangles.add(new Rectangle(
                    sides,
                    rows,
                    dichotomies.sums(rows),
                    recalled,
                    utilities.get(index).rows()));
        }
        return new Partition(survey, dichotomies, rectangles, 0, 0);
    }

    /** Each row's evidence as it would be without the region set's own part of its score. */
    private static double[] evidence(Screening survey, double[] own) {
        int outputs = survey.outputs();
        double[] packed = new double[2 * own.length];
        for (int i = 0; i < own.length; i++) {
            int at = i / outputs * 2 * outputs + i % outputs;
            packed[at + outputs] = survey.evidence().curvature()[i];
            packed[at] = survey.evidence().gradient()[i] + packed[at + outputs] * own[i];
        }
        return packed;
    }

    public int size() {
        return rectangles.size();
    }

    /** The best split of one region, if any can be split. */
    public List<Change> specialisation() {
        List<Variable> axes = axes();
        double sharpness = sharpness();
        return best(rectangles.stream().flatMap(whole -> dichotomies.best(whole, axes, sharpness).stream()
                .map(cut -> new Change(
                        gain(cut.sums(), whole.sums(), sharpness) - cut.cost(),
                        () -> replacing(List.of(whole), dichotomies.halves(whole, cut), cut.cost())))));
    }

    /** The best union of two neighbours: the one whose utilities differ least for their errors. */
    public List<Change> generalisation() {
        double sharpness = sharpness();
        return best(neighbours()
                .map(pair -> new Change(
                        BOUNDARY_COST - apart(pair, sharpness),
                        () -> replacing(pair, List.of(pair.get(0).joined(pair.get(1))), -BOUNDARY_COST))));
    }

    /** The best way to join two neighbours and divide them by another boundary. */
    public List<Change> reorganisation() {
        List<Variable> axes = axes();
        double sharpness = sharpness();
        return best(neighbours().flatMap(pair -> {
            Rectangle whole = pair.get(0).joined(pair.get(1));
            double present = Math.max(apart(pair, sharpness), gain(pair.get(0).sums(), whole.sums(), sharpness));
            return dichotomies.best(whole, axes, sharpness).stream()
                    .map(cut -> new Change(
                            gain(cut.sums(), whole.sums(), sharpness) - present - cut.cost(),
                            () -> replacing(pair, dichotomies.halves(whole, cut), 0)));
        }));
    }

    /** The regions as a feature of one member, whose axes are those that some region is bounded on. */
    public Feature feature() {
        List<Variable> axes = used();
        return new Feature(
                rectangles.stream()
                        .map(rectangle -> new Region(IntStream.range(0, axes.size())
                                .filter(axis -> rectangle.sides().containsKey(axes.get(axis)))
                                .mapToObj(axis -> rectangle.side(axes.get(axis)).on(axis))
                                .toList()))
                        .toList(),
                List.of(Superposition.member(axes)));
    }

    public Proposal proposal() {
        return Proposal.of(feature(), cost);
    }

    /** What the earlier rows say of each region of a recalled partition. */
    public List<Utility> recalled() {
        int outputs = survey.outputs();
        double unit = survey.study().loss().unit();
        return rectangles.stream()
                .map(rectangle -> new Utility(
                        IntStream.range(0, outputs)
                                .mapToObj(k -> unit
                                        * rectangle.recalled()[k]
                                        / rectangle.recalled()[outputs + k])
                                .toList(),
                        IntStream.range(0, outputs)
                                .mapToObj(k -> rectangle.recalled()[outputs + k] / unit / unit)
                                .toList(),
                        rectangle.earlierRows()))
                .toList();
    }

    private List<Variable> used() {
        return rectangles.stream()
                .flatMap(rectangle -> rectangle.sides().keySet().stream())
                .distinct()
                .sorted(Comparator.comparingInt(survey::position))
                .toList();
    }

    /** The axes that may be cut, beside those that are. */
    private List<Variable> axes() {
        List<Variable> used = used();
        return survey.axes().stream()
                .filter(axis -> survey.welcomes(
                        Stream.concat(used.stream(), Stream.of(axis)).distinct().toList()))
                .toList();
    }

    /** A numeric target's noise is what the regions leave of it, so each split makes the next easier to see. */
    private double sharpness() {
        if (!(survey.study().loss() instanceof NumberLoss)) {
            return 1;
        }
        double explained = 0;
        for (Rectangle rectangle : rectangles) {
            double[] sums = rectangle.sums();
            double before = rectangle.recalled()[1] > 0
                    ? rectangle.recalled()[0] / rectangle.recalled()[1]
                    : 0;
            explained += sums[1] > 0 ? Math.pow(sums[0] - before * sums[1], 2) / sums[1] : 0;
        }
        double total = 0;
        for (int row = 0; row < survey.rows(); row++) {
            total += Math.pow(survey.evidence().gradient()[row], 2)
                    / survey.evidence().curvature()[row];
        }
        return 1 / Math.max(1e-3, 1 - explained / (total + Double.MIN_NORMAL));
    }

    private double gain(double[] part, double[] whole, double sharpness) {
        return survey.gain(Vectors.times(sharpness, part), Vectors.times(sharpness, whole), Double.NEGATIVE_INFINITY);
    }

    private double apart(List<Rectangle> pair, double sharpness) {
        double[] first = pair.get(0).known();
        return gain(first, Vectors.plus(first, 1, pair.get(1).known()), sharpness);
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
                        .reduce((one, other) -> other.assurance > one.assurance + 1e-9 ? other : one)
                        .stream()
                        .toList();
    }

    private Partition replacing(List<Rectangle> removed, List<Rectangle> added, double addedCost) {
        List<Rectangle> changed = new ArrayList<>(rectangles);
        int at = changed.indexOf(removed.get(0));
        changed.removeAll(removed);
        changed.addAll(at, added);
        return new Partition(survey, dichotomies, changed, cost + addedCost, changes + 1);
    }
}
