package lamina.engine;

import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import lamina.fit.bins.Layout;
import lamina.numeric.Exposure;
import lamina.table.Examples;
import org.jspecify.annotations.Nullable;

/**
 * What a search is asked to do, besides its rows and its rules.
 *
 * @param times the input columns that hold times
 * @param exposure the input column to which the target is in proportion, if there is one
 * @param settings values that win over the defaults, as an expert's would
 * @param onRound told the number of each round as it opens
 * @param whole if the rows are a fold, the table that it was cut from: the expert's rules see its names and values
 */
public record SearchOptions(
        String method,
        String effort,
        Layout layout,
        List<String> times,
        @Nullable Exposure exposure,
        long seed,
        Map<String, Object> settings,
        IntConsumer onRound,
        @Nullable Examples whole) {
    /** For a target with no exposure. */
    public SearchOptions(
            String method,
            String effort,
            Layout layout,
            List<String> times,
            long seed,
            Map<String, Object> settings,
            IntConsumer onRound,
            @Nullable Examples whole) {
        this(method, effort, layout, times, null, seed, settings, onRound, whole);
    }
}
