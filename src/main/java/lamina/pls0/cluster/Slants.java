package lamina.pls0.cluster;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.BestLiteral;
import lamina.fit.Guidance;
import lamina.fit.Screening;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.model.Condition;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.pls0.Superposition;
import lamina.pls0.UtilityDescriptor;
import lamina.table.Bits;

/** Draws one slanted boundary, a threshold on a weighted sum, where a box has thresholds on two numbers. */
public final class Slants {
    private static final int FEWEST_VALUES = 16;
    private static final int MOST_SUMMED = 3;
    private static final double[] ROUND_NUMBERS = {1, 2, 5};
    private static final int WEIGHTS = 4;
    private static final double SUM_COST = 1 + Math.log(WEIGHTS);

    private final Superposition box;
    private final Screening survey;
    private final List<Variable> axes;
    private final List<Condition> conditions;

    private Slants(Superposition box) {
        this.box = box;
        this.survey = box.screening();
        this.axes = survey.axes(box.members().get(0));
        this.conditions = box.descriptor().regions().get(0).conditions();
    }

    /** The best such change to a pattern of one region; nothing if it has no two thresholds that may be joined. */
    public static List<Superposition> of(Superposition box) {
        Slants slants = new Slants(box);
        boolean plain = slants.conditions.stream()
                .map(Condition::axes)
                .toList()
                .equals(IntStream.range(0, slants.axes.size())
                        .mapToObj(List::of)
                        .toList());
        List<Integer> free = IntStream.range(0, plain ? slants.axes.size() : 0)
                .filter(axis -> slants.side(axis) != 0)
                .boxed()
                .toList();
        return free.stream()
                .flatMap(one -> free.stream().filter(other -> other > one).flatMap(other -> slants.joining(one, other)))
                .max(Comparator.comparingDouble(Superposition::assurance))
                .stream()
                .toList();
    }

    /** 1 if the box lies above a threshold on the axis, -1 if below, and 0 if the axis cannot be part of a sum. */
    private int side(int axis) {
        Variable variable = axes.get(axis);
        return conditions.get(axis) instanceof Condition.Between between
                        && (between.above() == null) != (between.atMost() == null)
                        && variable.scale().size() >= FEWEST_VALUES
                        && variable.term().depth() == 0
                        && survey.study().guidance().cuts(variable.term()) == null
                ? between.atMost() == null ? 1 : -1
                : 0;
    }

    private Stream<Superposition> joining(int one, int other) {
        Variable first = axes.get(one);
        Variable second = axes.get(other);
        Guidance guidance = survey.study().guidance();
        if (first.columns().size() >= MOST_SUMMED
                || second.columns().size() > 1
                || first.columns().stream()
                        .anyMatch(column -> second.columns().contains(column)
                                || !guidance.unit(new Term.Input(column)).equals(guidance.unit(second.term())))) {
            return Stream.empty();
        }
        long[] inside = Bits.where(survey.rows(), row -> true);
        List<Term> terms = new ArrayList<>();
        List<Condition> kept = new ArrayList<>();
        for (int axis = 0; axis < axes.size(); axis++) {
            if (axis != one && axis != other) {
                inside = Bits.and(inside, axes.get(axis).rows(conditions.get(axis)));
                terms.add(axes.get(axis).term());
                kept.add(moved(conditions.get(axis), terms.size()));
            }
        }
        int[] rows = Bits.list(inside);
        return weights(width(first.scale()) / width(second.scale())).flatMap(weight -> {
            Term weighed = weight == 1
                    ? second.term()
                    : new Term.Apply(Op.MULTIPLY, List.of(new Term.Constant(weight), second.term()));
            Variable sum = survey.variables()
                    .of(new Term.Apply(
                            side(one) == side(other) ? Op.ADD : Op.SUBTRACT, List.of(first.term(), weighed)));
            double[] sums = new double[(sum.scale().size() + 1) * survey.width()];
            survey.tally(sum.codes(), rows, rows.length, sums);
            return Stream.ofNullable(BestLiteral.best(survey, sum.scale(), sums, survey.totals()))
                    .map(choice -> slanted(sum, choice.literal(), terms, kept));
        });
    }

    private Superposition slanted(Variable sum, Literal literal, List<Term> others, List<Condition> kept) {
        Member member =
                new Member(Stream.concat(Stream.of(sum.term()), others.stream()).toList(), 1);
        Region region = new Region(
                Stream.concat(Stream.of(literal.on(0)), kept.stream()).toList());
        List<Scale> scales = survey.axes(member).stream().map(Variable::scale).toList();
        double cost = box.descriptor().cost() - literal.cost() + SUM_COST;
        return Superposition.of(
                survey, List.of(member), box.membersCost(), new UtilityDescriptor(scales, List.of(region), cost));
    }

    private static Condition moved(Condition condition, int axis) {
        if (condition instanceof Condition.Between between) {
            return new Condition.Between(axis, between.above(), between.atMost(), between.orMissing());
        }
        return condition instanceof Condition.Among among
                ? new Condition.Among(axis, among.values(), among.orMissing())
                : new Condition.Exactly(axis, ((Condition.Exactly) condition).value());
    }

    /** The round numbers nearest to a ratio, so that the sum is easy to read. */
    private static Stream<Double> weights(double ratio) {
        int power = (int) Math.floor(Math.log10(ratio));
        return IntStream.rangeClosed(power - 1, power + 1)
                .filter(unused -> ratio > 1e-12 && ratio < 1e12)
                .boxed()
                .flatMap(exponent -> Arrays.stream(ROUND_NUMBERS).mapToObj(digit -> BigDecimal.valueOf(digit)
                        .scaleByPowerOfTen(exponent)
                        .doubleValue()))
                .sorted(Comparator.comparingDouble(weight -> Math.abs(Math.log(weight / ratio))))
                .limit(WEIGHTS);
    }

    /** The span of the middle half of a scale's codes. */
    private static double width(Scale scale) {
        return scale.point(3 * scale.size() / 4) instanceof Double high
                        && scale.point(scale.size() / 4) instanceof Double low
                ? high - low
                : 0;
    }
}
