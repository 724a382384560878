package lamina.model;

import java.util.Collections;
import java.util.List;
import lamina.model.provenance.Origin;

/**
 * A feature with its fitted utilities, one per region: one summand of the evaluation function.
 *
 * @param name f1, f2 and so on, in order of importance
 * @param average for each output, what it adds to the average training row. Its part in a prediction is measured from this.
 * @param defined the computed axes that had a value in every training row. A member that lacks one counts as average.
 * @param share its part, from 0 to 1, of what all features gain over always guessing the usual answer
 * @param tentative whether it still lacks the support to be relied on
 */
public record Effect(
        String name,
        Feature feature,
        List<Utility> utilities,
        List<Double> average,
        List<Integer> defined,
        Origin origin,
        double share,
        boolean tentative) {
    /** An effect whose part is measured from 0. */
    public Effect(
            String name, Feature feature, List<Utility> utilities, Origin origin, double share, boolean tentative) {
        this(
                name,
                feature,
                utilities,
                Collections.nCopies(utilities.get(0).values().size(), 0.0),
                List.of(),
                origin,
                share,
                tentative);
    }

    /** The same feature with other numbers. */
    public Effect fitted(List<Utility> newUtilities, List<Double> newAverage, List<Integer> newDefined) {
        return new Effect(name, feature, newUtilities, newAverage, newDefined, origin, share, tentative);
    }

    /** The same effect at another place in the order of importance. */
    public Effect ranked(String newName, double newShare) {
        return new Effect(newName, feature, utilities, average, defined, origin, newShare, tentative);
    }

    /** Whether it is one of the small corrections that follow the features, and mean little one by one. */
    public boolean correction() {
        return origin.method().equals(Origin.BOOSTING);
    }
}
