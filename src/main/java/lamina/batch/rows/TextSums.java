package lamina.batch.rows;

import java.util.Arrays;
import java.util.Iterator;
import lamina.fit.sums.Design;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.SingleDesign;
import org.apache.commons.lang3.ArrayUtils;

/**
 * What a model leaves unexplained at each text of some columns. Each array is per text and output, column after column.
 *
 * @param squares of the gradients, by group
 */
public record TextSums(double[] gradient, double[] curvature, double[] squares) {
    private record Summing(BatchScores scores, int firstDesign, int size) implements Batches.Sum<CodedBatch> {
        @Override
        public double[] over(Iterator<CodedBatch> part) {
            double[] sums = new double[2 * size];
            GroupSquares squares = new GroupSquares(size);
            part.forEachRemaining(batch -> {
                Evidence evidence = scores.loss().of(batch).apply(scores.of(scores.designs(batch), batch.rows()));
                int outputs = evidence.outputs();
                int first = 0;
                for (Design design :
                        batch.designs().subList(firstDesign, batch.designs().size())) {
                    short[] codes = ((SingleDesign) design).regionOfRow();
                    for (int row = 0; row < codes.length; row++) {
                        for (int k = 0; k < outputs && codes[row] < design.regions(); k++) {
                            int at = first + codes[row] * outputs + k;
                            sums[at] += evidence.gradient()[row * outputs + k];
                            sums[size + at] += evidence.curvature()[row * outputs + k];
                            squares.add(at, batch, row, evidence.gradient()[row * outputs + k]);
                        }
                    }
                    first += design.regions() * outputs;
                }
            });
            return ArrayUtils.addAll(sums, squares.totals());
        }

        @Override
        public long bytes() {
            return 3L * Double.BYTES * size;
        }
    }

    /** For the designs from this one on, which have so many texts between them. */
    public static TextSums of(Batches<CodedBatch> table, BatchScores scores, int firstDesign, int texts) {
        int size = texts * scores.base().length;
        double[] sums = table.run(new Summing(scores, firstDesign, size));
        return new TextSums(
                Arrays.copyOf(sums, size),
                Arrays.copyOfRange(sums, size, 2 * size),
                Arrays.copyOfRange(sums, 2 * size, 3 * size));
    }
}
