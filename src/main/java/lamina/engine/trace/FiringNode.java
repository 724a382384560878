package lamina.engine.trace;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import lamina.expert.Veto;
import lamina.model.provenance.Firing;
import lamina.model.provenance.RulePlace;
import lamina.pls0.cluster.PrimitivePattern;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Transient;
import org.jspecify.annotations.Nullable;

/** A firing that made a fact, with the firings that made the facts it matched. */
public final class FiringNode {
    private final RulePlace rule;
    private final long sequence;
    private final List<FiringNode> parents;
    private final Class<?> type;
    /** Whether it made a pattern on new axes, even if another pattern suggested them. */
    private final boolean newSubspace;

    private List<Described> matched;
    private @Nullable Object made;
    private @Nullable Firing words;

    FiringNode(
            RulePlace rule, long sequence, List<Described> matched, @Nullable Object made, List<FiringNode> parents) {
        this.rule = rule;
        this.sequence = sequence;
        this.matched = matched;
        this.made = made;
        this.type = made == null ? Void.class : made.getClass();
        this.newSubspace = made instanceof PrimitivePattern pattern && pattern.refines() == null;
        this.parents = parents;
    }

    /** A rule may match the fact that it goes on to insert, by way of {@code from}. It is not made from itself. */
    FiringNode making(Object fact, long at) {
        return new FiringNode(
                rule, at, matched.stream().filter(other -> !other.equals(fact)).toList(), fact, parents);
    }

    /** The same firing, as the maker of what it contributed to. */
    public FiringNode standingFor(Described whole) {
        return new FiringNode(rule, sequence, matched, whole, parents);
    }

    private boolean before(FiringNode other) {
        return sequence < other.sequence;
    }

    public RulePlace rule() {
        return rule;
    }

    /** Puts this firing and its ancestors into words, and lets go of their facts, which hold whole columns. */
    Firing freeze() {
        if (words == null) {
            words = new Firing(
                    rule,
                    matched.stream().map(Described::describe).toList(),
                    made instanceof Described fact ? List.of(fact.describe()) : List.of(),
                    List.of());
            matched = List.of();
            made = null;
            parents.forEach(FiringNode::freeze);
        }
        return words;
    }

    /** For the firing that accepted a candidate: the rule that first made a fact of the type that was proposed. */
    public RulePlace former() {
        FiringNode node = firstAccepting();
        while (node.parent(Candidate.class).isPresent()) {
            node = node.parent(Candidate.class).get();
        }
        for (Optional<FiringNode> veto = node.parent(Veto.class); veto.isPresent(); veto = node.parent(Veto.class)) {
            node = veto.get().parent(Candidate.class).orElse(veto.get());
        }
        Optional<FiringNode> earlier = node.parents.stream()
                .filter(parent -> Transient.class.isAssignableFrom(parent.type))
                .findFirst();
        while (earlier.isPresent()) {
            node = earlier.get();
            earlier = node.newSubspace ? Optional.empty() : node.parent(node.type);
        }
        return node.rule;
    }

    /** A feature that was simplified has been accepted again, in its new form. */
    private FiringNode firstAccepting() {
        return parent(Accepted.class).map(FiringNode::firstAccepting).orElse(this);
    }

    private Optional<FiringNode> parent(Class<?> madeType) {
        return parents.stream().filter(parent -> parent.type == madeType).findFirst();
    }

    /**
     * For the firing that accepted a candidate: it and all its ancestors, in the order in which they fired.
     *
     * @param sources firings that the candidate rests on, though no rule matched their facts: knowledge, and lower layers
     */
    public List<Firing> lineage(List<FiringNode> sources) {
        FiringNode proposing = firstAccepting().parent(Candidate.class).orElse(this);
        List<FiringNode> earlier =
                sources.stream().filter(source -> source.before(proposing)).toList();
        Function<FiringNode, Stream<FiringNode>> beneath = node ->
                Stream.concat(node.parents.stream(), node.equals(proposing) ? earlier.stream() : Stream.empty());
        Set<FiringNode> found = new TreeSet<>(Comparator.comparingLong(node -> node.sequence));
        for (Deque<FiringNode> open = new ArrayDeque<>(List.of(this)); !open.isEmpty(); ) {
            FiringNode node = open.pop();
            if (found.add(node)) {
                beneath.apply(node).forEach(open::add);
            }
        }
        List<Long> order = found.stream().map(node -> node.sequence).toList();
        return found.stream()
                .map(node -> new Firing(
                        node.rule,
                        node.freeze().matched(),
                        node.freeze().made(),
                        beneath.apply(node)
                                .map(parent -> order.indexOf(parent.sequence))
                                .distinct()
                                .sorted()
                                .toList()))
                .toList();
    }
}
