package lamina.knowledge;

import lamina.assurance.Proposal;
import lamina.assurance.logic.Spelling;
import lamina.model.Level;

/**
 * Leave for MRP or HFC to search in this round.
 *
 * @param spelling names the parts of what it proposes
 */
public record Turn(String method, Round round, Spelling spelling) implements Transient {
    public static Turn of(String method, Round round) {
        return new Turn(
                method,
                round,
                new Spelling(round.survey(), method.equals("mrp") ? "relation" : "part", round.number()));
    }

    /** Whether the target has just two classes. */
    public boolean twoWay() {
        return round.fit().loss().baseline().size() == 2;
    }

    /** MRP's candidates are relations, and HFC's are formulas. */
    public Candidate candidate(Proposal proposal, Evaluation evaluation) {
        return new Candidate(proposal, method.equals("mrp") ? Level.RELATION : Level.FORMULA, method, evaluation);
    }
}
