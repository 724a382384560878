package lamina.model;

import java.util.List;

/**
 * A feature with its fitted utilities, one per region: one summand of the evaluation function.
 *
 * @param name f1, f2 and so on, in order of importance
 * @param share its part, from 0 to 1, of what all features gain over always guessing the usual answer
 * @param tentative whether it still lacks the support to be relied on
 */
public record Effect(
        String name, Feature feature, List<Utility> utilities, Origin origin, double share, boolean tentative) {
    /** Whether it is one of the small corrections that follow the features, and mean little one by one. */
    public boolean correction() {
        return origin.method().equals(Origin.BOOSTING);
    }
}
