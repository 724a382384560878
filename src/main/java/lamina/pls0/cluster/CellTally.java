package lamina.pls0.cluster;

import lamina.fit.Screening;
import lamina.fit.bins.Grid;
import lamina.model.Member;

/** The tally of one member: each row falls in one cell, so the cells' evidence is independent. */
public record CellTally(Screening screening, double[] sums) implements Tally {
    public static CellTally of(Screening screening, Grid grid, Member member) {
        short[] cellOfRow = grid.locate(screening.axes(member));
        double[] sums = new double[grid.cells() * screening.width()];
        screening.tally(cellOfRow, sums);
        return new CellTally(screening, sums);
    }

    @Override
    public Judge within(int[] region) {
        double[] whole = sum(region, region.length, new double[screening.width()]);
        double[] part = new double[screening.width()];
        return (cells, count, cost, toBeat) -> screening.gain(sum(cells, count, part), whole, toBeat + cost) - cost;
    }

    private double[] sum(int[] cells, int count, double[] into) {
        double[] sums = this.sums;
        int width = into.length;
        // The width is even. Two sums to a pass stay in registers.
        for (int i = 0; i < width; i += 2) {
            double first = 0;
            double second = 0;
            for (int at = 0; at < count; at++) {
                int from = cells[at] * width + i;
                first += sums[from];
                second += sums[from + 1];
            }
            into[i] = first;
            into[i + 1] = second;
        }
        return into;
    }
}
