package lamina.numeric;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.BestLiteral;
import lamina.fit.Fit;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Vectors;
import lamina.model.Condition;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.pls0.Superposition;
import lamina.pls0.UtilityDescriptor;
import lamina.pls0.cluster.PrimitivePattern;
import lamina.select.Round;
import lamina.table.Bits;

/** Draws one slanted boundary, a threshold on a weighted sum, where a box has thresholds on numbers. */
public final class SlantScreen {
    private static final int FEWEST_ROWS = 30;

    /** A threshold suffers about this many times as much from a wrong weight as a smooth curve does. */
    private static final double SHARPNESS = 2;

    private SlantScreen() {}

    /** The box with a sum in the place of each of its thresholds, and of all of them; the sum is fitted, or is one of these totals. */
    public static List<Superposition> of(PrimitivePattern box, Round round, List<Construct> totals) {
        Screening screening = round.survey();
        List<Variable> usable = Measurements.usable(screening, round.ranked(), false);
        List<Variable> axes = screening.axes(box.specifier());
        List<Condition> conditions =
                box.superposition().descriptor().regions().get(0).conditions();
        List<Condition> thresholds = conditions.stream()
                .filter(test -> test instanceof Condition.Between between
                        && (between.above() == null) != (between.atMost() == null)
                        && (usable.contains(axes.get(between.axis())) || isSum(axes.get(between.axis())))
                        && !axes.get(between.axis()).scale().exact())
                .toList();
        if (thresholds.isEmpty()
                || usable.size() < 2
                || conditions.stream().anyMatch(test -> test.axes().size() > 1)) {
            return List.of();
        }
        return Stream.concat(Stream.of(thresholds), thresholds.stream().map(List::of))
                .distinct()
                .limit(3)
                .flatMap(replaced -> slanted(box, round, usable, totals, replaced))
                .toList();
    }

    private static boolean isSum(Variable axis) {
        return axis.term() instanceof Term.Apply apply && apply.op() == Op.ADD;
    }

    /** A sum that the model has already is fitted anew, as if the features on it were not there. */
    private static Stream<Superposition> slanted(
            PrimitivePattern box,
            Round round,
            List<Variable> usable,
            List<Construct> totals,
            List<Condition> replaced) {
        List<Variable> axes = round.survey().axes(box.specifier());
        List<Term> known = replaced.stream()
                .map(test -> axes.get(test.axes().get(0)))
                .filter(SlantScreen::isSum)
                .map(Variable::term)
                .toList();
        Fit fit = known.isEmpty()
                ? round.fit()
                : round.fit()
                        .minus(
                                block -> !Collections.disjoint(
                                        known,
                                        block.proposal()
                                                .feature()
                                                .members()
                                                .get(0)
                                                .axes()),
                                block -> true);
        Screening screening =
                known.isEmpty() ? round.survey() : new Screening(round.survey().study(), fit, List.of());
        List<Condition> kept = box.superposition().descriptor().regions().get(0).conditions().stream()
                .filter(test -> !replaced.contains(test))
                .toList();
        int[] rows = Bits.list(kept.stream()
                .map(test -> axes.get(test.axes().get(0)).rows(test))
                .reduce(Bits.where(screening.rows(), row -> true), Bits::and));
        if (rows.length < FEWEST_ROWS) {
            return Stream.empty();
        }
        SumScreen screen = new SumScreen(screening, fit, usable, false, rows);
        double[] start = new double[usable.size()];
        for (Condition test : replaced) {
            double[] along = screen.slopes(
                    screening.variables().numbers(axes.get(test.axes().get(0)).term()));
            start = Vectors.plus(start, ((Condition.Between) test).above() == null ? -1 : 1, along);
        }
        Stream<Construct> sums = Stream.concat(screen.alone(List.of(start), SHARPNESS).stream(), totals.stream());
        return sums.flatMap(sum -> {
            Variable axis = screening.variables().of(sum.term());
            double[] tallies = new double[(axis.scale().size() + 1) * screening.width()];
            screening.tally(axis.codes(), rows, rows.length, tallies);
            return Optional.ofNullable(BestLiteral.best(screening, axis.scale(), tallies, screening.totals()))
                    .map(best -> {
                        List<Variable> all = Stream.concat(
                                        Stream.of(axis),
                                        kept.stream()
                                                .map(test ->
                                                        axes.get(test.axes().get(0))))
                                .toList();
                        Region region = new Region(IntStream.range(0, all.size())
                                .mapToObj(at -> at == 0 ? best.literal().on(0) : moved(kept.get(at - 1), at))
                                .toList());
                        double cost =
                                box.superposition().descriptor().cost() * all.size() / (kept.size() + replaced.size());
                        return Superposition.of(
                                screening,
                                List.of(Superposition.member(all)),
                                sum.cost() + screening.cost(all.subList(1, all.size())),
                                new UtilityDescriptor(
                                        all.stream().map(Variable::scale).toList(), List.of(region), cost));
                    })
                    .stream();
        });
    }

    private static Condition moved(Condition condition, int axis) {
        if (condition instanceof Condition.Between between) {
            return new Condition.Between(axis, between.above(), between.atMost(), between.orMissing());
        }
        return condition instanceof Condition.Among among
                ? new Condition.Among(axis, among.values(), among.orMissing())
                : new Condition.Exactly(axis, ((Condition.Exactly) condition).value());
    }
}
