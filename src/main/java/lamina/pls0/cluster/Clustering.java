package lamina.pls0.cluster;

import java.util.ArrayList;
import java.util.List;
import lamina.fit.bins.Grid;
import lamina.model.Condition;
import lamina.model.Region;
import lamina.table.Bits;

/**
 * The paper's CLUSTER, one split at a time. Where the paper inserts one boundary, a split here may cut out a whole box,
 * or a relation, because no single boundary of a pattern such as "both are x" need show anything.
 */
public final class Clustering {
    private final Grid grid;
    private final List<Boxes.Box> boxes;
    private final Tally tally;
    private final List<Region> regions;
    private final int[] regionOfCell;

    /** Starts from these regions, which must be unions of the grid's cells. */
    public Clustering(Grid grid, List<Boxes.Box> boxes, Tally tally, List<Region> regions) {
        this.grid = grid;
        this.boxes = boxes;
        this.tally = tally;
        this.regions = regions;
        this.regionOfCell = grid.regionOfCell(regions);
    }

    /** The best split of any region, or of the cells that have none. A first box must read every axis. */
    public Split best() {
        Tally left = tally;
        for (int region = 0; region < regions.size(); region++) {
            left = left.explaining(Bits.list(cellsOf(region)));
        }
        int arity = grid.grains().size();
        List<Boxes.Box> eligible = regions.isEmpty() && tally.cutsBoxes()
                ? boxes.stream().filter(box -> box.arity() == arity).toList()
                : boxes;
        double whichRegion = Math.log(regions.size() + 1.0) + (regions.isEmpty() ? 0 : 1);
        double most = Double.NEGATIVE_INFINITY;
        Boxes.Box best = null;
        int bestParent = 0;
        int[] cells = new int[regionOfCell.length];
        for (int parent = regions.size(); parent >= 0; parent--) {
            long[] inParent = cellsOf(parent);
            int size = Bits.count(inParent);
            Tally.Judge judge = left.within(Bits.list(inParent));
            for (int b = 0; size > 1 && b < eligible.size(); b++) {
                Boxes.Box box = eligible.get(b);
                int count = Bits.list(box.cells(), inParent, cells);
                double assurance = count > 0 && count < size
                        ? judge.assurance(cells, count, box.cost() + whichRegion, most)
                        : most;
                if (assurance > most + 1e-9) {
                    most = assurance;
                    best = box;
                    bestParent = parent;
                }
            }
        }
        if (best == null) {
            return Split.NONE;
        }
        List<Region> split = cut(bestParent, best);
        return new Split(split, best.cost() + whichRegion, most, false, new Clustering(grid, boxes, tally, split));
    }

    private long[] cellsOf(int region) {
        return Bits.where(regionOfCell.length, cell -> regionOfCell[cell] == region);
    }

    /** Puts the part of the parent that lies in the box just ahead of the parent, since the first region that holds wins. */
    private List<Region> cut(int parent, Boxes.Box box) {
        Region part = parent < regions.size() ? regions.get(parent) : Region.of();
        for (Condition condition : box.conditions()) {
            part = part.and(condition);
        }
        List<Region> split = new ArrayList<>(regions);
        split.add(parent, part);
        return List.copyOf(split);
    }
}
