package lamina.engine.trace;

import java.util.IdentityHashMap;
import java.util.List;
import lamina.engine.compile.LoopLimit;
import lamina.engine.compile.RuleIndex;
import lamina.expert.Definition;
import lamina.expert.Knowledge;
import lamina.expert.Primitive;
import lamina.table.InputException;
import lamina.table.Names;

/** Stops a rule that feeds itself. It counts steps, never seconds, and its limits grow with the table's columns. */
public final class FiringLimit {
    private static final int LONGEST_CHAIN = 5_000;
    private static final int MOST_MATCHES = 200_000;
    private static final int LONGEST_FACT = 100_000;
    private static final int MOST_LATE_COLUMNS = 500;

    /** For each fact made in this phase, the length of the chain of firings that led to it. */
    private final IdentityHashMap<Object, Integer> depths = new IdentityHashMap<>();

    private final IdentityHashMap<RuleIndex.Entry, Integer> matches = new IdentityHashMap<>();
    private final IdentityHashMap<RuleIndex.Entry, Integer> lateColumns = new IdentityHashMap<>();
    private long primitives;
    private int depth;

    /** A phase begins. */
    public void reset() {
        depths.clear();
        matches.clear();
        depth = 0;
        LoopLimit.renew();
    }

    /**
     * A match was created (1) or cancelled (-1). They are counted before they fire, since a rule that joins its own facts
     * would fill the memory with them first. A rule may match every pair of columns.
     */
    void matched(RuleIndex.Entry rule, int change) {
        if (matches.merge(rule, change, Integer::sum) > MOST_MATCHES + primitives * primitives) {
            throw loop(rule);
        }
    }

    void firing(RuleIndex.Entry rule, List<Object> matched) {
        LoopLimit.renew();
        depth = 1
                + matched.stream()
                        .mapToInt(fact -> depths.getOrDefault(fact, 0))
                        .max()
                        .orElse(0);
        if (depth > LONGEST_CHAIN + 4 * primitives) {
            throw loop(rule);
        }
    }

    /** A rule inserted a fact. A chain that doubles a name or an expression would fill the memory long before it grew too long. */
    void inserted(RuleIndex.Entry rule, Object fact, boolean searching) {
        if (depth > 2 && fact instanceof Knowledge && fact.toString().length() > LONGEST_FACT) {
            throw loop(rule);
        } else if (searching
                && fact instanceof Definition
                && lateColumns.merge(rule, 1, Integer::sum) > MOST_LATE_COLUMNS + 4 * primitives) {
            throw rule.refusal(
                    List.of(),
                    "this rule keeps feeding the search: it has added more than "
                            + Names.count(MOST_LATE_COLUMNS + 4 * primitives, "column")
                            + " since the search started. Give it a narrower condition, which its own columns do not meet.");
        }
    }

    /** A fact was inserted or changed. */
    void made(Object fact) {
        primitives += fact instanceof Primitive && depth == 0 ? 1 : 0;
        depths.put(fact, depth);
    }

    /** Lets go of a deleted fact, which may hold whole columns. */
    void gone(Object fact) {
        depths.remove(fact);
    }

    private static InputException loop(RuleIndex.Entry rule) {
        return rule.refusal(
                List.of(),
                "this rule loops: it never stops firing. Give it a condition that its own consequence ends.");
    }
}
