package lamina.engine;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import lamina.knowledge.Candidate;
import lamina.knowledge.Described;
import lamina.knowledge.PrimitivePattern;
import lamina.knowledge.Transient;
import lamina.knowledge.Veto;
import lamina.model.Firing;
import lamina.model.RulePlace;
import org.jspecify.annotations.Nullable;

/** A firing that made a fact, with the steps that made the facts it matched. */
final class Step {
    private final RulePlace rule;
    private final long sequence;
    private final List<Step> parents;
    private final Class<?> type;
    /** Whether it made a pattern on new axes, even if another pattern suggested them. */
    private final boolean newSubspace;

    private List<Described> matched;
    private @Nullable Object made;
    private @Nullable Firing words;

    Step(RulePlace rule, long sequence, List<Described> matched, @Nullable Object made, List<Step> parents) {
        this.rule = rule;
        this.sequence = sequence;
        this.matched = matched;
        this.made = made;
        this.type = made == null ? Void.class : made.getClass();
        this.newSubspace = made instanceof PrimitivePattern pattern && pattern.refines() == null;
        this.parents = parents;
    }

    /** A rule may match the fact that it goes on to insert, by way of {@code from}. It is not made from itself. */
    Step making(Object fact, long at) {
        return new Step(
                rule, at, matched.stream().filter(other -> !other.equals(fact)).toList(), fact, parents);
    }

    /** The same firing, as the maker of what it contributed to. */
    Step standingFor(Described whole) {
        return new Step(rule, sequence, matched, whole, parents);
    }

    private boolean before(Step other) {
        return sequence < other.sequence;
    }

    RulePlace rule() {
        return rule;
    }

    /** Puts this step and its ancestors into words, and lets go of their facts, which hold whole columns. */
    Firing freeze() {
        if (words == null) {
            words = new Firing(
                    rule,
                    matched.stream().map(Described::describe).toList(),
                    made instanceof Described fact ? List.of(fact.describe()) : List.of(),
                    List.of());
            matched = List.of();
            made = null;
            parents.forEach(Step::freeze);
        }
        return words;
    }

    /** For the step that accepted a candidate: the rule that first made a fact of the type that was proposed. */
    RulePlace former() {
        Step step = parent(Candidate.class).orElse(this);
        for (Optional<Step> veto = step.parent(Veto.class); veto.isPresent(); veto = step.parent(Veto.class)) {
            step = veto.get().parent(Candidate.class).orElse(veto.get());
        }
        Optional<Step> earlier = step.parents.stream()
                .filter(parent -> Transient.class.isAssignableFrom(parent.type))
                .findFirst();
        while (earlier.isPresent()) {
            step = earlier.get();
            earlier = step.newSubspace ? Optional.empty() : step.parent(step.type);
        }
        return step.rule;
    }

    private Optional<Step> parent(Class<?> madeType) {
        return parents.stream().filter(parent -> parent.type == madeType).findFirst();
    }

    /**
     * For the step that accepted a candidate: it and all its ancestors, in the order in which they fired.
     *
     * @param sources steps that the candidate rests on, though no rule matched their facts: knowledge, and lower layers
     */
    List<Firing> lineage(List<Step> sources) {
        Step proposing = parent(Candidate.class).orElse(this);
        List<Step> earlier =
                sources.stream().filter(source -> source.before(proposing)).toList();
        Function<Step, Stream<Step>> beneath = step ->
                Stream.concat(step.parents.stream(), step.equals(proposing) ? earlier.stream() : Stream.empty());
        Set<Step> found = new TreeSet<>(Comparator.comparingLong(step -> step.sequence));
        for (Deque<Step> open = new ArrayDeque<>(List.of(this)); !open.isEmpty(); ) {
            Step step = open.pop();
            if (found.add(step)) {
                beneath.apply(step).forEach(open::add);
            }
        }
        List<Long> order = found.stream().map(step -> step.sequence).toList();
        return found.stream()
                .map(step -> new Firing(
                        step.rule,
                        step.freeze().matched(),
                        step.freeze().made(),
                        beneath.apply(step)
                                .map(parent -> order.indexOf(parent.sequence))
                                .distinct()
                                .sorted()
                                .toList()))
                .toList();
    }
}
