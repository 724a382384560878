package lamina.export;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.export.SqlSteps.Sql;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Target;
import lamina.model.window.LetterWindow;
import lamina.table.InputException;

/** A model as one query that gives the columns of {@code predict}. It joins and sorts nothing, so it scales out. */
public final class SqlExport {
    private final Model model;
    private final Dialect dialect;
    private final Inputs inputs;
    private final SqlSteps steps;
    private final SqlInputs columns;
    private final List<String> kept = new ArrayList<>();

    private SqlExport(Model model, Dialect dialect, String table) {
        this.model = model;
        this.dialect = dialect;
        this.inputs = new Inputs(model);
        String source = Arrays.stream(table.split("\\.", -1)).map(dialect::name).collect(Collectors.joining("."));
        this.steps = new SqlSteps(dialect, source + " AS d");
        this.columns = new SqlInputs(dialect, inputs, steps);
    }

    /**
     * The query.
     *
     * @param table the table's name, after its schema and a dot if it needs one
     * @param keep columns of the table to copy into the result
     */
    public static String of(Model model, Dialect dialect, String table, List<String> keep) {
        if (model.effects().stream()
                .anyMatch(effect ->
                        LetterWindow.within(effect.feature()).findAny().isPresent())) {
            throw new InputException(
                    "this model slides along a sequence, which the SQL export cannot do. Export it --to drl,"
                            + " or learn with Setting(\"motif-rounds\", 0), which reads a sequence only place by place.");
        }
        List<String> names = ColumnNames.result(model.target(), keep, dialect::key);
        ColumnNames.checkDistinct(model, keep, dialect);
        SqlExport export = new SqlExport(model, dialect, table);
        keep.forEach(column -> export.kept.add("k" + (export.kept.size() + 1)));
        export.columns.read(keep, export.kept);
        export.score();
        List<String> results = export.predict();
        String query = export.steps.finish(IntStream.range(0, names.size())
                .mapToObj(column -> results.get(column) + " AS " + dialect.name(names.get(column)))
                .toList());
        if (dialect == Dialect.DUCKDB) {
            DuckDbMemory.check(query, model.target().classes().size());
        }
        return query;
    }

    /** The result's columns that this dialect needs other names for than {@code predict} gives them. */
    public static List<String> renamed(Target target, Dialect dialect) {
        List<String> names = new ArrayList<>(ColumnNames.result(target, List.of(), dialect::key));
        names.removeAll(ColumnNames.result(target, List.of(), name -> name));
        return names;
    }

    /** Sums the base and the effects in the scores s0, s1 and so on. */
    private void score() {
        int outputs = model.target().outputs();
        SqlScores scores = new SqlScores(dialect, steps, outputs);
        Deque<Effect> left = new ArrayDeque<>(model.effects());
        List<Sql> sums = scores.constants(model.base().values());
        do {
            SqlEffects effects = new SqlEffects(dialect, inputs, columns, steps, scores);
            List<List<Sql>> parts = new ArrayList<>(List.of(sums));
            while (!left.isEmpty() && steps.hasRoom()) {
                parts.addAll(effects.summands(left.remove()));
            }
            List<String> selected = new ArrayList<>(kept);
            if (!left.isEmpty()) {
                selected.addAll(columns.aliases());
            }
            selected.addAll(scores.select(parts));
            steps.narrow(selected);
            sums = scores.selected();
        } while (!left.isEmpty());
        if (scores.inOneArray()) {
            steps.narrow(Stream.concat(kept.stream(), scores.spread()).toList());
        }
    }

    private List<String> predict() {
        Target target = model.target();
        List<String> results = new ArrayList<>(kept);
        if (target.numeric()) {
            results.add(
                    switch (target.link()) {
                        case IDENTITY -> "s0";
                        case LOG ->
                            "CASE" + SqlOperations.inRange("s0", "exp(s0)") + " ELSE " + dialect.infinity + " END";
                        case NOT_NEGATIVE -> dialect.extreme(true, List.of("s0", "0e0"));
                    });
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
