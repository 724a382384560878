package lamina.engine;

import java.util.Comparator;
import java.util.List;
import lamina.model.RulePlace;
import lamina.table.InputException;
import org.kie.api.runtime.KieSession;
import org.kie.api.runtime.rule.FactHandle;

/** One working memory, owned by one thread. */
public final class Session implements AutoCloseable {
    private static final int MOST_FIRINGS = 1_000_000;

    private final KieSession session;
    private final Trace trace;

    Session(KieSession session, RuleIndex index) {
        this.session = session;
        this.trace = new Trace(index);
        session.addEventListener(trace.firings());
        session.addEventListener(trace.facts());
    }

    public void insert(Object fact) {
        session.insert(fact);
    }

    /** Fires the expert's rules. */
    public int fire() {
        int fired = session.fireAllRules(MOST_FIRINGS);
        if (fired >= MOST_FIRINGS) {
            RulePlace last = trace.lastRule();
            throw new InputException(last.file() + ":" + last.line() + ": rule \"" + last.name()
                    + "\" never stops firing; give it a condition that its own consequence ends");
        }
        return fired;
    }

    /** Fires a phase and then the expert's rules, again and again until neither has anything to add. */
    public void fire(String phase) {
        do {
            session.getAgenda().getAgendaGroup(phase).setFocus();
        } while (fire() > 0);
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

    @Override
    public void close() {
        session.dispose();
    }
}
