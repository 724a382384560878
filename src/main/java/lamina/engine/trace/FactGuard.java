package lamina.engine.trace;

import java.util.Collection;
import java.util.List;
import lamina.engine.compile.FactTypes;
import lamina.engine.compile.RuleIndex;
import lamina.expert.Knowledge;
import lamina.expert.Primitive;
import lamina.expert.Setting;
import lamina.expert.Suggestion;
import lamina.expert.Veto;
import lamina.select.Accepted;

/** Refuses an insertion or a deletion that the search could not honour. */
final class FactGuard {
    private FactGuard() {}

    /** @param searching whether the knowledge has been gathered and the search has started */
    static void check(RuleIndex.Entry rule, Object fact, boolean inserted, boolean searching) {
        String type = fact.getClass().getSimpleName();
        List<String> clues = inserted ? List.of("new " + type) : List.of("delete", "retract", "insertLogical");
        boolean knowledge = searching && (fact instanceof Knowledge || fact instanceof Setting);
        if (fact instanceof Primitive) {
            throw rule.refusal(
                    clues,
                    "a Primitive only tells of a column. Remove a column with Forbid, and add one with Derived.");
        } else if (fact instanceof Accepted && rule.expert()) {
            throw rule.refusal(
                    clues,
                    "an Accepted only tells of a feature. Refuse one with a Veto on its Candidate, and add one with Propose.");
        } else if (knowledge && !inserted) {
            throw rule.refusal(
                    clues,
                    type
                            + " was deleted after the search had started, too late to count. Knowledge cannot be taken back, so use neither delete nor insertLogical on it.");
        } else if (knowledge && !(fact instanceof Suggestion)) {
            throw rule.refusal(
                    clues,
                    type
                            + " was inserted after the search had started, too late to count. Only Derived, Together, Alike, Prefer, Propose and Motif may come then."
                            + " Base it on Primitive facts; to refuse a Candidate, insert a Veto.");
        } else if (fact instanceof Collection<?> many
                && many.stream().anyMatch(one -> one != null && FactTypes.INSERTED.contains(one.getClass()))) {
            throw rule.refusal(List.of("insert"), "a list of facts is not a fact. " + FactTypes.ONE_BY_ONE);
        } else if (fact instanceof Veto veto && (veto.candidate() == null || veto.reason() == null)) {
            throw rule.refusal(clues, "a Veto needs a candidate and a reason.");
        }
    }
}
