package lamina.assurance;

import java.util.Arrays;

/** The design of a feature with one member: each row's region, or the number of regions where it has none. */
record SingleDesign(short[] regionOfRow, int regions) implements Design {
    static SingleDesign of(Locator.Placement placement, int rows, int regions) {
        int[] located = new int[rows];
        placement.regions(0, rows, located);
        short[] regionOfRow = new short[rows];
        for (int row = 0; row < rows; row++) {
            regionOfRow[row] = (short) located[row];
        }
        return new SingleDesign(regionOfRow, regions);
    }

    @Override
    public long size() {
        return regionOfRow.length;
    }

    @Override
    public void addTo(double[] scores, double[] utilities, int outputs) {
        if (outputs == 1) {
            double[] padded = Arrays.copyOf(utilities, regions + 1);
            for (int row = 0; row < regionOfRow.length; row++) {
                scores[row] += padded[regionOfRow[row]];
            }
            return;
        }
        for (int row = 0; row < regionOfRow.length; row++) {
            if (regionOfRow[row] < regions) {
                for (int k = 0, from = regionOfRow[row] * outputs, to = row * outputs; k < outputs; k++) {
                    scores[to + k] += utilities[from + k];
                }
            }
        }
    }

    @Override
    public double[] gather(double[] values, int outputs) {
        double[] sums = new double[(regions + 1) * outputs];
        if (outputs == 1) {
            for (int row = 0; row < regionOfRow.length; row++) {
                sums[regionOfRow[row]] += values[row];
            }
        } else {
            for (int row = 0; row < regionOfRow.length; row++) {
                if (regionOfRow[row] < regions) {
                    for (int k = 0, to = regionOfRow[row] * outputs, from = row * outputs; k < outputs; k++) {
                        sums[to + k] += values[from + k];
                    }
                }
            }
        }
        return Arrays.copyOf(sums, regions * outputs);
    }

    @Override
    public Curvature curvature(Evidence evidence) {
        int outputs = evidence.outputs();
        double[] sums = gather(evidence.curvature(), outputs);
        Band[] matrices = new Band[outputs];
        double[][] withBase = new double[outputs][regions];
        for (int k = 0; k < outputs; k++) {
            matrices[k] = new Band(regions, 0);
            for (int region = 0; region < regions; region++) {
                withBase[k][region] = sums[region * outputs + k];
                matrices[k].add(region, region, withBase[k][region]);
            }
        }
        return new Curvature(matrices, withBase, evidence.totalCurvature());
    }

    @Override
    public double[] counts(int region) {
        double[] counts = new double[regionOfRow.length];
        Arrays.setAll(counts, row -> regionOfRow[row] == region ? 1 : 0);
        return counts;
    }

    @Override
    public long[] support() {
        long[] support = new long[regions + 1];
        for (short region : regionOfRow) {
            support[region]++;
        }
        support[regions] = regionOfRow.length - support[regions];
        return support;
    }
}
