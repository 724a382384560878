package lamina.logic;

import lamina.fit.Proposal;
import lamina.model.provenance.Level;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import lamina.select.Round;
import lamina.select.Transient;

/**
 * Says that MRP or HFC searches in this round.
 *
 * @param terms turns its formulas into features, and names their parts
 */
public record LogicSearch(String method, Round round, FormulaTerms terms) implements Transient {
    public static LogicSearch of(String method, Round round) {
        return new LogicSearch(
                method,
                round,
                new FormulaTerms(round.survey(), method.equals("mrp") ? "relation" : "part", round.number()));
    }

    /** Whether the target has just two classes. */
    public boolean twoClasses() {
        return round.fit().loss().baseline().size() == 2;
    }

    /** MRP's candidates are relations, and HFC's are formulas. */
    public Candidate candidate(Proposal proposal, Evaluation evaluation) {
        return new Candidate(proposal, method.equals("mrp") ? Level.RELATION : Level.FORMULA, method, evaluation);
    }
}
