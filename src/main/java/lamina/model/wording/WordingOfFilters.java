package lamina.model.wording;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lamina.model.window.Filter;
import lamina.model.window.Stretch;

/** What a filter on ordered numbers measures, and where. */
final class WordingOfFilters {
    private static final Map<List<Double>, String> NAMES =
            Map.of(List.of(1.0), "level", List.of(-1.0, 1.0), "rise", List.of(1.0, -2.0, 1.0), "bend");

    private WordingOfFilters() {}

    static String score(Filter filter) {
        String name = filter.weights().size() == 1 ? NAMES.get(filter.weights().get(0)) : null;
        String weights = filter.weights().stream()
                .map(row -> row.stream().map(Wording::number).collect(Collectors.joining(" ")))
                .collect(Collectors.joining(" / ", "shape (", ")"));
        return (name == null ? weights : name) + " at stride " + filter.stride();
    }

    static String where(Filter filter, Stretch stretch, WordingOfTerms terms) {
        int length = filter.length();
        return "in " + terms.operand(filter.of().get(stretch.start(length))) + ".."
                + terms.operand(filter.of().get((filter.rows() - 1) * length + stretch.end(length) - 1));
    }
}
