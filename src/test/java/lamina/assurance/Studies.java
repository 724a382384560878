package lamina.assurance;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lamina.Made;
import lamina.engine.Search;
import lamina.engine.Trial;
import lamina.table.Examples;

/** Studies under the default settings, for tests of the arithmetic. */
final class Studies {
    private static final Map<String, Object> DEFAULTS = defaults();

    private Studies() {}

    private static Map<String, Object> defaults() {
        try (Search search = Trial.of(Made.noise(10, 2, 0)).open()) {
            return search.settings().values();
        }
    }

    static Study of(Examples examples) {
        return of(examples, Map.of());
    }

    static Study of(Examples examples, Map<String, Object> changed) {
        Map<String, Object> settings = new HashMap<>(DEFAULTS);
        settings.putAll(changed);
        return new Study(examples, new Settings(settings), Guidance.NONE, Layout.NONE, 0);
    }

    static Survey first(Study study) {
        return new Survey(study, study.start(), List.of());
    }
}
