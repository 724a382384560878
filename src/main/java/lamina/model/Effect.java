package lamina.model;

import java.util.Collections;
import java.util.List;

/**
 * A feature with its fitted utilities, one per region: one summand of the evaluation function.
 *
 * @param name f1, f2 and so on, in order of importance
 * @param average for each output, what it adds to the average training row. Its part in a prediction is measured from this.
 * @param share its part, from 0 to 1, of what all features gain over always guessing the usual answer
 * @param tentative whether it still lacks the support to be relied on
 */
public record Effect(
        String name,
        Feature feature,
        List<Utility> utilities,
        List<Double> average,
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
                origin,
                share,
                tentative);
    }

    /** The same effect at another place in the order of importance. */
    public Effect ranked(String newName, double newShare) {
        return new Effect(newName, feature, utilities, average, origin, newShare, tentative);
    }

    /** Whether it is one of the small corrections that follow the features, and mean little one by one. */
    public boolean correction() {
        return origin.method().equals(Origin.BOOSTING);
    }
}
