package lamina.engine;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.engine.compile.RuleBase;
import lamina.engine.compile.RuleErrors;
import lamina.engine.compile.RuleIndex;
import lamina.engine.trace.Trace;
import lamina.expert.KnowledgeException;
import lamina.expert.Veto;
import lamina.select.Candidate;
import lamina.table.InputException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.kie.api.runtime.KieSession;
import org.kie.api.runtime.rule.FactHandle;

/** One working memory, used by one thread at a time. A failure in a rule that a user wrote is reported at that rule. */
public final class Session implements AutoCloseable {
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");

    private final KieSession session;
    private final RuleBase rules;
    private final Trace trace;

    Session(RuleBase rules) {
        this.session = rules.newSession();
        this.rules = rules;
        this.trace = new Trace(rules.index());
        session.addEventListener(trace.firings());
        session.addEventListener(trace.facts());
    }

    public void insert(Object fact) {
        guarded(() -> session.insert(fact));
    }

    /** Fires the expert's rules. */
    public int fire() {
        trace.limit().reset();
        return drain();
    }

    /** Fires a phase and then the expert's rules, again and again until neither has anything to add. */
    public void fire(String phase) {
        trace.limit().reset();
        do {
            session.getAgenda().getAgendaGroup(phase).setFocus();
        } while (drain() > 0);
    }

    /** Fires a phase without the expert's rules. */
    void fireBuiltIn(String phase) {
        trace.limit().reset();
        session.getAgenda().getAgendaGroup(phase).setFocus();
        guarded(() -> session.fireAllRules(
                match -> !rules.index().entry(match.getRule().getName()).expert()));
    }

    /** Fires the expert's rules on some facts, and takes those out again. */
    void show(List<?> facts) {
        List<FactHandle> handles =
                guarded(() -> facts.stream().map(session::insert).toList());
        fire();
        handles.forEach(session::delete);
    }

    private int drain() {
        return guarded(session::fireAllRules);
    }

    /** Whether one of these rules would veto a candidate. The candidate and its vetoes are deleted again. */
    boolean vetoes(Candidate candidate, Set<String> vetoRules) {
        trace.limit().reset();
        return guarded(() -> {
            FactHandle handle = session.insert(candidate);
            boolean vetoed = false;
            if (session.fireAllRules(match -> vetoRules.contains(match.getRule().getName())) > 0) {
                for (FactHandle veto : List.<FactHandle>copyOf(session.getFactHandles(Veto.class::isInstance))) {
                    session.delete(veto);
                    vetoed = true;
                }
            }
            session.delete(handle);
            return vetoed;
        });
    }

    /** The facts of a type, oldest first. */
    public <T> List<T> facts(Class<T> type) {
        return session.getFactHandles(type::isInstance).stream()
                .sorted(Comparator.comparingLong(FactHandle::getId))
                .map(handle -> type.cast(session.getObject(handle)))
                .toList();
    }

    public Trace trace() {
        return trace;
    }

    /** The error, at the line of the rule that inserted its fact. */
    InputException located(KnowledgeException error) {
        List<RuleIndex.Entry> authors = error.facts().stream()
                .flatMap(fact -> trace.author(fact).stream())
                .toList();
        if (authors.isEmpty()) {
            return error;
        }
        String problem = String.valueOf(error.getMessage());
        List<String> clues = Stream.concat(
                        QUOTED.matcher(problem).results().map(quoted -> quoted.group()),
                        Stream.of("new " + error.facts().get(0).getClass().getSimpleName()))
                .toList();
        InputException refusal = authors.get(0).refusal(clues, problem);
        return authors.size() < 2 || authors.get(1).equals(authors.get(0))
                ? refusal
                : new InputException(refusal.getMessage() + "\n  and "
                        + RuleIndex.cited(authors.get(1).place()));
    }

    private <T> T guarded(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | StackOverflowError failure) {
            InputException refusal = ExceptionUtils.throwableOfType(failure, InputException.class);
            if (refusal != null) {
                throw refusal instanceof KnowledgeException error ? located(error) : refusal;
            }
            String messages = ExceptionUtils.getThrowableList(failure).stream()
                    .map(Throwable::getMessage)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("\n"));
            RuleIndex.Entry rule = trace.firing()
                    .or(() -> RuleErrors.blamed(messages, rules.index()))
                    .orElse(null);
            if (rule == null
                    || !(rule.expert() || rules.edited())
                    || ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0) {
                throw failure;
            }
            throw RuleErrors.failure(rule, trace.firing().isPresent(), ExceptionUtils.getRootCause(failure), messages);
        }
    }

    @Override
    public void close() {
        session.dispose();
    }
}
