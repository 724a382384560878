package lamina.export;

import java.util.Locale;
import java.util.regex.Pattern;
import lamina.table.InputException;

/** The memory that DuckDB needs for a query. The figures are rounded up from the peak sizes of processes with DuckDB 1.4. */
final class DuckDbMemory {
    /** With fewer classes, a query is large only if its model is. */
    private static final int MANY_CLASSES = 20;

    private static final double LIMIT = 1e9;
    private static final double AT_REST = 150e6;
    private static final double PER_WORD = 6e3;
    private static final double PER_CHARACTER = 15;
    private static final Pattern WORD = Pattern.compile("'[^']*+'|\\w++");

    private DuckDbMemory() {}

    /** Refuses the query of a model with many classes if it would need more than a gigabyte. */
    static void check(String query, int classes) {
        double bytes = classes <= MANY_CLASSES
                ? 0
                : AT_REST + PER_WORD * WORD.matcher(query).results().count() + PER_CHARACTER * query.length();
        if (bytes > LIMIT) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "With %d classes, this model would need about %.1f GB on DuckDB, past the limit of 1 GB."
                            + " Score with \"lamina predict\", choose another --dialect, or learn fewer classes.",
                    classes,
                    Math.ceil(bytes / 1e8) / 10));
        }
    }
}
