package lamina.export;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.export.SqlSteps.Sql;
import lamina.model.Effect;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Target;

/** A model as one query that gives the columns of {@code predict}. It joins and sorts nothing, so it scales out. */
public final class SqlExport {
    private final Model model;
    private final Dialect dialect;
    private final Inputs inputs;
    private final SqlSteps steps;
    private final Map<String, String> aliases = new LinkedHashMap<>();
    private final List<String> kept = new ArrayList<>();

    private SqlExport(Model model, Dialect dialect, String table) {
        this.model = model;
        this.dialect = dialect;
        this.inputs = new Inputs(model);
        String source = Arrays.stream(table.split("\\.", -1)).map(dialect::name).collect(Collectors.joining("."));
        this.steps = new SqlSteps(dialect, source + " AS d");
    }

    /**
     * The query.
     *
     * @param table the table's name, after its schema and a dot if it needs one
     * @param keep columns of the table to copy into the result
     */
    public static String of(Model model, Dialect dialect, String table, List<String> keep) {
        List<String> names = Inputs.resultColumns(model.target(), keep);
        SqlExport export = new SqlExport(model, dialect, table);
        export.read(keep);
        export.score();
        List<String> results = export.predict();
        return export.steps.finish(IntStream.range(0, names.size())
                .mapToObj(column -> results.get(column) + " AS " + dialect.name(names.get(column)))
                .toList());
    }

    private void read(List<String> keep) {
        // Unqualified, a column that the table lacks would be a text to SQLite and not an error.
        List<String> selected = new ArrayList<>();
        for (String column : keep) {
            kept.add("k" + (kept.size() + 1));
            selected.add("d." + dialect.name(column) + " AS k" + kept.size());
        }
        for (InputColumn input : inputs.columns()) {
            aliases.put(input.name(), "c" + (aliases.size() + 1));
            selected.add(new SqlInputs(dialect, inputs).read(input) + " AS c" + aliases.size());
        }
        for (int output = 0; output < model.target().outputs(); output++) {
            selected.add(dialect.asNumber(Dialect.number(model.base().values().get(output))) + " AS s" + output);
        }
        steps.narrow(selected);
    }

    /** Adds each effect to the scores s0, s1 and so on. */
    private void score() {
        int outputs = model.target().outputs();
        Deque<Effect> left = new ArrayDeque<>(model.effects());
        while (!left.isEmpty()) {
            SqlFeatures features = new SqlFeatures(dialect, inputs, aliases, steps);
            List<List<Sql>> parts = new ArrayList<>();
            // Spark resolves only a few dozen steps, so features share steps while there is ample room for columns.
            while (!left.isEmpty() && steps.pendingColumns() < dialect.columns / 4) {
                parts.add(features.parts(left.remove(), outputs));
            }
            List<String> selected = new ArrayList<>(kept);
            if (!left.isEmpty()) {
                selected.addAll(aliases.values());
            }
            for (int output = 0; output < outputs; output++) {
                int at = output;
                Sql sum =
                        SqlFeatures.sum(parts.stream().map(part -> part.get(at)).toList());
                selected.add("s" + output + " + " + sum + " AS s" + output);
            }
            steps.narrow(selected);
        }
    }

    private List<String> predict() {
        Target target = model.target();
        List<String> results = new ArrayList<>(kept);
        if (target.numeric()) {
            results.add("s0");
            return results;
        }
        List<String> scores = target.outputs() == 1
                ? List.of("0", "s0")
                : IntStream.range(0, target.outputs())
                        .mapToObj(output -> "s" + output)
                        .toList();
        SqlOperations operations = new SqlOperations(dialect, steps);
        Sql top = operations.apply(
                Op.MAX, scores.stream().map(score -> Sql.of(score)).toList());
        List<Sql> weights = scores.stream()
                .map(score -> steps.column(
                        Sql.of("exp(" + dialect.extreme(true, List.of(score + " - " + top, "-700")) + ")", top)))
                .toList();
        Sql total = steps.column(SqlFeatures.sum(weights));
        List<String> selected = new ArrayList<>(kept);
        selected.add(label(scores, operations, at -> weights.get(at) + " / " + total) + " AS label");
        results.add("label");
        for (int at = 0; at < scores.size(); at++) {
            selected.add(weights.get(at) + " / " + total + " AS p" + at);
            results.add("p" + at);
        }
        steps.narrow(selected);
        return results;
    }

    /** The threshold's class if it is reached, and else the first of the others with the highest score. */
    private String label(List<String> scores, SqlOperations operations, IntFunction<String> probability) {
        List<String> classes = model.target().classes();
        Target.Threshold threshold = model.target().threshold();
        int special = threshold == null ? -1 : classes.indexOf(threshold.label());
        StringBuilder sql = new StringBuilder("CASE");
        if (threshold != null) {
            sql.append(" WHEN " + probability.apply(special) + " >= " + dialect.exact(threshold.probability())
                    + " THEN " + dialect.text(threshold.label()));
        }
        List<Integer> others = IntStream.range(0, classes.size())
                .filter(at -> at != special)
                .boxed()
                .toList();
        Sql top = operations.apply(
                Op.MAX, others.stream().map(at -> Sql.of(scores.get(at))).toList());
        others.forEach(
                at -> sql.append(" WHEN " + scores.get(at) + " = " + top + " THEN " + dialect.text(classes.get(at))));
        return sql + " END";
    }
}
