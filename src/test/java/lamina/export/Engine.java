package lamina.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.Table;

/** A system that runs an export. */
interface Engine extends AutoCloseable {
    /** The result for each row of a table, by column name, with the column {@code id} kept. */
    List<Map<String, Object>> score(Model model, Table table) throws Exception;

    /** Scores a table, and asserts that each row gets what lamina gives it. */
    default void assertAgrees(Model model, Table table) throws Exception {
        assertAgrees(model, table, table);
    }

    /** The same, where the engine holds the table in another form. */
    default void assertAgrees(Model model, Table table, Table stored) throws Exception {
        List<Column> columns = new ArrayList<>(stored.columns());
        columns.add(new NumberColumn(
                "id", IntStream.range(0, table.rows()).asDoubleStream().toArray()));
        List<Map<String, Object>> results = score(model, new Table(columns, table.rows()));
        double[][] outputs = Evaluator.of(model).outputs(table);
        List<String> classes = model.target().classes();
        assertThat(results.stream().map(result -> result.get("id")).distinct()).hasSize(table.rows());
        for (Map<String, Object> result : results) {
            int row = ((Number) result.get("id")).intValue();
            Prediction expected = Prediction.of(model.target(), outputs[row]);
            assertThat(result.keySet())
                    .containsExactlyElementsOf(Stream.concat(
                                    Stream.of("id", "prediction"),
                                    classes.stream().map(label -> "p(" + label + ")"))
                            .toList());
            for (int label = 0; label < classes.size(); label++) {
                assertThat((Double) result.get("p(" + classes.get(label) + ")"))
                        .as("row %d", row)
                        .isCloseTo(expected.probabilities()[label], within(1e-9));
            }
            if (model.target().numeric()) {
                assertThat((Double) result.get("prediction"))
                        .as(() -> "row " + row + ": "
                                + stored.columns().stream()
                                        .map(column -> column.value(row))
                                        .toList())
                        .isCloseTo(expected.value(), within(1e-9 * Math.max(1, Math.abs(expected.value()))));
            } else {
                assertThat(result.get("prediction")).as("row %d", row).isEqualTo(expected.label());
            }
        }
    }
}
