package lamina.expert.apply;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lamina.expert.Apart;
import lamina.expert.Forbid;
import lamina.expert.Invariant;
import lamina.expert.Knowledge;
import lamina.expert.Monotone;
import lamina.expert.Order;
import lamina.model.Feature;
import lamina.model.window.LetterWindow;
import lamina.table.SequenceColumn;
import org.jspecify.annotations.Nullable;

/**
 * What hard knowledge says of sequences. A sequence and its places hold the same letters, so a feature must not get round a
 * fact about one by reading the other.
 */
final class SequenceKnowledge {
    static final String REVERSE_COMPLEMENT = "reverse complement";

    private final Map<String, Knowledge> bans = new HashMap<>();
    private final Map<String, Knowledge> strandless = new HashMap<>();

    SequenceKnowledge(List<Knowledge> facts, NameResolver names, Invariants invariants) {
        for (SequenceColumn sequence : names.sequences()) {
            List<String> places = names.places(sequence);
            for (Knowledge fact : facts) {
                boolean strands = fact.equals(invariants.strands()) && sequence.nucleic();
                if (strands) {
                    strandless.put(sequence.name(), fact);
                }
                if (strands || fact.equals(new Forbid(sequence.name()))) {
                    places.forEach(place -> bans.putIfAbsent(place, fact));
                } else if (!Collections.disjoint(bound(fact, names, invariants), places)) {
                    bans.putIfAbsent(sequence.name(), fact);
                }
                if (fact instanceof Apart apart && apart.columns().contains(sequence.name())) {
                    places.forEach(place -> bans.putIfAbsent(place, fact));
                }
            }
        }
    }

    /** The input columns that a hard fact binds. */
    private static Set<String> bound(Knowledge fact, NameResolver names, Invariants invariants) {
        if (fact instanceof Invariant invariant) {
            return invariants.moved(invariant);
        } else if (fact instanceof Monotone direction) {
            return names.term(fact, direction.column()).columns();
        }
        return fact instanceof Forbid || fact instanceof Apart || fact instanceof Order
                ? Set.copyOf(fact.columns())
                : Set.of();
    }

    /** The fact that bans reading this column. */
    @Nullable
    Knowledge ban(String column) {
        return bans.get(column);
    }

    /** The invariant that a feature breaks by telling a sequence from its reverse complement. */
    Optional<Knowledge> broken(Feature feature) {
        return strandless.isEmpty()
                ? Optional.empty()
                : LetterWindow.within(feature)
                        .filter(pooled -> !(((LetterWindow) pooled.window()).symmetric()
                                && pooled.stretch().from() == -pooled.stretch().to()))
                        .flatMap(pooled -> Stream.ofNullable(strandless.get(
                                ((LetterWindow) pooled.window()).of().column())))
                        .findFirst();
    }
}
