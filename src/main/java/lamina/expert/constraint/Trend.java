package lamina.expert.constraint;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Term;

/** How a term moves as one column grows and all else stays equal, whatever the other columns hold. */
enum Trend {
    LEVEL,
    UP,
    DOWN,
    UNKNOWN;

    private static final Set<Op> TRUTHS = Set.of(Op.LESS, Op.AT_MOST, Op.EQUAL, Op.AND, Op.OR, Op.NOT, Op.PARITY);

    /** The column is a numeric input, or the rank of an ordered text. */
    static Trend of(Term term, Term column) {
        if (term.equals(column)) {
            return UP;
        } else if (!term.columns().containsAll(column.columns())) {
            return LEVEL;
        } else if (term instanceof Term.Named named) {
            return of(named.of(), column);
        } else if (term instanceof Term.Count count) {
            return steps(count.of(), column)
                    .map(steps -> steps.stream()
                            .map(step ->
                                    step.to() == count.region() ? UP : step.from() == count.region() ? DOWN : LEVEL)
                            .reduce(LEVEL, Trend::plus))
                    .orElse(UNKNOWN);
        }
        return term instanceof Term.Apply apply ? applied(apply, column) : UNKNOWN;
    }

    /** The steps between regions that a feature's members can take, reversed for one that counts against; absent if unknown. */
    static Optional<Set<RegionStep>> steps(Feature feature, Term column) {
        Set<RegionStep> all = new LinkedHashSet<>();
        for (int axis = 0; axis < feature.members().get(0).axes().size(); axis++) {
            Trend trend = LEVEL;
            for (Member member : feature.members()) {
                trend = trend.plus(of(member.axes().get(axis), column).times(member.sign()));
            }
            Optional<Set<RegionStep>> steps =
                    trend == LEVEL ? Optional.of(Set.of()) : RegionStep.along(feature.regions(), axis);
            if (trend == UNKNOWN || steps.isEmpty()) {
                return Optional.empty();
            }
            for (RegionStep step : trend == LEVEL ? steps.get() : betweenCells(feature, axis, steps.get())) {
                all.add(trend == UP ? step : step.reversed());
            }
        }
        return Optional.of(all);
    }

    /** A step into a curve's region may land on any knot, and along its own axis the knots follow each other. */
    private static List<RegionStep> betweenCells(Feature feature, int axis, Set<RegionStep> steps) {
        int last = feature.regions().size() - 1;
        int cells = feature.cells();
        IntFunction<IntStream> cellsOf = region -> region < last
                ? IntStream.of(region)
                : region == last ? IntStream.range(last, cells) : IntStream.of(cells);
        return Stream.concat(
                        steps.stream().flatMap(step -> cellsOf.apply(step.from())
                                .boxed()
                                .flatMap(from -> cellsOf.apply(step.to()).mapToObj(to -> new RegionStep(from, to)))),
                        IntStream.range(last + 1, axis == 0 ? cells : 0)
                                .mapToObj(knot -> new RegionStep(knot - 1, knot)))
                .toList();
    }

    /** A quotient by a column, a root or a logarithm can turn round or go missing, so none of them has a trend. */
    private static Trend applied(Term.Apply apply, Term column) {
        List<Term> args = apply.args();
        List<Trend> trends = args.stream().map(arg -> of(arg, column)).toList();
        Trend together = trends.stream().reduce(LEVEL, Trend::plus);
        boolean truths = IntStream.range(0, args.size()).allMatch(i -> trends.get(i) == LEVEL || truth(args.get(i)));
        return switch (apply.op()) {
            case ADD, MIN, MAX, FLOOR -> together;
            case SUBTRACT -> trends.get(0).plus(trends.get(1).times(-1));
            case LESS, AT_MOST -> trends.get(1).plus(trends.get(0).times(-1));
            case AND, OR -> truths ? together : UNKNOWN;
            case NOT -> truths ? together.times(-1) : UNKNOWN;
            case MULTIPLY -> scaled(args, trends);
            case DIVIDE -> args.get(1) instanceof Term.Constant ? scaled(args, trends) : UNKNOWN;
            default -> UNKNOWN;
        };
    }

    /** A product has a trend if all its factors but one are constants or truths. */
    private static Trend scaled(List<Term> factors, List<Trend> trends) {
        int moving = IntStream.range(0, trends.size())
                .filter(i -> trends.get(i) != LEVEL)
                .findFirst()
                .orElse(0);
        Trend product = trends.get(moving);
        for (int i = 0; i < factors.size(); i++) {
            if (factors.get(i) instanceof Term.Constant constant) {
                product = product.times(constant.value());
            } else if (i != moving && !(trends.get(i) == LEVEL && truth(factors.get(i)))) {
                return UNKNOWN;
            }
        }
        return product;
    }

    private static boolean truth(Term term) {
        if (term instanceof Term.Count count) {
            return count.of().members().size() == 1
                    && count.of().members().get(0).sign() > 0;
        }
        return term instanceof Term.Named named
                ? truth(named.of())
                : term instanceof Term.OneOf || (term instanceof Term.Apply apply && TRUTHS.contains(apply.op()));
    }

    private Trend plus(Trend other) {
        return this == LEVEL || this == other ? other : other == LEVEL ? this : UNKNOWN;
    }

    private Trend times(double factor) {
        return factor >= 0 || this == LEVEL || this == UNKNOWN ? this : this == UP ? DOWN : UP;
    }
}
