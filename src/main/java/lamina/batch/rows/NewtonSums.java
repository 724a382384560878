package lamina.batch.rows;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.sums.CountDesign;
import lamina.fit.sums.CurveDesign;
import lamina.fit.sums.Design;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.SingleDesign;

/**
 * The loss of all rows, with its gradient and its whole Hessian in the free utilities. Unlike the fitter's, that Hessian
 * has the products of different features and classes too. It costs more for each row, and saves most of the passes.
 */
public record NewtonSums(BatchScores scores) implements Batches.Sum<CodedBatch> {
    /** The loss comes first, then the sum of the rows' squared gradients, the gradient, and the Hessian's lower triangle. */
    private static final int GRADIENT = 2;

    public Parabola on(Batches<CodedBatch> table) {
        double[] sums = table.run(this);
        double[] at = scores.free();
        int triangle = GRADIENT + at.length;
        return new Parabola(
                at,
                sums[0],
                Arrays.copyOfRange(sums, GRADIENT, triangle),
                Arrays.copyOfRange(sums, triangle, sums.length),
                sums[1]);
    }

    @Override
    public long bytes() {
        int size = scores.free().length;
        return (long) Double.BYTES * (GRADIENT + size + Parabola.line(size));
    }

    @Override
    public double[] over(Iterator<CodedBatch> part) {
        double[] sums = new double[(int) (bytes() / Double.BYTES)];
        part.forEachRemaining(batch -> add(batch, sums));
        return sums;
    }

    private void add(CodedBatch batch, double[] sums) {
        List<Design> all = scores.designs(batch);
        Evidence evidence = scores.loss().of(batch).apply(scores.of(all, batch.rows()));
        Design[] free = IntStream.range(0, all.size())
                .filter(at -> scores.summands().get(at).free())
                .mapToObj(all::get)
                .toArray(Design[]::new);
        int outputs = evidence.outputs();
        int size = scores.free().length;
        int[] cells = new int[size + 1];
        double[] counts = new double[size + 1];
        double[] weights = batch.allWeights();
        double[] gradient = evidence.gradient();
        double[] chances = new double[outputs];
        sums[0] += evidence.loss();
        for (int row = 0; row < weights.length; row++) {
            int entries = list(free, row, cells, counts);
            for (int k = 0; k < outputs; k++) {
                double slope = gradient[row * outputs + k];
                sums[1] += slope * slope / batch.count(row);
                for (int i = 0; i < entries; i++) {
                    sums[GRADIENT + cells[i] * outputs + k] += slope * counts[i];
                }
                chances[k] = outputs == 1 ? 0 : (batch.label(row) == k ? 1 : 0) - slope / weights[row];
            }
            if (outputs == 1) {
                addProducts(evidence.curvature()[row], cells, counts, entries, sums, GRADIENT + size);
            } else {
                addSoftmax(weights[row], chances, cells, counts, entries, sums, GRADIENT + size);
            }
        }
    }

    /** Writes the cells in which a row counts, in rising order from the base, and returns how many they are. */
    private static int list(Design[] designs, int row, int[] cells, double[] counts) {
        counts[0] = 1;
        int entries = 1;
        int first = 1;
        for (Design design : designs) {
            if (design instanceof SingleDesign single) {
                cells[entries] = first + single.regionOfRow()[row];
                counts[entries] = 1;
                entries += single.regionOfRow()[row] < single.regions() ? 1 : 0;
                first += single.regions();
            } else if (design instanceof CurveDesign curve) {
                int cell = curve.cellOfRow()[row];
                for (int next = 0; next < 2 && cell + next < curve.regions(); next++) {
                    cells[entries] = first + cell + next;
                    counts[entries++] = next == 0 ? 1 - curve.along()[row] : curve.along()[row];
                }
                first += curve.regions();
            } else {
                CountDesign counted = (CountDesign) design;
                for (int i = counted.starts()[row]; i < counted.starts()[row + 1]; i++) {
                    cells[entries] = first + counted.regionOf()[i];
                    counts[entries++] = counted.countOf()[i];
                }
                first += counted.regions();
            }
        }
        return entries;
    }

    private static void addProducts(
            double curvature, int[] cells, double[] counts, int entries, double[] sums, int triangle) {
        for (int i = 0; i < entries; i++) {
            int line = triangle + Parabola.line(cells[i]);
            double weighted = curvature * counts[i];
            for (int j = 0; j <= i; j++) {
                sums[line + cells[j]] += weighted * counts[j];
            }
        }
    }

    private static void addSoftmax(
            double weight, double[] chances, int[] cells, double[] counts, int entries, double[] sums, int triangle) {
        int outputs = chances.length;
        for (int i = 0; i < entries; i++) {
            for (int k = 0; k < outputs; k++) {
                int line = triangle + Parabola.line(cells[i] * outputs + k);
                for (int j = 0; j <= i; j++) {
                    double weighted = weight * chances[k] * counts[i] * counts[j];
                    int at = line + cells[j] * outputs;
                    for (int other = j < i ? outputs - 1 : k; other >= 0; other--) {
                        sums[at + other] += weighted * ((other == k ? 1 : 0) - chances[other]);
                    }
                }
            }
        }
    }
}
