package lamina.fit.sums;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.function.Supplier;
import lamina.model.Feature;
import org.jspecify.annotations.Nullable;

/** The designs that were counted last, since each round tries many of the same groups again. */
public final class DesignCache {
    /** A step takes about 8 bytes. No result depends on this. */
    private static final long MOST_STEPS =
            Math.min(24_000_000, Runtime.getRuntime().maxMemory() / 160);

    private final LinkedHashMap<Feature, Design> designs = new LinkedHashMap<>(64, 0.75f, true);
    private long steps;

    Design get(Feature feature, Supplier<Design> count) {
        Design known = known(feature);
        return known != null ? known : keep(feature, count.get());
    }

    private synchronized @Nullable Design known(Feature feature) {
        return designs.get(feature);
    }

    private synchronized Design keep(Feature feature, Design design) {
        steps += designs.putIfAbsent(feature, design) == null ? design.size() : 0;
        for (Iterator<Design> oldest = designs.values().iterator(); steps > MOST_STEPS; oldest.remove()) {
            steps -= oldest.next().size();
        }
        return design;
    }
}
