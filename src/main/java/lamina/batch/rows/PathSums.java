package lamina.batch.rows;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import lamina.fit.FittedUtilities;
import lamina.fit.sums.Design;
import lamina.fit.sums.Vectors;

/**
 * For each free feature, the slope of the loss along its part, summed on the way from the model without those features to the
 * model with them, as in {@link FittedUtilities#shares}. Last comes the weighted sum of a numeric target's predictions.
 *
 * @param means for each free feature and output, what it adds to the average row
 */
public record PathSums(BatchScores scores, List<double[]> means) implements Batches.Sum<CodedBatch> {
    @Override
    public double[] over(Iterator<CodedBatch> part) {
        double[] sums = new double[means.size() + 1];
        part.forEachRemaining(batch -> add(batch, sums));
        return sums;
    }

    private void add(CodedBatch batch, double[] sums) {
        int outputs = scores.base().length;
        double[] flat = new double[scores.free().length];
        for (int k = 0; k < outputs; k++) {
            int output = k;
            flat[k] = scores.base()[k]
                    + means.stream().mapToDouble(mean -> mean[output]).sum();
        }
        List<Design> designs = scores.designs(batch);
        double[] to = scores.of(designs, batch.rows());
        double[] slope =
                FittedUtilities.along(scores.loss().of(batch), scores.with(flat).of(designs, batch.rows()), to);
        double[] total = Vectors.totals(slope, outputs);
        for (int at = 0, free = 0; at < designs.size(); at++) {
            BatchScores.Summand summand = scores.summands().get(at);
            if (summand.free()) {
                sums[free] += Vectors.dot(summand.utilities(), designs.get(at).gather(slope, outputs))
                        - Vectors.dot(means.get(free), total);
                free++;
            }
        }
        if (scores.loss().classes() == 0) {
            sums[means.size()] +=
                    Vectors.dot(Arrays.stream(to).map(scores.loss()::mean).toArray(), batch.allWeights());
        }
    }
}
