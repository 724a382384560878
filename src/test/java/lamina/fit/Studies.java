package lamina.fit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lamina.Made;
import lamina.engine.Search;
import lamina.engine.Trial;
import lamina.fit.bins.Layout;
import lamina.table.Examples;

/** Studies under the default settings, for tests of the arithmetic. */
public final class Studies {
    private static final Map<String, Object> DEFAULTS = defaults();

    private Studies() {}

    private static Map<String, Object> defaults() {
        try (Search search = Trial.of(Made.noise(10, 2, 0)).open()) {
            return search.settings().values();
        }
    }

    public static Study of(Examples examples) {
        return of(examples, Map.of());
    }

    public static Study of(Examples examples, Map<String, Object> changed) {
        Map<String, Object> settings = new HashMap<>(DEFAULTS);
        settings.putAll(changed);
        return new Study(examples, new Settings(settings), Guidance.NONE, Layout.NONE, 0);
    }

    public static Screening first(Study study) {
        return new Screening(study, study.start(), List.of());
    }
}
