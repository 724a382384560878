package lamina.pls0.cluster;

import java.util.List;
import lamina.model.Region;

/**
 * The best next dichotomy of a descriptor.
 *
 * @param regions the descriptor's regions once it is made
 * @param cost of naming it, in nats
 * @param assurance the likelihood that it gains, less that cost; or the paper's d
 */
public record Split(List<Region> regions, double cost, double assurance) {
    public static final Split NONE = new Split(List.of(), 0, Double.NEGATIVE_INFINITY);
}
