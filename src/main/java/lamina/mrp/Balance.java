package lamina.mrp;

import java.util.List;
import lamina.fit.Proposal;
import lamina.logic.Budget;
import lamina.model.wording.Wording;
import lamina.select.Described;
import lamina.select.Round;
import lamina.select.Transient;

/** A relation between numbers: a small sum or product on each side. */
public record Balance(Comparison comparison) implements Described, Transient {
    /** The best one, if there are numbers to compare. */
    public static List<Balance> of(Budget budget) {
        return Comparison.best(budget.contrast()).stream().map(Balance::new).toList();
    }

    public double assurance() {
        return comparison.assurance();
    }

    public Proposal proposal(Round round) {
        return comparison.proposal(round.survey());
    }

    @Override
    public String describe() {
        return "relation: " + Wording.of(comparison.left()) + " against " + Wording.of(comparison.right()) + "; "
                + Described.assurance(assurance());
    }
}
