package lamina;

import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import lamina.model.Metrics;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.table.Column;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.Reading;
import lamina.table.Table;
import lamina.table.TextColumn;

/** Rows that a test draws, under a header whose last name is the target's. */
public final class Rows {
    private Rows() {}

    /** So many rows of numbers, texts and nulls. The function gets the random source and the row's number. */
    public static Examples of(String header, int count, long seed, BiFunction<Random, Integer, Object[]> row) {
        Random random = new Random(seed);
        List<Object[]> rows =
                IntStream.range(0, count).mapToObj(at -> row.apply(random, at)).toList();
        List<Column> columns = columns(header, rows);
        return Examples.of(columns.subList(0, columns.size() - 1), columns.get(columns.size() - 1));
    }

    public static Object[] row(Object... cells) {
        return cells;
    }

    private static List<Column> columns(String header, List<Object[]> rows) {
        List<String> names = List.of(header.split(","));
        return IntStream.range(0, names.size())
                .<Column>mapToObj(at -> rows.stream()
                                .anyMatch(cells -> cells[at] instanceof String || cells[at] instanceof Boolean)
                        ? TextColumn.of(
                                names.get(at),
                                rows.stream()
                                        .map(cells -> Objects.toString(cells[at], null))
                                        .toList())
                        : new NumberColumn(
                                names.get(at),
                                rows.stream()
                                        .mapToDouble(cells ->
                                                cells[at] == null ? Double.NaN : ((Number) cells[at]).doubleValue())
                                        .toArray()))
                .toList();
    }

    public static Examples weighted(Examples rows, IntToDoubleFunction weight) {
        return new Examples(
                rows.inputs(),
                rows.target(),
                IntStream.range(0, rows.rows()).mapToDouble(weight).toArray(),
                rows.groups(),
                rows.setAside());
    }

    public static LearnOptions options() {
        return new LearnOptions().estimate(false).threads(1);
    }

    public static Model learn(Examples rows) {
        return Lamina.learn(rows, options());
    }

    public static Model update(Model model, Examples rows, LearnOptions options) {
        return new Updater(model, options).update(new Dataset(rows, Reading.PLAIN, List.of(), List.of(), List.of()));
    }

    /** The predicted number, or the probability of the class "true", for one row under these names. */
    public static double predict(Model model, String header, Object... cells) {
        Prediction prediction = Lamina.predict(model, new Table(columns(header, List.<Object[]>of(cells)), 1))
                .get(0);
        return model.target().numeric()
                ? prediction.value()
                : prediction.probabilities()[model.target().classes().indexOf("true")];
    }

    /** R2 or accuracy. */
    public static double score(Model model, Examples rows) {
        Metrics metrics = Metrics.of(model, rows);
        return model.target().numeric() ? metrics.r2() : metrics.accuracy();
    }

    /** The rules in the lineages of a model's features. */
    public static List<String> rules(Model model) {
        return model.effects().stream()
                .flatMap(effect -> effect.origin().lineage().stream())
                .map(firing -> firing.rule().name())
                .toList();
    }
}
