package lamina.pls0.cluster;

import java.util.List;
import lamina.fit.Screening;
import lamina.fit.bins.Grid;
import lamina.model.Member;

/** The evidence in each cell of a subspace, summed over its members: what CLUSTER splits on. */
public interface Tally {
    /** Judges parts of one region. */
    @FunctionalInterface
    interface Judge {
        /** The assurance of splitting these cells off, or any smaller number if it is below {@code toBeat}. */
        double assurance(int[] cells, int count, double cost, double toBeat);
    }

    static Tally of(Screening screening, Grid grid, List<Member> members) {
        if (screening.settings().text("assurance").equals("paper")) {
            return PaperTally.of(screening, grid, members);
        }
        return members.size() == 1
                ? CellTally.of(screening, grid, members.get(0))
                : RowTally.of(screening, grid, members);
    }

    /** The judge of splits of the region with these cells. */
    Judge within(int[] region);

    /** The evidence that is left once these cells have a utility of their own. */
    default Tally explaining(int[] cells) {
        return this;
    }

    /** Whether a split may cut out a box on several axes at once. */
    default boolean cutsBoxes() {
        return true;
    }
}
