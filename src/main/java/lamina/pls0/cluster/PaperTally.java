package lamina.pls0.cluster;

import java.util.Arrays;
import java.util.List;
import lamina.fit.Screening;
import lamina.fit.bins.Grid;
import lamina.fit.loss.Loss;
import lamina.model.Member;

/**
 * The 1985 paper's own tally: successes g and observations N per cell, with each row counted once per member. It is not
 * the default, because it splits on pure noise, and has no value where g is 0.
 */
record PaperTally(double[] successes, double[] observations) implements Tally {
    static PaperTally of(Screening screening, Grid grid, List<Member> members) {
        PaperTally tally = new PaperTally(new double[grid.cells()], new double[grid.cells()]);
        Loss loss = screening.study().loss();
        int[] rows = screening.study().screenedRows();
        for (Member member : members) {
            short[] cellOfRow = grid.locate(screening.axes(member));
            for (int i = 0; i < rows.length; i++) {
                double weight = loss.weights()[rows[i]];
                tally.observations[cellOfRow[i]] += weight;
                tally.successes[cellOfRow[i]] += loss.success(rows[i]) == (member.sign() > 0) ? weight : 0;
            }
        }
        return tally;
    }

    /** {@code d = |ln u1 - ln u2| - ln(e1 e2)}, with utility {@code u = g / N} and error {@code e = 1 + 1 / sqrt(N)}. */
    static double dissimilarity(double g1, double n1, double g2, double n2) {
        return Math.abs(Math.log(g1 / n1) - Math.log(g2 / n2))
                - Math.log((1 + 1 / Math.sqrt(n1)) * (1 + 1 / Math.sqrt(n2)));
    }

    @Override
    public Judge within(int[] region) {
        double allSuccesses =
                Arrays.stream(region).mapToDouble(cell -> successes[cell]).sum();
        double allObservations =
                Arrays.stream(region).mapToDouble(cell -> observations[cell]).sum();
        return (cells, count, cost, toBeat) -> {
            double g = Arrays.stream(cells, 0, count)
                    .mapToDouble(cell -> successes[cell])
                    .sum();
            double n = Arrays.stream(cells, 0, count)
                    .mapToDouble(cell -> observations[cell])
                    .sum();
            return g > 0 && allSuccesses - g > 1e-9
                    ? dissimilarity(g, n, allSuccesses - g, allObservations - n)
                    : Double.NEGATIVE_INFINITY;
        };
    }

    @Override
    public boolean cutsBoxes() {
        return false;
    }
}
