package lamina.engine.trace;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import lamina.engine.compile.RuleIndex;
import lamina.expert.Knowledge;
import lamina.select.Accepted;
import lamina.select.Described;
import lamina.select.Transient;
import org.jspecify.annotations.Nullable;
import org.kie.api.event.rule.AfterMatchFiredEvent;
import org.kie.api.event.rule.AgendaEventListener;
import org.kie.api.event.rule.BeforeMatchFiredEvent;
import org.kie.api.event.rule.DefaultAgendaEventListener;
import org.kie.api.event.rule.DefaultRuleRuntimeEventListener;
import org.kie.api.event.rule.MatchCancelledEvent;
import org.kie.api.event.rule.MatchCreatedEvent;
import org.kie.api.event.rule.ObjectDeletedEvent;
import org.kie.api.event.rule.ObjectInsertedEvent;
import org.kie.api.event.rule.ObjectUpdatedEvent;
import org.kie.api.event.rule.RuleRuntimeEventListener;

/** Listens to a session, and remembers for each living fact the firings that led to it. */
public final class Trace {
    private final RuleIndex index;
    private final FiringLimit limit = new FiringLimit();
    private final IdentityHashMap<Object, FiringNode> makers = new IdentityHashMap<>();
    private final Map<String, Long> counts = new HashMap<>();
    private final Map<String, Long> deletions = new HashMap<>();
    private final Set<String> acted = new HashSet<>();
    private @Nullable FiringNode current;
    private long sequence;
    private boolean sealed;

    public Trace(RuleIndex index) {
        this.index = index;
    }

    public AgendaEventListener firings() {
        return new DefaultAgendaEventListener() {
            @Override
            public void matchCreated(MatchCreatedEvent event) {
                limit.matched(index.entry(event.getMatch().getRule().getName()), 1);
            }

            @Override
            public void matchCancelled(MatchCancelledEvent event) {
                limit.matched(index.entry(event.getMatch().getRule().getName()), -1);
            }

            @Override
            public void beforeMatchFired(BeforeMatchFiredEvent event) {
                RuleIndex.Entry rule = index.entry(event.getMatch().getRule().getName());
                counts.merge(rule.place().name(), 1L, Long::sum);
                List<Object> objects = event.getMatch().getObjects();
                limit.firing(rule, objects);
                List<Described> matched = objects.stream()
                        .filter(Described.class::isInstance)
                        .map(Described.class::cast)
                        .toList();
                current = new FiringNode(
                        rule.place(),
                        sequence++,
                        matched,
                        null,
                        matched.stream()
                                .map(makers::get)
                                .filter(Objects::nonNull)
                                .toList());
            }

            @Override
            public void afterMatchFired(AfterMatchFiredEvent event) {
                current = null;
            }
        };
    }

    public RuleRuntimeEventListener facts() {
        return new DefaultRuleRuntimeEventListener() {
            @Override
            public void objectInserted(ObjectInsertedEvent event) {
                Object fact = event.getObject();
                limit.made(fact);
                if (current != null) {
                    RuleIndex.Entry rule = index.entry(current.rule().name());
                    acted.add(current.rule().name());
                    FactGuard.check(rule, fact, true, sealed);
                    limit.inserted(rule, fact, sealed);
                    FiringNode step = current.making(fact, sequence++);
                    makers.put(fact, step);
                    if (fact instanceof Accepted) {
                        step.freeze();
                    }
                }
            }

            @Override
            public void objectUpdated(ObjectUpdatedEvent event) {
                limit.made(event.getObject());
            }

            @Override
            public void objectDeleted(ObjectDeletedEvent event) {
                Object fact = event.getOldObject();
                // When Drools retracts a logical insertion, the rule at fault is the one that made it.
                firing().filter(rule -> rule.expert() || !(fact instanceof Knowledge))
                        .or(() -> fact instanceof Knowledge ? author(fact) : Optional.empty())
                        .ifPresent(rule -> FactGuard.check(rule, fact, false, sealed));
                if (current != null) {
                    acted.add(current.rule().name());
                    if (fact instanceof Transient) {
                        deletions.merge(current.rule().name(), 1L, Long::sum);
                    }
                }
                makers.remove(fact);
                limit.gone(fact);
            }
        };
    }

    /** The expert's knowledge has been gathered. From now on only suggestions may be added. */
    public void seal() {
        sealed = true;
    }

    public FiringLimit limit() {
        return limit;
    }

    /** The rule whose consequence is running, or has failed. */
    public Optional<RuleIndex.Entry> firing() {
        return Optional.ofNullable(current).map(step -> index.entry(step.rule().name()));
    }

    /** How often a rule has fired. */
    public long count(String rule) {
        return counts.getOrDefault(rule, 0L);
    }

    /** How many structures and candidates a rule has deleted. */
    public long deletions(String rule) {
        return deletions.getOrDefault(rule, 0L);
    }

    /** Whether a rule has inserted a new fact or deleted one. */
    public boolean acted(String rule) {
        return acted.contains(rule);
    }

    /** The firing that made a living fact. */
    public FiringNode maker(Object fact) {
        return Objects.requireNonNull(makers.get(fact));
    }

    /** The rule that inserted a living fact, or one equal to it. */
    public Optional<RuleIndex.Entry> author(Object fact) {
        return Optional.ofNullable(makers.get(fact))
                .or(() -> makers.entrySet().stream()
                        .filter(made -> fact.equals(made.getKey()))
                        .map(Map.Entry::getValue)
                        .findAny())
                .map(step -> index.entry(step.rule().name()));
    }
}
