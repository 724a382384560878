package lamina.batch.rows;

import java.io.Serializable;
import java.util.List;
import lamina.fit.sums.Design;
import lamina.table.Examples;
import org.jspecify.annotations.Nullable;

/**
 * All that the fit needs of some rows.
 *
 * @param designs one for each feature, and then one for each column of texts
 * @param support for each feature, {@link Design#support}
 * @param lacking for each feature and axis, whether a term that the sample always had is missing here
 * @param targets of a numeric target; else the {@code labels} are there, without a sign
 * @param weights in the likelihood, up to a factor; null if all are 1
 */
public record CodedBatch(
        List<Design> designs,
        List<long[]> support,
        List<boolean[]> lacking,
        double[] targets,
        byte[] labels,
        double @Nullable [] weights,
        double @Nullable [] counts,
        long @Nullable [] groups)
        implements Serializable {
    int rows() {
        return Math.max(targets.length, labels.length);
    }

    int label(int row) {
        return Byte.toUnsignedInt(labels[row]);
    }

    double count(int row) {
        return counts == null ? 1 : counts[row];
    }

    double[] allWeights() {
        return weights == null ? Examples.ones(rows()) : weights;
    }
}
