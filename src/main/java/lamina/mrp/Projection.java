package lamina.mrp;

import java.util.List;
import lamina.fit.Proposal;
import lamina.logic.Budget;
import lamina.model.wording.Wording;
import lamina.select.Described;
import lamina.select.Transient;

/** The rows of a class, and those of the rest, as two relations over some of the axes. */
public record Projection(Budget budget, ProjectedRows subspace) implements Described, Transient {
    /** Over all the promising axes. */
    public static Projection of(Budget budget) {
        return new Projection(budget, ProjectedRows.of(budget.contrast()));
    }

    /** Without the axis that is missed least; nothing if only one is left. */
    public List<Projection> narrower() {
        return subspace.narrower().map(less -> new Projection(budget, less)).stream()
                .toList();
    }

    /** How many cells a whole table over it would have. */
    public double cells() {
        return subspace.cells();
    }

    /** In nats: it rises as rows of one class become one tuple, and falls as rows of different classes do. */
    public double compression() {
        return subspace.gain();
    }

    public double assurance() {
        return subspace.gain() - subspace.cost();
    }

    public List<Proposal> table() {
        return subspace.table();
    }

    @Override
    public String describe() {
        return "projection onto "
                + Wording.of(subspace.member()) + ": " + subspace.tuples()
                + " tuples, " + subspace.shared() + " of them in both classes; " + Described.assurance(assurance());
    }
}
