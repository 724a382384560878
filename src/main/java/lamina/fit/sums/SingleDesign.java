package lamina.fit.sums;

import java.util.Arrays;

/** The design of a feature with one member: each row's region, or the number of regions where it has none. */
public record SingleDesign(short[] regionOfRow, int regions) implements Design {
    public static SingleDesign of(RegionLocator.Placement placement, int rows, int regions) {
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

    /** The design over the combinations of this one's first cells with another's regions and "none". */
    SingleDesign by(int cells, SingleDesign other) {
        short[] joint = new short[regionOfRow.length];
        cross(regionOfRow, other.regionOfRow, other.regions + 1, joint);
        return new SingleDesign(joint, cells * (other.regions + 1));
    }

    /** Writes each row's combination of two codes, the second of which has so many levels. */
    public static void cross(short[] first, short[] second, int levels, short[] into) {
        for (int row = 0; row < into.length; row++) {
            into[row] = (short) (first[row] * levels + second[row]);
        }
    }

    /** Like {@link #gather}, it takes three outputs to a pass where it can: a loop over so few costs more than its body. */
    @Override
    public void addTo(double[] scores, double[] utilities, int outputs) {
        double[] padded = Arrays.copyOf(utilities, (regions + 1) * outputs);
        int k = 0;
        for (; k + 3 <= outputs; k += 3) {
            for (int row = 0, to = k; row < regionOfRow.length; row++, to += outputs) {
                int from = regionOfRow[row] * outputs + k;
                scores[to] += padded[from];
                scores[to + 1] += padded[from + 1];
                scores[to + 2] += padded[from + 2];
            }
        }
        for (; k < outputs; k++) {
            for (int row = 0, to = k; row < regionOfRow.length; row++, to += outputs) {
                scores[to] += padded[regionOfRow[row] * outputs + k];
            }
        }
    }

    @Override
    public double[] gather(double[] values, int outputs) {
        double[] sums = new double[(regions + 1) * outputs];
        int k = 0;
        for (; k + 3 <= outputs; k += 3) {
            for (int row = 0, from = k; row < regionOfRow.length; row++, from += outputs) {
                int to = regionOfRow[row] * outputs + k;
                sums[to] += values[from];
                sums[to + 1] += values[from + 1];
                sums[to + 2] += values[from + 2];
            }
        }
        for (; k < outputs; k++) {
            for (int row = 0, from = k; row < regionOfRow.length; row++, from += outputs) {
                sums[regionOfRow[row] * outputs + k] += values[from];
            }
        }
        return Arrays.copyOf(sums, regions * outputs);
    }

    @Override
    public Hessian curvature(Evidence evidence) {
        int outputs = evidence.outputs();
        double[] sums = gather(evidence.curvature(), outputs);
        BandMatrix[] matrices = new BandMatrix[outputs];
        double[][] withBase = new double[outputs][regions];
        for (int k = 0; k < outputs; k++) {
            matrices[k] = new BandMatrix(regions, 0);
            for (int region = 0; region < regions; region++) {
                withBase[k][region] = sums[region * outputs + k];
                matrices[k].add(region, region, withBase[k][region]);
            }
        }
        return new Hessian(matrices, withBase, evidence.totalCurvature());
    }

    @Override
    public long[] support(double[] counts) {
        long[] support = new long[regions + 1];
        for (int row = 0; row < counts.length; row++) {
            support[regionOfRow[row]] += (long) counts[row];
        }
        support[regions] = Arrays.stream(support, 0, regions).sum();
        return support;
    }
}
