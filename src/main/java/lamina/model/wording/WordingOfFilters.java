package lamina.model.wording;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lamina.model.window.Filter;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;

/** What a filter on ordered numbers measures, and where. */
final class WordingOfFilters {
    private static final Map<String, String> NAMES =
            Map.of("1", "level", "-1 1", "rise", "1 -2 1", "bend", "-1 / 1", "rise down", "1 / -2 / 1", "bend down");

    private WordingOfFilters() {}

    /** A filter that fits at only one place has nothing to pool. */
    static String pooled(Filter filter, Stretch stretch, Pool pool, WordingOfTerms terms) {
        String weights = filter.weights().stream()
                .map(row -> row.stream().map(Wording::number).collect(Collectors.joining(" ")))
                .collect(Collectors.joining(" / "));
        String name = NAMES.getOrDefault(weights, "shape (" + weights + ")")
                + (filter.rows() > 1 && List.of("-1 1", "1 -2 1").contains(weights) ? " across" : "");
        String score = name + (filter.stride() == 1 ? "" : " at stride " + filter.stride());
        int length = filter.length();
        String columns = (filter.rows() > 1 ? "the block " : "")
                + terms.operand(filter.of().get(stretch.start(length))) + ".."
                + terms.operand(filter.of().get((filter.rows() - 1) * length + stretch.end(length) - 1));
        if (pool.kind() == Pool.Kind.MEAN
                && stretch.places(length, filter.span()) == 1
                && filter.height() == filter.rows()) {
            return weights.equals("1") ? "mean of " + columns : score + " over " + columns;
        }
        return WordingOfPools.frame(pool, score, "in " + columns);
    }
}
