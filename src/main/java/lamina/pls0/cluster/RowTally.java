package lamina.pls0.cluster;

import java.util.Arrays;
import java.util.List;
import lamina.fit.Screening;
import lamina.fit.bins.Grid;
import lamina.fit.sums.CountDesign;
import lamina.fit.sums.Evidence;
import lamina.model.Member;

/**
 * The tally of an overlay. The paper counts each row once per member, so N grows without new evidence. Here the cells'
 * counts are compared row by row, and each new region is judged on what the earlier ones leave.
 *
 * @param gradient per cell and output
 * @param covariance of the cells' counts, cell against cell; an output's curvature is its total times this
 */
public record RowTally(Screening screening, int size, double[] gradient, double[] covariance) implements Tally {
    public static RowTally of(Screening screening, Grid grid, List<Member> members) {
        int size = grid.cells();
        CountDesign design =
                CountDesign.of(members, member -> grid.placement(screening.axes(member)), screening.rows(), size);
        Evidence evidence = screening.evidence();
        double[] means = new double[size];
        double[] covariance = design.products(evidence.rowShares(), means);
        double[] gradient = design.gather(evidence.gradient(), screening.outputs());
        for (int a = 0; a < size; a++) {
            for (int b = 0; b <= a; b++) {
                covariance[a * size + b] -= means[a] * means[b];
                covariance[b * size + a] = covariance[a * size + b];
            }
            for (int k = 0; k < screening.outputs(); k++) {
                gradient[a * screening.outputs() + k] -= means[a] * evidence.totalGradient()[k];
            }
        }
        return new RowTally(screening, size, gradient, covariance);
    }

    @Override
    public Judge within(int[] region) {
        int outputs = screening.outputs();
        double[] endless = new double[screening.width()];
        Arrays.fill(endless, outputs, endless.length, Double.MAX_VALUE);
        return (cells, count, cost, toBeat) -> screening.gain(sums(cells, count), endless, toBeat + cost) - cost;
    }

    private double[] sums(int[] cells, int count) {
        int outputs = screening.outputs();
        double[] sums = new double[screening.width()];
        double variance = 0;
        for (int i = 0; i < count; i++) {
            for (int j = 0, line = cells[i] * size; j < i; j++) {
                variance += 2 * covariance[line + cells[j]];
            }
            variance += covariance[cells[i] * size + cells[i]];
            for (int k = 0; k < outputs; k++) {
                sums[k] += gradient[cells[i] * outputs + k];
            }
        }
        for (int k = 0; k < outputs; k++) {
            sums[outputs + k] = Math.max(0, variance) * screening.evidence().totalCurvature()[k];
        }
        return sums;
    }

    @Override
    public RowTally explaining(int[] cells) {
        int outputs = screening.outputs();
        double[] sums = sums(cells, cells.length);
        double[] shared = new double[size];
        for (int cell : cells) {
            for (int other = 0; other < size; other++) {
                shared[other] += covariance[cell * size + other];
            }
        }
        double[] totals = screening.evidence().totalCurvature();
        double mean = Arrays.stream(totals).average().orElseThrow();
        double variance = sums[outputs] / totals[0] + screening.ridge() / mean;
        double[] leftGradient = gradient.clone();
        double[] leftCovariance = covariance.clone();
        for (int a = 0; a < size; a++) {
            for (int k = 0; k < outputs; k++) {
                leftGradient[a * outputs + k] -= shared[a] * sums[k] / variance;
            }
            for (int b = 0; b < size; b++) {
                leftCovariance[a * size + b] -= shared[a] * shared[b] / variance;
            }
        }
        return new RowTally(screening, size, leftGradient, leftCovariance);
    }
}
