package lamina.pls0.closure;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.fit.Operator;
import lamina.fit.Screening;
import lamina.fit.bins.Layout;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Term;
import lamina.pls0.Structure;
import lamina.pls0.Superposition;
import lamina.pls0.overlay.Recruitment;
import org.jspecify.annotations.Nullable;

/** A superposition that is closed under some operators. */
public record Closure(Superposition superposition, List<Operator> operators) {
    static final int MOST_MEMBERS = 600;
    private static final double OPERATOR_COST = 2;

    /** A group under its operators; a pattern or class under none. */
    public static Closure of(Structure structure) {
        return new Closure(
                structure.superposition(), structure instanceof PatternGroup group ? group.generators() : List.of());
    }

    public double assurance() {
        return superposition.assurance();
    }

    /** The share of its naming cost that it earns back. */
    public double earned() {
        return superposition.gain() / superposition.cost();
    }

    public List<Closure> trials(List<OperatorKind> kinds) {
        return trials(kinds, Set.of());
    }

    /**
     * This as it is, and closed under each further operator of these kinds that adds members.
     *
     * @param dissimilar the columns that permutations leave out
     */
    public List<Closure> trials(List<OperatorKind> kinds, Collection<Member> dissimilar) {
        Set<String> used = operators.stream().map(Operator::name).collect(Collectors.toSet());
        Set<Set<Member>> tried = new HashSet<>();
        List<Closure> trials = new ArrayList<>(List.of(this));
        for (Operator operator : available(kinds, dissimilar)) {
            List<Member> members = used.contains(operator.name()) ? List.of() : orbit(operator);
            if (members.size() > superposition.members().size()
                    && subspaces(members) > 1
                    && tried.add(Set.copyOf(members))) {
                trials.add(new Closure(superposition.over(members, cost(operator, members)), with(operator)));
            }
        }
        return trials;
    }

    private List<Operator> with(Operator operator) {
        return Stream.concat(operators.stream(), Stream.of(operator)).toList();
    }

    /** The cost of naming the members: the operator, and those of them that it would not have made anyway. */
    private double cost(Operator operator, List<Member> members) {
        if (operator instanceof Permutation permutation) {
            int kinds = superposition.descriptor().scales().stream()
                    .distinct()
                    .mapToInt(scale -> superposition.screening().kind(scale).size())
                    .sum();
            return OPERATOR_COST
                    + Recruitment.kindsCost(superposition)
                    + Recruitment.cost(kinds, permutation.alike().size()) / 2;
        }
        int named = operators.isEmpty() ? superposition.members().size() : 1;
        double grown = subspaces(members) / (double) subspaces(superposition.members());
        double generators = named == 1 || !operator.complete()
                ? superposition.membersCost()
                : superposition.membersCost() * Math.min(1, shapes(operator) / (double) named);
        return OPERATOR_COST + Math.max(0, generators - Math.log(grown));
    }

    private long shapes(Operator shift) {
        return superposition.members().stream()
                .map(member -> Set.copyOf(shift.images(member)))
                .distinct()
                .count();
    }

    private static long subspaces(List<Member> members) {
        return members.stream().map(Member::columns).distinct().count();
    }

    private List<Operator> available(List<OperatorKind> kinds, Collection<Member> dissimilar) {
        Screening screening = superposition.screening();
        Layout layout = screening.study().layout();
        List<Operator> available = new ArrayList<>();
        List<@Nullable Operator> beforeSwaps = new ArrayList<>(Collections.singletonList(null));
        if (kinds.contains(OperatorKind.EXPERT)) {
            available.addAll(screening.study().guidance().operators());
        }
        if (kinds.contains(OperatorKind.SHIFT)) {
            available.add(Motion.shift(layout));
            available.addAll(Motion.partialShifts(layout));
        }
        if (kinds.contains(OperatorKind.TURN)) {
            boolean everywhere =
                    operators.stream().anyMatch(operator -> operator.name().equals("shift"));
            List<Motion> turns = Motion.turns(layout).stream()
                    .map(turn -> everywhere ? turn.nudged() : turn)
                    .toList();
            available.addAll(turns);
            turns.stream().filter(turn -> !turn.name().equals("quarter turn")).forEach(beforeSwaps::add);
        }
        if (kinds.contains(OperatorKind.PERMUTATION)
                && operators.isEmpty()
                && superposition.members().stream()
                        .flatMap(member -> member.columns().stream())
                        .allMatch(column -> layout.place(column) == null)) {
            available.addAll(permutations(dissimilar));
        }
        List<Scale> scales = superposition.descriptor().scales();
        if (kinds.contains(OperatorKind.SWAP)
                && scales.stream().distinct().count() == 1
                && operators.stream().noneMatch(ValueSwap.class::isInstance)) {
            beforeSwaps.forEach(motion -> available.addAll(ValueSwap.of(scales.get(0), -1, motion)));
            available.addAll(ValueSwap.of(scales.get(0), 1, null));
        }
        return available;
    }

    /** Among the columns that the members use, and among all of their kinds that were not found dissimilar. */
    private List<Operator> permutations(Collection<Member> dissimilar) {
        Screening screening = superposition.screening();
        Set<Variable> used = superposition.members().stream()
                .flatMap(member -> member.axes().stream())
                .map(screening.variables()::of)
                .collect(Collectors.toSet());
        Set<Variable> all = superposition.descriptor().scales().stream()
                .flatMap(scale -> screening.kind(scale).stream())
                .filter(variable -> used.contains(variable) || !dissimilar.contains(Member.of(variable.term())))
                .collect(Collectors.toSet());
        return Stream.of(all, used)
                .<Operator>map(alike ->
                        new Permutation("any permutation of the " + alike.size() + " alike columns", screening, alike))
                .toList();
    }

    /** The members and all their images. Empty if there are too many, or if the operators contradict each other. */
    private List<Member> orbit(Operator added) {
        List<List<Integer>> symmetries = superposition.descriptor().symmetries();
        List<Operator> all = with(added);
        List<Member> members = new ArrayList<>();
        Map<List<Term>, Integer> signs = new HashMap<>();
        List<Set<List<Term>>> covered =
                all.stream().<Set<List<Term>>>map(operator -> new HashSet<>()).toList();
        Consumer<Member> admit = member -> {
            members.add(member);
            symmetries.forEach(
                    order -> signs.put(order.stream().map(member.axes()::get).toList(), member.sign()));
        };
        superposition.members().forEach(admit);
        for (int at = 0; at < members.size(); at++) {
            for (int op = at < superposition.members().size() ? all.size() - 1 : 0; op < all.size(); op++) {
                List<Member> images = covered.get(op).contains(members.get(at).axes())
                        ? List.of()
                        : all.get(op).images(members.get(at));
                for (Member image : images) {
                    if (all.get(op).complete()) {
                        covered.get(op).add(image.axes());
                    }
                    Integer sign = signs.get(image.axes());
                    if ((sign != null && sign != image.sign()) || members.size() > MOST_MEMBERS) {
                        return List.of();
                    } else if (sign == null && fits(image)) {
                        admit.accept(image);
                    }
                }
            }
        }
        Set<String> columns = new Feature(List.of(), members).columns();
        return superposition.screening().study().guidance().welcomes(columns) ? members : List.of();
    }

    /** Whether each axis is a variable that the search may use, or a swap of one, and of the right kind. */
    private boolean fits(Member image) {
        Screening screening = superposition.screening();
        for (int axis = 0; axis < image.axes().size(); axis++) {
            Term term = image.axes().get(axis);
            if (!screening.uses(term instanceof Term.Swap swap ? swap.of() : term)
                    || screening.variables().of(term).scale()
                            != superposition.descriptor().scales().get(axis)) {
                return false;
            }
        }
        return true;
    }
}
