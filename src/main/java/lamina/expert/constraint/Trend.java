package lamina.expert.constraint;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Term;

/** How a term moves as one column grows and all else stays equal, whatever the other columns hold. */
enum Trend {
    LEVEL,
    UP,
    DOWN,
    UNKNOWN;

    /** The inputs of a derived column have no trend in it, since many changes of theirs would raise it. */
    static Trend of(Term term, Direction direction) {
        if (bare(term).equals(bare(direction.column()))) {
            return UP;
        } else if (direction.held().contains(term)
                || Collections.disjoint(term.columns(), direction.column().columns())) {
            return LEVEL;
        } else if (term instanceof Term.Named named) {
            return of(named.of(), direction);
        } else if (term instanceof Term.Count count) {
            return steps(count.of(), direction)
                    .map(steps -> steps.stream()
                            .map(step ->
                                    step.to() == count.region() ? UP : step.from() == count.region() ? DOWN : LEVEL)
                            .reduce(LEVEL, Trend::plus))
                    .orElse(UNKNOWN);
        }
        return term instanceof Term.Apply apply ? applied(apply, direction) : UNKNOWN;
    }

    /** The steps between regions that a feature's members can take, reversed for one that counts against; absent if unknown. */
    static Optional<Set<RegionStep>> steps(Feature feature, Direction direction) {
        Set<RegionStep> all = new LinkedHashSet<>();
        for (int axis = 0; axis < feature.members().get(0).axes().size(); axis++) {
            Trend trend = LEVEL;
            for (Member member : feature.members()) {
                trend = trend.plus(of(member.axes().get(axis), direction).times(member.sign()));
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

    private static Term bare(Term term) {
        return term instanceof Term.Named named ? bare(named.of()) : term.unguarded();
    }

    /** A quotient, a root or a logarithm has a trend only where signs show that it can neither turn round nor go missing. */
    private static Trend applied(Term.Apply apply, Direction direction) {
        List<Term> args = apply.args();
        List<Trend> trends = args.stream().map(arg -> of(arg, direction)).toList();
        List<Signs> signs = args.stream().map(Signs::of).toList();
        Trend together = trends.stream().reduce(LEVEL, Trend::plus);
        if (together == LEVEL) {
            return LEVEL;
        }
        boolean truths =
                IntStream.range(0, args.size()).allMatch(i -> trends.get(i) == LEVEL || Signs.truth(args.get(i)));
        return switch (apply.op()) {
            case ADD, MIN, MAX, FLOOR -> together;
            case SUBTRACT -> trends.get(0).plus(trends.get(1).times(-1));
            case LESS, AT_MOST -> trends.get(1).plus(trends.get(0).times(-1));
            case AND, OR -> truths ? together : UNKNOWN;
            case NOT -> truths ? together.times(-1) : UNKNOWN;
            case ABS -> together.times(signs.get(0));
            case MULTIPLY -> product(trends, signs);
            case DIVIDE -> product(List.of(trends.get(0), trends.get(1).power(-1, signs.get(1))), signs);
            case LOG -> signs.get(0).equals(Signs.POSITIVE) ? together : UNKNOWN;
            case SQRT -> together.power(0.5, signs.get(0));
            case POWER ->
                args.get(1) instanceof Term.Constant power ? together.power(power.value(), signs.get(0)) : UNKNOWN;
            default -> UNKNOWN;
        };
    }

    /** Each factor moves a product its own way, times the sign of the rest. */
    private static Trend product(List<Trend> trends, List<Signs> signs) {
        return IntStream.range(0, trends.size())
                .mapToObj(moving -> trends.get(moving)
                        .times(IntStream.range(0, signs.size())
                                .filter(other -> other != moving)
                                .mapToObj(signs::get)
                                .reduce(Signs.POSITIVE, Signs::times)))
                .reduce(LEVEL, Trend::plus);
    }

    /** The trend of a power of something that has this trend and these signs. */
    private Trend power(double exponent, Signs base) {
        boolean odd = Math.abs(exponent % 2) == 1;
        if (this == LEVEL || (odd && exponent > 0)) {
            return this;
        }
        boolean defined = exponent > 0 || !base.zero();
        boolean oneSided = !base.negative() || (odd && !base.positive());
        return defined && oneSided ? times(exponent) : UNKNOWN;
    }

    private Trend times(Signs factor) {
        return this != LEVEL && factor.negative() && factor.positive() ? UNKNOWN : times(factor.negative() ? -1 : 1);
    }

    private Trend plus(Trend other) {
        return this == LEVEL || this == other ? other : other == LEVEL ? this : UNKNOWN;
    }

    private Trend times(double factor) {
        return factor >= 0 || this == LEVEL || this == UNKNOWN ? this : this == UP ? DOWN : UP;
    }
}
