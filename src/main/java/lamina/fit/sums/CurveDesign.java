package lamina.fit.sums;

import java.util.Arrays;
import lamina.fit.bins.Variables;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Member;

/**
 * The design of a curve with one member: each row is shared between a cell and the next.
 *
 * @param cellOfRow the number of cells where a row has none
 * @param along the next cell's share
 */
public record CurveDesign(short[] cellOfRow, double[] along, int regions) implements Design {
    static CurveDesign of(Feature feature, Curve curve, Member member, Variables variables) {
        int last = feature.regions().size() - 1;
        int cells = feature.cells();
        int[] located = new int[variables.rows()];
        new RegionLocator(feature.regions(), variables).of(member).regions(0, located.length, located);
        short[] cellOfRow = new short[located.length];
        double[] along = curve.place(variables.numbers(member.axes().get(0)), cellOfRow);
        for (int row = 0; row < located.length; row++) {
            if (located[row] == last) {
                cellOfRow[row] = (short) (cellOfRow[row] + last);
            } else {
                cellOfRow[row] = (short) (located[row] > last ? cells : located[row]);
                along[row] = 0;
            }
        }
        return new CurveDesign(cellOfRow, along, cells);
    }

    @Override
    public long size() {
        return 2L * cellOfRow.length;
    }

    @Override
    public void addTo(double[] scores, double[] utilities, int outputs) {
        double[] padded = Arrays.copyOf(utilities, (regions + 2) * outputs);
        short[] cellOfRow = this.cellOfRow;
        double[] along = this.along;
        for (int k = 0; k < outputs; k++) {
            for (int row = 0, to = k; row < cellOfRow.length; row++, to += outputs) {
                int from = cellOfRow[row] * outputs + k;
                scores[to] += padded[from] + along[row] * (padded[from + outputs] - padded[from]);
            }
        }
    }

    @Override
    public double[] gather(double[] values, int outputs) {
        double[] sums = new double[(regions + 2) * outputs];
        short[] cellOfRow = this.cellOfRow;
        double[] along = this.along;
        for (int k = 0; k < outputs; k++) {
            for (int row = 0, from = k; row < cellOfRow.length; row++, from += outputs) {
                int to = cellOfRow[row] * outputs + k;
                double next = along[row] * values[from];
                sums[to] += values[from] - next;
                sums[to + outputs] += next;
            }
        }
        return Arrays.copyOf(sums, regions * outputs);
    }

    @Override
    public Hessian curvature(Evidence evidence) {
        int outputs = evidence.outputs();
        double[] curvature = evidence.curvature();
        BandMatrix[] matrices = new BandMatrix[outputs];
        double[][] withBase = new double[outputs][regions];
        for (int k = 0; k < outputs; k++) {
            double[] moments = new double[3 * (regions + 1)];
            for (int row = 0; row < cellOfRow.length; row++) {
                double weight = curvature[row * outputs + k];
                int at = 3 * cellOfRow[row];
                moments[at] += weight;
                moments[at + 1] += weight * along[row];
                moments[at + 2] += weight * along[row] * along[row];
            }
            matrices[k] = new BandMatrix(regions, 1);
            for (int cell = 0, at = 0; cell < regions; cell++, at += 3) {
                matrices[k].add(cell, cell, moments[at] - 2 * moments[at + 1] + moments[at + 2]);
                withBase[k][cell] += moments[at] - moments[at + 1];
                if (cell + 1 < regions) {
                    matrices[k].add(cell + 1, cell, moments[at + 1] - moments[at + 2]);
                    matrices[k].add(cell + 1, cell + 1, moments[at + 2]);
                    withBase[k][cell + 1] += moments[at + 1];
                }
            }
        }
        return new Hessian(matrices, withBase, evidence.totalCurvature());
    }

    /** A row counts for its nearest knot. */
    @Override
    public long[] support(double[] counts) {
        short[] nearest = new short[cellOfRow.length];
        for (int row = 0; row < nearest.length; row++) {
            nearest[row] = (short) (cellOfRow[row] + (along[row] > 0.5 ? 1 : 0));
        }
        return new SingleDesign(nearest, regions).support(counts);
    }
}
