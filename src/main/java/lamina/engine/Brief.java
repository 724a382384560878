package lamina.engine;

import java.util.Map;
import java.util.function.IntConsumer;
import lamina.assurance.Layout;

/**
 * What a search is asked to do, besides its rows and its rules.
 *
 * @param settings values that win over the defaults, as an expert's would
 * @param onRound told the number of each round as it opens
 */
public record Brief(
        String method, String effort, Layout layout, long seed, Map<String, Object> settings, IntConsumer onRound) {}
