package lamina.mrp;

import java.util.List;
import lamina.fit.Proposal;
import lamina.logic.Budget;
import lamina.logic.Formula;
import lamina.logic.FormulaTerms;
import lamina.logic.LogicSearch;
import lamina.select.Described;
import lamina.select.Transient;

/** A projection onto blocks, with the formula that names it. */
public record Relation(Budget budget, Blocks blocks, Formula name) implements Described, Transient {
    /** Of the named form, on the sampled rows. */
    public double assurance() {
        return budget.contrast().assurance(name);
    }

    /** Of the projection as a table. */
    public double tableAssurance() {
        return blocks.assurance();
    }

    /** How many blocks it has. */
    public int size() {
        return blocks.blocks().size();
    }

    /** Whether no block is a single literal. */
    public boolean compound() {
        return blocks.compound();
    }

    /** The named form, which covers tuples that no row has shown. */
    public List<Proposal> named(LogicSearch search) {
        return search.terms().proposal(budget.contrast(), name);
    }

    public List<Proposal> table(LogicSearch search) {
        return search.terms().table(budget.contrast(), blocks);
    }

    @Override
    public String describe() {
        return "relation: " + FormulaTerms.words(budget.contrast(), name) + "; " + Described.assurance(assurance());
    }
}
