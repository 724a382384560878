package lamina.pls0.cluster;

import java.util.Arrays;
import lamina.fit.Screening;
import lamina.fit.bins.Grid;
import lamina.model.Member;

/** The tally of one member: each row falls in one cell, so the cells' evidence is independent. */
public record CellTally(Screening survey, double[] sums) implements Tally {
    public static CellTally of(Screening survey, Grid grid, Member member) {
        short[] cellOfRow = grid.locate(survey.axes(member));
        double[] sums = new double[grid.cells() * survey.width()];
        survey.tally(cellOfRow, sums);
        return new CellTally(survey, sums);
    }

    @Override
    public Judge within(int[] region) {
        double[] whole = sum(region, region.length, new double[survey.width()]);
        double[] part = new double[survey.width()];
        return (cells, count, cost, toBeat) -> survey.gain(sum(cells, count, part), whole, toBeat + cost) - cost;
    }

    private double[] sum(int[] cells, int count, double[] into) {
        Arrays.fill(into, 0);
        for (int at = 0; at < count; at++) {
            for (int i = 0, from = cells[at] * into.length; i < into.length; i++) {
                into[i] += sums[from + i];
            }
        }
        return into;
    }
}
