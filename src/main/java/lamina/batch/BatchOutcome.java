package lamina.batch;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lamina.batch.rows.BatchLoss;
import lamina.fit.Block;
import lamina.fit.FittedUtilities;
import lamina.fit.StandardErrors;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Utility;
import org.jspecify.annotations.Nullable;

/**
 * A fit to all rows, in the model's units.
 *
 * @param credits each feature's part of the gain, by its place among the coded designs
 * @param predicted the weighted sum of a numeric target's predictions
 */
public record BatchOutcome(
        BatchStudy study,
        double[] base,
        double[] baseCurvature,
        List<BatchFeature> features,
        Map<Integer, Double> credits,
        double predicted) {
    public Utility baseUtility() {
        BatchLoss loss = study.loss();
        // As in FittedUtilities.base: relative errors would leave the total of the predictions a little off.
        double scale = loss.errors().power() > 1 ? Math.log(study.totals().targets()[0] / predicted) : 0;
        return FittedUtilities.list(
                        Arrays.stream(base)
                                .map(value -> loss.origin() + loss.unit() * value + scale)
                                .toArray(),
                        inUnits(baseCurvature),
                        new long[] {Math.round(study.census().total())})
                .get(0);
    }

    private double[] inUnits(double[] precisions) {
        return Vectors.times(1 / Math.pow(study.loss().unit(), 2), precisions);
    }

    /** With their errors, unless it is a correction. Given utilities stay as they were given. */
    public List<Utility> utilities(BatchFeature feature, @Nullable Effect sampled) {
        long[] rows = study.totals().rows(feature.summand());
        Hessian curvature = feature.curvature();
        if (curvature == null) {
            List<Utility> given = Objects.requireNonNull(sampled).utilities();
            return FittedUtilities.list(
                    Vectors.of(given, Utility::values), Vectors.of(given, Utility::precisions), rows);
        }
        Block block = feature.block();
        List<Utility> utilities = FittedUtilities.list(
                Vectors.times(study.loss().unit(), block.utilities()), inUnits(block.precisions()), rows);
        return sampled != null && sampled.correction()
                ? utilities
                : StandardErrors.added(utilities, block, curvature, study.units());
    }

    public double share(BatchFeature feature) {
        return credits.getOrDefault(feature.coded(), 0.0)
                / (credits.values().stream().mapToDouble(credit -> credit).sum() + Double.MIN_NORMAL);
    }

    public double[] meanCounts(BatchFeature feature) {
        return study.totals().meanCounts(feature.summand());
    }
}
