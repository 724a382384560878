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
import lamina.assurance.Proposal;
import lamina.engine.compile.RuleIndex;
import lamina.engine.trace.Trace;
import lamina.expert.apply.VetoForecast;
import lamina.knowledge.Candidate;
import lamina.knowledge.Evaluation;
import lamina.model.Feature;
import lamina.model.Level;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/**
 * Asks the expert's rules about features that nobody has proposed, in a session of its own, so that the screens and the
 * mending of a class can go round a veto. It only saves work: what may enter the model is decided at the gate.
 */
final class VetoProbe implements VetoForecast, AutoCloseable {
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
            "describe");
    private static final Set<String> SHAPE = Set.of("arity", "span");

    private final Trace trace;
    private final Supplier<Session> opener;
    private final List<String> onColumns = new ArrayList<>();
    private final List<String> onShape = new ArrayList<>();
    private final Map<Set<String>, Boolean> answers = new HashMap<>();
    private Set<String> columnJudges = Set.of();
    private @Nullable Session stage;
    private @Nullable Evaluation evaluation;

    /** The trace is the search's own, and says which rules have fired. */
    VetoProbe(RuleIndex index, Trace trace, Supplier<Session> opener) {
        this.trace = trace;
        this.opener = opener;
        for (RuleIndex.Entry entry : index.entries()) {
            List<String> words = entry.expert() ? entry.words() : List.of();
            if (words.contains("Veto")
                    && Collections.frequency(entry.matched(), "Candidate") == 1
                    && Collections.disjoint(words, EVIDENCE)) {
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
        Set<String> judges = fired(onColumns);
        if (!judges.equals(columnJudges)) {
            columnJudges = judges;
            answers.clear();
        }
        // Sorted, so that the answer does not depend on which thread asked first.
        return !judges.isEmpty()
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
                                judges));
    }

    @Override
    public synchronized boolean refuses(Feature feature) {
        Set<String> judges = fired(onShape);
        return !judges.isEmpty() && vetoed(feature, judges);
    }

    private Set<String> fired(List<String> rules) {
        return rules.stream().filter(rule -> trace.count(rule) > 0).collect(Collectors.toSet());
    }

    private boolean vetoed(Feature feature, Set<String> judges) {
        if (stage == null) {
            stage = opener.get();
        }
        return stage.vetoes(
                new Candidate(Proposal.of(feature, 0), Level.PATTERN, "pls0", Objects.requireNonNull(evaluation)),
                judges);
    }

    @Override
    public synchronized void close() {
        Optional.ofNullable(stage).ifPresent(Session::close);
    }
}
