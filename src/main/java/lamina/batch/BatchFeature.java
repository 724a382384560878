package lamina.batch;

import lamina.batch.rows.BatchScores;
import lamina.fit.Block;
import lamina.fit.sums.Hessian;
import lamina.model.Feature;
import org.jspecify.annotations.Nullable;

/**
 * A feature within a fit to all rows.
 *
 * @param block its utilities and its prior; the design is the sample's
 * @param coded its place among the coded designs. Those of the sample's model come first, in its order.
 * @param texts for a table of texts that were singled out, their codes; else null
 * @param curvature over all rows, when it was last fitted; null before
 */
public record BatchFeature(
        Block block,
        int coded,
        int @Nullable [] texts,
        boolean free,
        @Nullable Hessian curvature) {
    public Feature feature() {
        return block.proposal().feature();
    }

    BatchScores.Summand summand() {
        return new BatchScores.Summand(coded, texts, block.utilities(), free);
    }

    BatchFeature with(Block other, @Nullable Hessian measured) {
        return new BatchFeature(other, coded, texts, free, measured);
    }

    BatchFeature held() {
        return new BatchFeature(block, coded, texts, false, curvature);
    }
}
