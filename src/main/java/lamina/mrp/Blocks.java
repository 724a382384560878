package lamina.mrp;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import lamina.logic.Contrast;
import lamina.logic.Formula;
import lamina.logic.FormulaCost;
import lamina.logic.SampleCell;

/**
 * A projection onto a few blocks, each a statement about a set of atoms, with a share of yes in each of its cells.
 *
 * @param assurance what the cells gain, less the cost of naming the blocks
 * @param pure whether no cell holds rows of both sides
 */
public record Blocks(List<Formula> blocks, double assurance, boolean pure) {
    static Blocks of(Contrast contrast, List<Formula> blocks) {
        double assurance = FormulaCost.orders(blocks.size());
        for (Formula block : blocks) {
            assurance -= block.cost();
        }
        boolean pure = true;
        for (SampleCell cell : SampleCell.all(contrast.sample(), blocks)) {
            assurance += contrast.sample().cell(cell.yeses(), cell.noes());
            pure &= !cell.mixed();
            contrast.spend(100 + 8L * contrast.sample().words());
        }
        return new Blocks(List.copyOf(blocks), contrast.allows(blocks) ? assurance : Double.NEGATIVE_INFINITY, pure);
    }

    /** Whether each block joins several atoms. */
    public boolean compound() {
        return blocks.stream().noneMatch(block -> block.parts().isEmpty());
    }

    long key() {
        return blocks.stream().mapToLong(Formula::shape).sum();
    }

    public BitSet atoms() {
        return Formula.atoms(blocks);
    }

    List<Formula> without(int block) {
        List<Formula> others = new ArrayList<>(blocks);
        others.remove(block);
        return others;
    }
}
