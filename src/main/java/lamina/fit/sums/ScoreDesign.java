package lamina.fit.sums;

import java.util.Arrays;

/**
 * The design of scores that were computed elsewhere: each row counts in each region by any amount.
 *
 * @param amounts for each row and region
 */
public record ScoreDesign(double[] amounts, int regions) implements Design {
    @Override
    public long size() {
        return amounts.length;
    }

    @Override
    public void addTo(double[] scores, double[] utilities, int outputs) {
        for (int at = 0; at < amounts.length; at++) {
            for (int k = 0; k < outputs; k++) {
                scores[at / regions * outputs + k] += amounts[at] * utilities[at % regions * outputs + k];
            }
        }
    }

    @Override
    public double[] gather(double[] values, int outputs) {
        double[] sums = new double[regions * outputs];
        for (int at = 0; at < amounts.length; at++) {
            for (int k = 0; k < outputs; k++) {
                sums[at % regions * outputs + k] += amounts[at] * values[at / regions * outputs + k];
            }
        }
        return sums;
    }

    @Override
    public Hessian curvature(Evidence evidence) {
        int outputs = evidence.outputs();
        BandMatrix[] matrices = new BandMatrix[outputs];
        double[][] withBase = new double[outputs][regions];
        for (int k = 0; k < outputs; k++) {
            matrices[k] = new BandMatrix(regions, regions);
            for (int at = 0; at < amounts.length; at++) {
                int region = at % regions;
                double weighted = amounts[at] * evidence.curvature()[at / regions * outputs + k];
                withBase[k][region] += weighted;
                for (int other = 0; other <= region; other++) {
                    matrices[k].add(region, other, weighted * amounts[at - region + other]);
                }
            }
        }
        return new Hessian(matrices, withBase, evidence.totalCurvature());
    }

    /** Every row is in every region. */
    @Override
    public long[] support(double[] counts) {
        long[] support = new long[regions + 1];
        Arrays.fill(support, Math.round(Arrays.stream(counts).sum()));
        return support;
    }
}
