package lamina.model.provenance;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the searches behind an {@link Estimate} show beside its score.
 *
 * @param searches how many were repeated
 * @param features one for each feature; corrections have none
 * @param withoutCorrections the score of their features alone; absent if the model has no corrections
 * @param classes absent for a number, and if no fold held two classes
 */
public record HeldOut(
        int searches,
        List<Standing> features,
        @Nullable Double withoutCorrections,
        @Nullable Separation classes) {
    /**
     * How a feature stood up.
     *
     * @param found how many of the searches found it too
     * @param share its part, from 0 to 1, of what they gained on the rows that they had not seen
     */
    public record Standing(String feature, int found, double share) {}

    /**
     * How well the classes were told apart, however rare some are.
     *
     * @param auc the area under the ROC curve; with many classes, the mean over each against the rest
     * @param error its standard error
     * @param recalls one for each class that had held-out rows
     */
    public record Separation(
            double auc, double error, @Nullable Double aucWithoutCorrections, List<Recall> recalls) {}

    /** The share of a class's held-out rows that were predicted to be of it. */
    public record Recall(String label, double share, long rows) {}

    public Optional<Standing> standing(String feature) {
        return features.stream().filter(each -> each.feature.equals(feature)).findFirst();
    }

    /** The share of the searches that found a feature too. */
    public double stability(Standing feature) {
        return feature.found / (double) searches;
    }
}
