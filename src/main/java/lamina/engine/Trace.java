package lamina.engine;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lamina.knowledge.Accepted;
import lamina.knowledge.Described;
import lamina.model.RulePlace;
import org.jspecify.annotations.Nullable;
import org.kie.api.event.rule.AgendaEventListener;
import org.kie.api.event.rule.BeforeMatchFiredEvent;
import org.kie.api.event.rule.DefaultAgendaEventListener;
import org.kie.api.event.rule.DefaultRuleRuntimeEventListener;
import org.kie.api.event.rule.ObjectDeletedEvent;
import org.kie.api.event.rule.ObjectInsertedEvent;
import org.kie.api.event.rule.RuleRuntimeEventListener;

/** Listens to a session, and remembers for each living fact the firings that led to it. */
public final class Trace {
    private final RuleIndex index;
    private final IdentityHashMap<Object, Step> makers = new IdentityHashMap<>();
    private final Map<String, Long> counts = new HashMap<>();
    private @Nullable Step current;
    private long sequence;

    Trace(RuleIndex index) {
        this.index = index;
    }

    AgendaEventListener firings() {
        return new DefaultAgendaEventListener() {
            @Override
            public void beforeMatchFired(BeforeMatchFiredEvent event) {
                String rule = event.getMatch().getRule().getName();
                counts.merge(rule, 1L, Long::sum);
                List<Described> matched = event.getMatch().getObjects().stream()
                        .filter(Described.class::isInstance)
                        .map(Described.class::cast)
                        .toList();
                current = new Step(
                        index.place(rule),
                        sequence++,
                        matched,
                        null,
                        matched.stream()
                                .map(makers::get)
                                .filter(Objects::nonNull)
                                .toList());
            }
        };
    }

    RuleRuntimeEventListener facts() {
        return new DefaultRuleRuntimeEventListener() {
            @Override
            public void objectInserted(ObjectInsertedEvent event) {
                if (current != null && event.getRule() != null) {
                    Step step = current.making(event.getObject(), sequence++);
                    makers.put(event.getObject(), step);
                    if (event.getObject() instanceof Accepted) {
                        step.freeze();
                    }
                }
            }

            @Override
            public void objectDeleted(ObjectDeletedEvent event) {
                makers.remove(event.getOldObject());
            }
        };
    }

    RulePlace lastRule() {
        return Objects.requireNonNull(current).rule();
    }

    /** How often a rule has fired. */
    public long count(String rule) {
        return counts.getOrDefault(rule, 0L);
    }

    /** The firing that made a living fact. */
    Step maker(Object fact) {
        return Objects.requireNonNull(makers.get(fact));
    }
}
