package lamina.model.provenance;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The score to expect on new rows, measured by repeating the whole search without the rows that were scored.
 *
 * @param score accuracy from 0 to 1, or R² for a numeric target
 * @param error its standard error
 * @param baseline the score of always guessing the usual answer
 * @param method how it was measured, in words
 * @param heldOut what else those searches show; absent in a model of format 1
 * @param sizes the score against the number of features, fewest first; absent in a model of format 1
 */
public record Estimate(
        double score,
        double error,
        double baseline,
        String method,
        @Nullable HeldOut heldOut,
        @Nullable List<SizeScore> sizes) {
    public Estimate(double score, double error, double baseline, String method) {
        this(score, error, baseline, method, null, null);
    }

    public Estimate with(HeldOut measured) {
        return new Estimate(score, error, baseline, method, measured, sizes);
    }

    public Estimate bySize(List<SizeScore> measured) {
        return new Estimate(score, error, baseline, method, heldOut, measured);
    }
}
