package lamina.model.wording;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Term;

/**
 * A feature that sets two sides against each other: half of its members count for, and the other half count against
 * and are read with values exchanged, such as black for white.
 *
 * @param swap the exchange, as one of the axes that make it
 * @param samePlaces whether both halves read the same tuples of columns
 */
public record WordingOfSides(List<Member> plus, Term.Swap swap, boolean samePlaces) {
    public static Optional<WordingOfSides> of(Feature feature) {
        List<Member> plus =
                feature.members().stream().filter(member -> member.sign() > 0).toList();
        List<Member> minus =
                feature.members().stream().filter(member -> member.sign() < 0).toList();
        List<Term> against =
                minus.stream().flatMap(member -> member.axes().stream()).toList();
        if (plus.size() != minus.size()
                || against.isEmpty()
                || !WordingOfTerms.oneSwap(against)
                || plus.stream().flatMap(member -> member.axes().stream()).anyMatch(Term.Swap.class::isInstance)) {
            return Optional.empty();
        }
        Map<List<Term>, Integer> balance = new HashMap<>();
        plus.forEach(member -> balance.merge(member.axes(), 1, Integer::sum));
        minus.forEach(member -> balance.merge(
                member.axes().stream().map(axis -> axis.parts().get(0)).toList(), -1, Integer::sum));
        return Optional.of(new WordingOfSides(
                plus, (Term.Swap) against.get(0), balance.values().stream().allMatch(left -> left == 0)));
    }

    /** What follows the definition of the first half. */
    String against() {
        return ", minus the same " + (samePlaces ? "" : "at " + plus.size() + " more ") + "with "
                + WordingOfTerms.exchange(swap);
    }
}
