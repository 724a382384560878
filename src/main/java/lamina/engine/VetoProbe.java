package lamina.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import lamina.engine.compile.RuleIndex;
import lamina.engine.trace.Trace;
import lamina.expert.apply.VetoForecast;
import lamina.fit.Proposal;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import org.jspecify.annotations.Nullable;

/**
 * Asks the expert's Veto rules about features that nobody has proposed, in a session of its own, so that the screens and
 * the repair of a class can avoid what would be vetoed. It only saves work: every candidate still passes the real rules.
 */
final class VetoProbe implements VetoForecast, AutoCloseable {
    /** What a rule may read besides a shape: the evidence, and the facts that change during the search. */
    private static final Set<String> EVIDENCE = Set.of(
            "memberCount",
            "layer",
            "support",
            "assurance",
            "method",
            "level",
            "weak",
            "feature",
            "proposal",
            "source",
            "describe",
            "Accepted",
            "Derived",
            "Together",
            "Alike",
            "Prefer",
            "Propose",
            "Motif");

    private static final Set<String> SHAPE = Set.of("arity", "span");

    private final Trace trace;
    private final Supplier<Session> opener;
    private final List<String> onColumns = new ArrayList<>();
    private final List<String> onShape = new ArrayList<>();
    private final Map<Set<String>, Boolean> answers = new HashMap<>();
    private Set<String> columnRules = Set.of();
    private @Nullable Session session;
    private @Nullable Evaluation evaluation;

    /** The trace is the search's own, and says which rules have fired. */
    VetoProbe(RuleIndex index, Trace trace, Supplier<Session> opener) {
        this.trace = trace;
        this.opener = opener;
        // An expert's own facts may follow the model too, and the probe's session has none of it.
        boolean followsModel = index.entries().stream()
                .anyMatch(entry -> entry.expert() && entry.matched().contains("Accepted"));
        for (RuleIndex.Entry entry : index.entries()) {
            List<String> words = entry.expert() ? entry.words() : List.of();
            if (words.contains("Veto")
                    && Collections.frequency(entry.matched(), "Candidate") == 1
                    && Collections.disjoint(words, EVIDENCE)
                    && (!followsModel
                            || Set.of("Candidate", "Primitive", "String").containsAll(entry.matched()))) {
                onShape.add(entry.place().name());
                if (Collections.disjoint(words, SHAPE)) {
                    onColumns.add(entry.place().name());
                }
            }
        }
    }

    /** Trial candidates belong to this evaluation, but are never priced. */
    synchronized void start(Evaluation start) {
        evaluation = start;
    }

    @Override
    public boolean refuses(Set<String> columns) {
        return !onColumns.isEmpty() && asked(columns);
    }

    private synchronized boolean asked(Set<String> columns) {
        Set<String> rules = fired(onColumns);
        if (!rules.equals(columnRules)) {
            columnRules = rules;
            answers.clear();
        }
        // Sorted, so that the answer does not depend on which thread asked first.
        return !rules.isEmpty()
                && answers.computeIfAbsent(
                        Set.copyOf(columns),
                        unused -> vetoed(
                                new Feature(
                                        List.of(Region.of()),
                                        List.of(new Member(
                                                columns.stream()
                                                        .sorted()
                                                        .<Term>map(Term.Input::new)
                                                        .toList(),
                                                1))),
                                rules));
    }

    @Override
    public synchronized boolean refuses(Feature feature) {
        Set<String> rules = fired(onShape);
        return !rules.isEmpty() && vetoed(feature, rules);
    }

    private Set<String> fired(List<String> rules) {
        return rules.stream().filter(rule -> trace.count(rule) > 0).collect(Collectors.toSet());
    }

    private boolean vetoed(Feature feature, Set<String> rules) {
        if (session == null) {
            session = opener.get();
        }
        return session.vetoes(
                Candidate.unpriced(Proposal.of(feature, 0), Level.PATTERN, "pls0", Objects.requireNonNull(evaluation)),
                rules);
    }

    @Override
    public synchronized void close() {
        Optional.ofNullable(session).ifPresent(Session::close);
    }
}
