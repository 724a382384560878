package lamina.expert.apply;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import lamina.expert.Invariant;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Symmetry;
import lamina.expert.constraint.Invariance;
import lamina.fit.bins.Layout;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Term;
import lamina.pls0.closure.Motion;
import lamina.table.Column;
import lamina.table.Names;
import lamina.table.SequenceColumn;
import org.jspecify.annotations.Nullable;

/** Turns the Invariant facts into operators on features. They may name the expert's operators, or a layout's turns. */
final class Invariants {
    private final List<Invariant> facts;
    private final List<NamedOperator> operators = new ArrayList<>();
    private final Invariance invariance;
    private final @Nullable Invariant strands;

    /** The classes are those of the rows that are fitted, in the order of their outputs. */
    Invariants(
            List<Knowledge> all, List<NamedOperator> named, Layout layout, NameResolver names, List<String> classes) {
        strands = Knowledge.only(Invariant.class, all).stream()
                .filter(fact -> fact.operator().equals(SequenceKnowledge.REVERSE_COMPLEMENT)
                        && named.stream().noneMatch(each -> each.name().equals(fact.operator())))
                .findFirst()
                .orElse(null);
        if (strands != null && names.sequences().stream().noneMatch(SequenceColumn::nucleic)) {
            throw new KnowledgeException(
                    strands,
                    "only DNA or RNA has a reverse complement. Name such a column with --sequence, or learn from FASTA files.");
        } else if (strands != null && !strands.classes().isEmpty()) {
            throw new KnowledgeException(
                    strands, "the built-in reverse complement exchanges no classes. Name the operator alone.");
        }
        facts = Knowledge.only(Invariant.class, all).stream()
                .filter(fact -> !fact.equals(strands))
                .toList();
        Invariant exchanging = null;
        List<String> pair = List.of();
        for (Invariant fact : facts) {
            operators.add(named.stream()
                    .filter(each -> each.name().equals(fact.operator()))
                    .findFirst()
                    .orElseGet(() -> turn(fact, named, layout, names)));
            if (!fact.classes().isEmpty()) {
                if (classes.isEmpty()) {
                    throw new KnowledgeException(
                            fact, "the target is a number, so it has no classes to exchange. Name the operator alone.");
                }
                List<String> own = fact.classes().stream()
                        .map(label -> names.outcome(fact, label))
                        .distinct()
                        .toList();
                if (own.size() < 2) {
                    throw new KnowledgeException(
                            fact,
                            "Invariant names the class " + Names.quote(own.get(0))
                                    + " twice. Name two different classes.");
                } else if (exchanging != null && !own.containsAll(pair)) {
                    throw new KnowledgeException(
                            fact,
                            fact.describe() + ", and " + exchanging.describe()
                                    + ". Only one pair of classes can be exchanged.");
                }
                exchanging = fact;
                pair = own;
            }
        }
        // A fold of a small table may lack one of the classes, and then has no output to exchange.
        boolean exchanges = !pair.isEmpty() && classes.containsAll(pair);
        invariance = new Invariance(
                operators.stream().map(NamedOperator::forwards).toList(),
                facts.stream()
                        .map(fact -> exchanges && !fact.classes().isEmpty())
                        .toList(),
                classes.size() > 2 ? classes.size() : 1,
                exchanges ? classes.indexOf(pair.get(0)) : 0,
                exchanges ? classes.indexOf(pair.get(1)) : 0);
    }

    private static NamedOperator turn(Invariant fact, List<NamedOperator> named, Layout layout, NameResolver names) {
        List<Motion> turns = layout.isEmpty() ? List.of() : Motion.turns(layout);
        String name = fact.operator();
        Motion turn = turns.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new KnowledgeException(
                        fact,
                        "there is no operator " + Names.quote(name) + "; Symmetry and Swap facts make one. "
                                + Names.suggest(
                                        name,
                                        Stream.of(
                                                        named.stream().map(NamedOperator::name),
                                                        turns.stream().map(Motion::name),
                                                        names.sequences().stream()
                                                                .filter(SequenceColumn::nucleic)
                                                                .map(dna -> SequenceKnowledge.REVERSE_COMPLEMENT))
                                                .flatMap(some -> some)
                                                .toList())));
        List<Knowledge> steps = new ArrayList<>();
        Set<String> reached = new HashSet<>();
        for (Column column : names.inputs()) {
            if (layout.place(column.name()) != null) {
                List<Member> images = turn.images(Member.of(new Term.Input(column.name())));
                String to = images.isEmpty()
                        ? null
                        : images.get(0).columns().iterator().next();
                if (to == null || !reached.add(to) || names.input(fact, to).getClass() != column.getClass()) {
                    throw new KnowledgeException(
                            fact,
                            Names.quote(name)
                                    + " does not take this layout onto itself. Spell the operator out with Symmetry facts.");
                }
                steps.add(new Symmetry(name, column.name(), to));
            }
        }
        return NamedOperator.of(name, steps, names);
    }

    /** The fact that names the built-in reverse complement, if there is one. */
    @Nullable
    Invariant strands() {
        return strands;
    }

    /** The columns that a fact's operator changes. */
    Set<String> moved(Invariant fact) {
        return facts.contains(fact)
                ? operators.get(facts.indexOf(fact)).forwards().moved()
                : Set.of();
    }

    Invariance invariance() {
        return invariance;
    }

    List<NamedOperator> operators() {
        return operators;
    }

    Optional<Knowledge> broken(Feature feature) {
        int broken = invariance.broken(feature);
        return broken < 0 ? Optional.empty() : Optional.of(facts.get(broken));
    }

    /** The texts that a model must know in a column, so that a text is never missing where its image is not. */
    List<String> texts(String column, Function<String, List<String>> seen) {
        List<String> reached = new ArrayList<>(List.of(column));
        Set<String> texts = new LinkedHashSet<>();
        for (int at = 0; at < reached.size(); at++) {
            String from = reached.get(at);
            texts.addAll(seen.apply(from));
            for (NamedOperator operator : operators) {
                texts.addAll(
                        operator.forwards().views().containsKey(from) && !texts.isEmpty()
                                ? operator.values()
                                : List.of());
                Stream.of(operator.forwards().columns().getOrDefault(from, from))
                        .filter(to -> !reached.contains(to))
                        .forEach(reached::add);
            }
        }
        return List.copyOf(texts);
    }
}
