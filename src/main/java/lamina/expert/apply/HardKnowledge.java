package lamina.expert.apply;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.expert.Apart;
import lamina.expert.Cuts;
import lamina.expert.Definition;
import lamina.expert.Forbid;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Monotone;
import lamina.expert.Propose;
import lamina.expert.Unit;
import lamina.expert.constraint.AllowedCuts;
import lamina.expert.constraint.Direction;
import lamina.expert.constraint.Invariance;
import lamina.expert.constraint.Isotonic;
import lamina.expert.constraint.Units;
import lamina.fit.Restriction;
import lamina.fit.bins.Variables;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.wording.Wording;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** Judges a feature by the hard knowledge. It looks only at the feature, so it holds for every method and layer. */
final class HardKnowledge {
    private final Map<String, List<Forbid>> forbidden;
    private final Map<String, Map<String, Apart>> apart = new HashMap<>();
    private final Map<Knowledge, AllowedCuts> cuts = new LinkedHashMap<>();
    private final Map<Knowledge, Direction> directions = new LinkedHashMap<>();
    private final Map<Term, Unit> measured = new LinkedHashMap<>();
    private final Units units;
    private final Invariants invariants;
    private final SequenceKnowledge sequences;

    /** The classes are those of the rows that are fitted, in the order of their outputs. */
    HardKnowledge(List<Knowledge> facts, NameResolver names, List<String> classes, Invariants invariants) {
        this.invariants = invariants;
        facts.stream()
                .filter(fact -> fact instanceof Forbid || fact instanceof Apart)
                .forEach(fact -> fact.columns().forEach(column -> names.input(fact, column)));
        forbidden = Knowledge.grouped(Forbid.class, facts, Forbid::column);
        Knowledge.only(Apart.class, facts)
                .forEach(fact -> apart.computeIfAbsent(fact.column(), unused -> new HashMap<>())
                        .put(fact.other(), fact));
        for (Cuts fact : Knowledge.only(Cuts.class, facts)) {
            Term term = names.term(fact, fact.column());
            if (names.text(term) || term instanceof Term.Rank) {
                throw new KnowledgeException(
                        fact, Names.quote(fact.column()) + " is text, and only a number can be cut.");
            }
            cuts.put(fact, new AllowedCuts(term, Consistency.thresholds(fact), names.codes()));
        }
        Knowledge.only(Monotone.class, facts).forEach(fact -> direct(fact, facts, names, classes));
        sequences = new SequenceKnowledge(facts, names, invariants);
        Map<Term, String> declared = new LinkedHashMap<>();
        for (Unit fact : Knowledge.only(Unit.class, facts)) {
            Term term = names.term(fact, fact.column());
            measured.put(term instanceof Term.Rank rank ? rank.of() : term.unguarded(), fact);
        }
        measured.forEach((term, fact) -> declared.put(term, fact.unit()));
        units = new Units(
                declared,
                Knowledge.only(Propose.class, facts).stream()
                        .flatMap(fact -> names.defined(fact).parts().stream())
                        .collect(Collectors.toSet()));
    }

    private void direct(Monotone fact, List<Knowledge> facts, NameResolver names, List<String> classes) {
        Term column = names.number(fact, fact.column());
        String outcome = names.outcome(fact, fact.outcome());
        int at = classes.indexOf(outcome);
        if (at < 0 && !classes.isEmpty()) {
            return;
        }
        Set<Term> held = new HashSet<>(names.codes());
        if (names.derived(fact.column())) {
            Knowledge.only(Definition.class, facts).stream()
                    .map(names::defined)
                    .filter(other -> !reads(other, column))
                    .forEach(held::add);
        }
        // With two classes, the only output is the log-odds of the second.
        Direction direction = classes.size() > 2
                ? new Direction(column, held, at, fact.sign())
                : new Direction(column, held, 0, at == 0 ? -fact.sign() : fact.sign());
        directions.forEach((other, known) -> {
            if (known.equals(new Direction(column, held, direction.output(), -direction.sign()))
                    && names.outcomes() == classes.size()) {
                throw KnowledgeException.contradiction(fact, other);
            }
        });
        directions.put(fact, direction);
    }

    private static boolean reads(Term term, Term part) {
        return term.equals(part) || term.parts().stream().anyMatch(own -> reads(own, part));
    }

    /** Refuses a fact whose terms overlay, add or compare unlike units. The message goes on from {@code lead}. */
    void checkUnits(Knowledge fact, List<Term> terms, String lead) {
        units.clash(new Feature(List.of(), terms.stream().map(Member::of).toList()))
                .ifPresent(clash -> {
                    throw new KnowledgeException(
                            fact,
                            Stream.of(clash.one(), clash.other())
                                    .map(term -> Wording.of(term) + " (in " + units.of(term) + ")")
                                    .collect(Collectors.joining(" and ", lead, ", whose units differ.")));
                });
    }

    Units units() {
        return units;
    }

    Invariants invariants() {
        return invariants;
    }

    double @Nullable [] cuts(Term term) {
        return cuts.values().stream()
                .filter(thresholds -> thresholds.term().equals(term))
                .findFirst()
                .map(thresholds -> thresholds.cuts().stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray())
                .orElse(null);
    }

    /** The fact that bans reading these columns together. */
    Optional<Knowledge> ban(Set<String> columns) {
        for (String column : columns) {
            if (forbidden.containsKey(column)) {
                return Optional.of(forbidden.get(column).get(0));
            } else if (sequences.ban(column) != null) {
                return Optional.ofNullable(sequences.ban(column));
            }
            Map<String, Apart> others = apart.get(column);
            for (String other : others == null ? Set.<String>of() : columns) {
                if (others != null && others.containsKey(other)) {
                    return Optional.of(others.get(other));
                }
            }
        }
        return Optional.empty();
    }

    /** The fact that no table over these axes could obey. */
    Optional<Knowledge> ban(List<Term> axes) {
        return brokenByMembers(new Feature(List.of(Region.of()), List.of(new Member(axes, 1))));
    }

    Optional<Knowledge> broken(Feature feature) {
        return brokenByMembers(feature).or(() -> invariants.broken(feature));
    }

    /** The fact that the feature breaks and that adding members would not repair. */
    Optional<Knowledge> brokenByMembers(Feature feature) {
        return ban(feature.columns())
                .or(() -> sequences.broken(feature))
                .or(() -> units.clash(feature).map(this::declaration))
                .or(() -> first(cuts, thresholds -> !thresholds.admits(feature)))
                .or(() -> first(directions, direction -> !direction.admits(feature)));
    }

    private Knowledge declaration(Units.Clash clash) {
        Set<String> columns = clash.other().columns();
        return measured.entrySet().stream()
                .filter(unit -> columns.containsAll(unit.getKey().columns()))
                .findFirst()
                .orElseThrow()
                .getValue();
    }

    private static <T> Optional<Knowledge> first(Map<Knowledge, T> facts, Predicate<T> test) {
        return facts.entrySet().stream()
                .filter(fact -> test.test(fact.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    Feature withThresholds(Feature feature, Variables variables) {
        Feature mended = feature;
        for (Direction direction : directions.values()) {
            mended = direction.withThresholds(mended, variables);
        }
        return mended;
    }

    @Nullable
    Restriction restriction(Feature feature) {
        Invariance invariance = invariants.invariance();
        return Isotonic.of(
                feature, List.copyOf(directions.values()), invariance.outputs(), invariance.restriction(feature));
    }
}
