package lamina.export;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.export.SqlSteps.Sql;

/**
 * How a query holds its scores. An engine's memory grows with the number of expressions, so one that can loop keeps the
 * scores of all classes in one array, and has one expression for output {@code i}. The others have one for each output.
 */
record SqlScores(Dialect dialect, SqlSteps steps, int outputs) {
    boolean inOneArray() {
        return outputs > 1 && dialect.loops();
    }

    /** A number for each output. */
    List<Sql> constants(List<Double> values) {
        if (!inOneArray()) {
            return each(output -> Sql.of(Dialect.number(values.get(output))));
        }
        Sql array = array(values.stream(), true);
        return List.of(Sql.of(dialect.element(array.text(), "i"), array));
    }

    /**
     * For each output, a function from a row's index to the row's number.
     *
     * @param rows each with a number for each output
     * @param shared whether it is used more than once
     */
    List<UnaryOperator<Sql>> table(List<List<Double>> rows, boolean shared) {
        return each(output -> {
            Sql array = inOneArray()
                    ? array(rows.stream().flatMap(List::stream), true)
                    : array(rows.stream().map(row -> row.get(output)), shared);
            return row -> Sql.of(
                    dialect.element(array.text(), inOneArray() ? outputs + " * " + row + " + i" : row.text()),
                    array,
                    row);
        });
    }

    /** The columns that hold the sums of these summands. */
    List<String> select(List<List<Sql>> summands) {
        return each(output -> {
            String sum = dialect.asNumber(SqlFeatures.sum(summands.stream()
                            .map(summand -> summand.get(output))
                            .toList())
                    .text());
            return inOneArray() ? dialect.forEach(outputs, sum) + " AS scores" : sum + " AS s" + output;
        });
    }

    /** The sums that were last selected, as a summand. */
    List<Sql> selected() {
        return each(output -> Sql.of(inOneArray() ? dialect.element("scores", "i") : "s" + output));
    }

    /** A column for each score of the one array. */
    Stream<String> spread() {
        return IntStream.range(0, outputs)
                .mapToObj(output -> dialect.element("scores", Integer.toString(output)) + " AS s" + output);
    }

    /**
     * DuckDB would build an array anew for each turn of a loop, unless it is a column. And its planner keeps several bulky
     * copies of each number, unless the array is made of its text in a later step.
     */
    private Sql array(Stream<Double> numbers, boolean asColumn) {
        Sql text =
                Sql.of(dialect.packed(numbers.mapToDouble(Double::doubleValue).toArray()));
        if (inOneArray() && dialect == Dialect.DUCKDB) {
            text = steps.column(text);
        }
        Sql array = Sql.of(dialect.array(text.text()), text);
        return asColumn ? steps.column(array) : array;
    }

    private <T> List<T> each(IntFunction<T> expression) {
        return IntStream.range(0, inOneArray() ? 1 : outputs)
                .mapToObj(expression)
                .toList();
    }
}
