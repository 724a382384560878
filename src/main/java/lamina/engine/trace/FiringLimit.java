package lamina.engine.trace;

import java.util.IdentityHashMap;
import java.util.List;
import lamina.engine.compile.LoopLimit;
import lamina.engine.compile.RuleIndex;
import lamina.expert.Primitive;

/** Stops rules that would never stop firing: by the length of a chain of firings, or else by their number in one phase. */
public final class FiringLimit {
    private static final int LONGEST_CHAIN = 5_000;
    private static final int MOST_FIRINGS = 200_000;

    private final IdentityHashMap<Object, Integer> depths = new IdentityHashMap<>();
    private final IdentityHashMap<RuleIndex.Entry, Integer> counts = new IdentityHashMap<>();
    private long primitives;
    private int depth;

    /** A phase begins. */
    public void reset() {
        depths.clear();
        counts.clear();
        depth = 0;
        LoopLimit.renew();
    }

    /** A rule may fire for every pair of columns, however many there are. */
    void firing(RuleIndex.Entry rule, List<Object> matched) {
        LoopLimit.renew();
        depth = 1
                + matched.stream()
                        .mapToInt(fact -> depths.getOrDefault(fact, 0))
                        .max()
                        .orElse(0);
        if (counts.merge(rule, 1, Integer::sum) > MOST_FIRINGS + primitives * primitives
                || depth > LONGEST_CHAIN + 4 * primitives) {
            throw rule.refusal(
                    List.of(),
                    "this rule loops: it never stops firing. Give it a condition that its own consequence ends.");
        }
    }

    /** Lets go of a deleted fact, which may hold whole columns. */
    void gone(Object fact) {
        depths.remove(fact);
    }

    /** A fact was inserted or changed. */
    void made(Object fact) {
        primitives += fact instanceof Primitive && depth == 0 ? 1 : 0;
        depths.put(fact, depth);
    }
}
