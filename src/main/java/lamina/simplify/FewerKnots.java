package lamina.simplify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Block;
import lamina.fit.Curves;
import lamina.fit.Proposal;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.select.Accepted;
import lamina.select.Evaluation;

/** A curve as its knots are taken out or moved. The new knots lie on the old curve. */
public final class FewerKnots {
    private final Evaluation evaluation;
    private final Block block;
    private final Feature feature;
    private final Curve curve;
    private final Hessian hessian;

    /** The cell of the first knot. */
    private final int first;

    private FewerKnots(Block block, Evaluation evaluation) {
        this.evaluation = evaluation;
        this.block = block;
        feature = block.proposal().feature();
        curve = Objects.requireNonNull(feature.curve());
        hessian = evaluation.fit().evidence().hessian(block.design());
        first = feature.regions().size() - 1;
    }

    /** Without each end knot that costs less than so many nats a number to lose: the curve is then level past the next one. */
    public static List<Simpler> levelled(Accepted feature, Evaluation evaluation, double price) {
        return Simpler.block(feature, evaluation)
                .filter(block -> block.proposal().feature().curve() != null)
                .flatMap(block -> {
                    FewerKnots now = new FewerKnots(block, evaluation);
                    for (int end : new int[] {1, 0}) {
                        while (now.last() > 1 && now.cost(end * now.last()) < price) {
                            now = now.without(end * now.last());
                        }
                    }
                    return now.result(feature, block);
                })
                .stream()
                .toList();
    }

    /** With its ends drawn in and the cheapest knots gone, until it is within a limit. If it never is, it is no feature. */
    static Simpler within(TableLimit limit, Accepted feature, Evaluation evaluation, Block block) {
        FewerKnots now = new FewerKnots(block, evaluation).drawnIn(limit.rows());
        while (now.last() > 1 && limit.broken(now.block, evaluation)) {
            FewerKnots at = now;
            long[] rows = at.support();
            now = at.without(IntStream.rangeClosed(0, at.last())
                    .boxed()
                    .min(Comparator.comparing((Integer knot) -> rows[at.first + knot] >= limit.rows())
                            .thenComparingDouble(at::cost))
                    .orElseThrow());
        }
        return now.result(feature, block)
                .filter(simpler -> !limit.broken(Objects.requireNonNull(simpler.form()), evaluation))
                .orElseGet(() -> Simpler.none(feature, evaluation));
    }

    private int last() {
        return curve.knots().size() - 1;
    }

    private long[] support() {
        return block.design().support(evaluation.study().variables().counts());
    }

    /** With so many rows at or past each end that had fewer, and without any region before the curve that has fewer. */
    private FewerKnots drawnIn(double least) {
        long[] rows = support();
        double low = rows[first] < least ? reached(least, 1) : curve.knots().get(0);
        double high = rows[first + last()] < least
                ? reached(least, -1)
                : curve.knots().get(last());
        List<Double> knots = low < high
                ? Stream.of(List.of(low), curve.knots(), List.of(high))
                        .flatMap(List::stream)
                        .filter(knot -> knot >= low && knot <= high)
                        .distinct()
                        .toList()
                : curve.knots();
        return through(
                IntStream.range(0, first)
                        .filter(region -> rows[region] >= least)
                        .toArray(),
                knots);
    }

    /** The value at which so many rows have been passed: from the least up, or with a sign of -1 from the greatest down. */
    private double reached(double rows, int sign) {
        double[] numbers = evaluation
                .study()
                .variables()
                .numbers(feature.members().get(0).axes().get(0));
        double[] counts = evaluation.study().variables().counts();
        double passed = 0;
        for (int row : IntStream.range(0, numbers.length)
                .filter(at -> !Double.isNaN(numbers[at]))
                .boxed()
                .sorted(Comparator.comparingDouble(at -> sign * numbers[at]))
                .toList()) {
            passed += counts[row];
            if (passed >= rows) {
                return numbers[row] + 0.0;
            }
        }
        return sign * Double.POSITIVE_INFINITY;
    }

    /** For each number saved, in nats. */
    private double cost(int knot) {
        double[] gaps = Vectors.plus(
                at(curve.knots().get(knot), curve, utilities(-1)),
                -1,
                at(curve.knots().get(knot), new Curve(others(knot), false, false), utilities(knot)));
        double[] weights = Arrays.stream(hessian.matrices())
                .mapToDouble(matrix -> matrix.diagonal(first + knot))
                .toArray();
        return RegionPool.cost(gaps, weights, evaluation.fit());
    }

    private List<Double> others(int knot) {
        List<Double> knots = new ArrayList<>(curve.knots());
        knots.remove(knot);
        return knots;
    }

    /** Those of all knots but one. */
    private double[] utilities(int omitted) {
        return Vectors.select(
                block.utilities(),
                IntStream.rangeClosed(0, last())
                        .filter(knot -> knot != omitted)
                        .map(knot -> first + knot)
                        .toArray(),
                evaluation.outputs());
    }

    private double[] at(double number, Curve shape, double[] utilities) {
        int outputs = evaluation.outputs();
        int line = shape.line(number);
        double along = shape.along(number, line);
        double[] value = new double[outputs];
        Arrays.setAll(
                value, k -> (1 - along) * utilities[line * outputs + k] + along * utilities[(line + 1) * outputs + k]);
        return value;
    }

    private FewerKnots without(int knot) {
        return through(IntStream.range(0, first).toArray(), others(knot));
    }

    private FewerKnots through(int[] regions, List<Double> knots) {
        Curve shape = new Curve(
                knots,
                curve.runsBelow() && knots.get(0).equals(curve.knots().get(0)),
                curve.runsAbove()
                        && knots.get(knots.size() - 1).equals(curve.knots().get(last())));
        Feature simpler = new Feature(
                IntStream.concat(Arrays.stream(regions), IntStream.of(first))
                        .mapToObj(feature.regions()::get)
                        .toList(),
                feature.members(),
                shape);
        double[] utilities = Stream.concat(
                        Stream.of(Vectors.select(block.utilities(), regions, evaluation.outputs())),
                        knots.stream().map(knot -> at(knot, curve, utilities(-1))))
                .flatMapToDouble(Arrays::stream)
                .toArray();
        Proposal old = block.proposal();
        Proposal proposal = new Proposal(
                simpler,
                Curves.walk(regions.length, IntStream.range(0, knots.size()).toArray()),
                old.cost(),
                old.weak());
        return new FewerKnots(
                evaluation
                        .study()
                        .counted(proposal)
                        .standingFor(block, utilities, evaluation.fit().evidence()),
                evaluation);
    }

    private Optional<Simpler> result(Accepted accepted, Block before) {
        Feature old = before.proposal().feature();
        return feature.equals(old)
                ? Optional.empty()
                : Simpler.of(
                        accepted,
                        evaluation,
                        block.proposal(),
                        block.utilities(),
                        Objects.requireNonNull(old.curve()).knots().size() + " knots as " + (last() + 1));
    }
}
