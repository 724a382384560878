package lamina.knowledge;

import java.util.List;
import lamina.assurance.Proposal;
import lamina.assurance.logic.Blocks;
import lamina.assurance.logic.Formula;
import lamina.assurance.logic.Spelling;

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
    public List<Proposal> named(Turn turn) {
        return turn.spelling().proposal(budget.contrast(), name);
    }

    public List<Proposal> table(Turn turn) {
        return turn.spelling().table(budget.contrast(), blocks);
    }

    @Override
    public String describe() {
        return "relation: " + Spelling.words(budget.contrast(), name) + "; " + Described.assurance(assurance());
    }
}
