package lamina.expert.constraint;

import java.util.List;
import java.util.Set;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/**
 * The only places at which a numeric term may be cut, in rising order. Each belongs to the interval below it.
 *
 * @param codes the tests for special codes, which lie in no interval
 */
public record AllowedCuts(Term term, List<Double> cuts, Set<Term> codes) {
    /** Whether the feature sees no more of the term than which interval it is in. */
    public boolean admits(Feature feature) {
        for (Member member : feature.members()) {
            for (int axis = 0; axis < member.axes().size(); axis++) {
                Term read = member.axes().get(axis);
                if (!(is(read) ? (axis > 0 || feature.curve() == null) && cutsOnly(feature, axis) : admits(read))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether a term is this one, or sees no more of it than its interval. */
    public boolean admits(Term other) {
        List<Term> parts = other.parts();
        if (is(other) || codes.contains(other)) {
            return true;
        } else if (other instanceof Term.Count count) {
            return admits(count.of());
        } else if (other instanceof Term.Apply apply && (apply.op() == Op.AT_MOST || apply.op() == Op.LESS)) {
            int own = apply.op() == Op.AT_MOST ? 0 : 1;
            if (is(parts.get(own)) && parts.get(1 - own) instanceof Term.Constant cut) {
                return cuts.contains(cut.value());
            }
        }
        return parts.stream().allMatch(part -> !is(part) && admits(part));
    }

    private boolean is(Term other) {
        return other.unguarded().equals(term.unguarded()) || (other instanceof Term.Named named && is(named.of()));
    }

    private boolean cutsOnly(Feature feature, int axis) {
        return feature.regions().stream()
                .flatMap(region -> region.conditions().stream())
                .filter(test -> test.axes().contains(axis))
                .allMatch(test -> test instanceof Condition.Among
                        || (test instanceof Condition.Between between
                                && isCut(between.above())
                                && isCut(between.atMost())));
    }

    private boolean isCut(@Nullable Double bound) {
        return bound == null || cuts.contains(bound);
    }
}
