package lamina.knowledge;

import java.util.List;
import lamina.assurance.Proposal;
import lamina.assurance.logic.Comparison;
import lamina.model.Wording;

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
