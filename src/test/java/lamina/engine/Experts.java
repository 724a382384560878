package lamina.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.provenance.Judgement;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.Table;
import lamina.table.TextColumn;

/** Learns from generated columns under an expert's rules. */
final class Experts {
    private Experts() {}

    /** One rule that inserts these facts. */
    static String stating(String... facts) {
        return Arrays.stream(facts)
                .map(fact -> "    insert(new " + fact + ");\n")
                .collect(Collectors.joining("", "rule \"Known\"\nwhen\nthen\n", "end\n"));
    }

    static Model learn(Examples examples, String rules) {
        return learn(examples, rules, new LearnOptions().effort(LearnOptions.Effort.QUICK));
    }

    static Model learn(Examples examples, String rules, LearnOptions options) {
        try {
            Path file = Files.createTempFile("expert", ".drl");
            try {
                return Lamina.learn(
                        examples,
                        options.rules(Files.writeString(file, rules))
                                .estimate(false)
                                .threads(1));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Rows of numbers, texts and nulls, under their names. */
    static Table table(List<Map<String, Object>> rows) {
        return new Table(
                rows.get(0).keySet().stream()
                        .map(name -> column(
                                name, rows.stream().map(row -> row.get(name)).toList()))
                        .toList(),
                rows.size());
    }

    static Examples examples(List<Map<String, Object>> rows, Function<Map<String, Object>, Object> target) {
        return Examples.of(
                table(rows).columns(), column("y", rows.stream().map(target).toList()));
    }

    private static Column column(String name, List<Object> cells) {
        return cells.stream().anyMatch(String.class::isInstance)
                ? TextColumn.of(name, cells.stream().map(String.class::cast).toList())
                : new NumberColumn(
                        name,
                        cells.stream()
                                .mapToDouble(cell -> cell == null ? Double.NaN : ((Number) cell).doubleValue())
                                .toArray());
    }

    /** Rows of columns c0, c1 and so on. */
    static List<Map<String, Object>> rows(int count, int columns, Supplier<Object> cell) {
        return Stream.generate(() -> {
                    Map<String, Object> row = new LinkedHashMap<>();
                    IntStream.range(0, columns).forEach(column -> row.put("c" + column, cell.get()));
                    return row;
                })
                .limit(count)
                .toList();
    }

    static double number(Map<String, Object> row, String column) {
        return row.get(column) instanceof Number number ? number.doubleValue() : 0;
    }

    static double accuracy(Model model, Examples examples) {
        List<Prediction> predictions = Lamina.predict(model, examples.inputs());
        return IntStream.range(0, examples.rows())
                        .filter(row -> predictions
                                .get(row)
                                .label()
                                .equals(examples.target().value(row)))
                        .count()
                / (double) examples.rows();
    }

    /** All that the summary says of the expert's rules. */
    static String findings(Model model) {
        return model.provenance().rules().outcomes().stream()
                .flatMap(outcome -> outcome.findings().stream())
                .collect(Collectors.joining("\n"));
    }

    /** The verdict on each piece of soft knowledge, by its name. */
    static Map<String, String> verdicts(Model model) {
        return model.provenance().rules().knowledge().stream()
                .collect(Collectors.toMap(Judgement::subject, Judgement::verdict, (first, second) -> second));
    }

    static List<String> lineage(Effect effect) {
        return effect.origin().lineage().stream()
                .map(firing -> firing.rule().name())
                .toList();
    }
}
