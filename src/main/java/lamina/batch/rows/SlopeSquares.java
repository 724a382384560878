package lamina.batch.rows;

import java.util.Iterator;
import java.util.List;
import lamina.fit.sums.Design;
import lamina.fit.sums.Vectors;

/**
 * For each free feature, how much the slope of the loss along its part varies from group to group. If rows err alone and as
 * the loss expects, that is the curvature along it.
 *
 * @param means for each feature and output, what its part is measured from
 */
public record SlopeSquares(BatchScores scores, List<double[]> means) implements Batches.Sum<CodedBatch> {
    @Override
    public double[] over(Iterator<CodedBatch> part) {
        GroupSquares squares = new GroupSquares(means.size());
        part.forEachRemaining(batch -> {
            List<Design> designs = scores.designs(batch);
            double[] gradient = scores.loss()
                    .of(batch)
                    .apply(scores.of(designs, batch.rows()))
                    .gradient();
            int outputs = scores.base().length;
            for (int at = 0, free = 0; at < designs.size(); at++) {
                if (scores.summands().get(at).free()) {
                    double[] own = Vectors.repeat(Vectors.times(-1, means.get(free)), batch.rows());
                    designs.get(at).addTo(own, scores.summands().get(at).utilities(), outputs);
                    for (int row = 0; row < batch.rows(); row++) {
                        double slope = 0;
                        for (int i = row * outputs; i < (row + 1) * outputs; i++) {
                            slope += gradient[i] * own[i];
                        }
                        squares.add(free, batch, row, slope);
                    }
                    free++;
                }
            }
        });
        return squares.totals();
    }
}
