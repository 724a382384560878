package lamina.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lamina.table.InputException;

/**
 * A query as a chain of named steps, each of which adds columns to the one before. A value that is used twice is then
 * computed once, and no expression is deep, whatever the model.
 */
final class SqlSteps {
    private final Dialect dialect;
    private final List<String> written = new ArrayList<>();
    private final List<List<String>> pending = new ArrayList<>();
    private final Map<Sql, Sql> columns = new HashMap<>();
    private String source;
    private int width;
    private int named;

    /** An expression, and the number of pending steps that must come before it. */
    record Sql(String text, int depth) {
        static Sql of(String text, List<Sql> reads) {
            return new Sql(text, reads.stream().mapToInt(Sql::depth).max().orElse(0));
        }

        static Sql of(String text, Sql... reads) {
            return of(text, List.of(reads));
        }

        @Override
        public String toString() {
            return text;
        }
    }

    SqlSteps(Dialect dialect, String source) {
        this.dialect = dialect;
        this.source = source;
    }

    /** A column that holds an expression, until the next {@link #narrow}. */
    Sql column(Sql expression) {
        return columns.computeIfAbsent(expression, unused -> {
            String name = "v" + ++named;
            if (pending.size() == expression.depth()) {
                pending.add(new ArrayList<>(List.of("*")));
            }
            pending.get(expression.depth()).add(expression + " AS " + name);
            return new Sql(name, expression.depth() + 1);
        });
    }

    /** Whether there is ample room for more columns. Spark resolves only a few dozen steps, so work shares them. */
    boolean hasRoom() {
        return columns.size() < dialect.columns / 4;
    }

    /** Writes the pending steps, and then one that keeps only these columns. */
    void narrow(List<String> kept) {
        int widest = Math.max(width + columns.size(), kept.size());
        if (widest > dialect.columns) {
            throw new InputException(
                    "This model needs " + widest + " columns in one step of a query, and the limit for "
                            + dialect + " is " + dialect.columns
                            + ". Choose another --dialect, or learn from fewer columns.");
        }
        pending.forEach(this::write);
        pending.clear();
        columns.clear();
        write(kept);
        width = kept.size();
    }

    private void write(List<String> selected) {
        String name = "lamina_step_" + (written.size() + 1);
        written.add(name + " AS (\n" + select(selected) + dialect.fence + ")");
        source = name;
    }

    private String select(List<String> selected) {
        return "SELECT " + String.join(",\n  ", selected) + "\nFROM " + source;
    }

    /** The whole query, which selects these columns from the last step. */
    String finish(List<String> selected) {
        return "WITH " + String.join(",\n", written) + "\n" + select(selected) + "\n";
    }
}
