package lamina.pls0.cluster;

import java.util.List;
import lamina.model.Region;
import org.jspecify.annotations.Nullable;

/**
 * A trial of the next dichotomy of a descriptor. A rule decides whether it is made.
 *
 * @param regions the descriptor's regions once it is made
 * @param cost of naming it, in nats
 * @param assurance the likelihood that it gains, less that cost; or the paper's d
 * @param suggested whether a screen found it
 * @param clustering the counts that it was found on, which further splits use again
 */
public record Split(
        List<Region> regions,
        double cost,
        double assurance,
        boolean suggested,
        @Nullable Clustering clustering) {
    public static final Split NONE = new Split(List.of(), 0, Double.NEGATIVE_INFINITY, false, null);

    public double gain() {
        return assurance + cost;
    }
}
