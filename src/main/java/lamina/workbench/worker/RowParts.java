package lamina.workbench.worker;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import lamina.explain.RowExplanation;
import lamina.model.Evaluator;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.RowReader;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.Row;
import org.jspecify.annotations.Nullable;

/**
 * One row's prediction as a sum.
 *
 * @param cells the row as the file has it, in the columns that the model reads
 * @param before what {@code why --row --json} prints
 * @param after the same with the changed cells
 * @param words what {@code why --row} prints, with the changed cells
 */
record RowParts(List<Field> cells, JsonNode before, JsonNode after, String words) {
    /** A cell, and for a text the values that it may be changed to. */
    record Field(
            String name,
            String type,
            List<String> values,
            @Nullable Object value) {}

    /** The changes hold a number, a text or null for each changed column. */
    static RowParts of(JobContext context, Job.Source source, Job.Stored run, long number, JsonNode changes) {
        Model model = context.model(run);
        double[] encoded = read(model, context.parse(source), number);
        Row cells = Evaluator.cells(model, encoded);
        Row changed = column -> changes.has(column) ? value(changes.path(column)) : cells.value(column);
        RowExplanation before = new RowExplanation(model, encoded, number);
        RowExplanation after = changes.isEmpty()
                ? before
                : new RowExplanation(model, Evaluator.of(model).encode(changed), number);
        Set<String> read = model.columns();
        return new RowParts(
                model.inputs().stream()
                        .filter(input -> read.contains(input.name()))
                        .map(input -> field(input, cells))
                        .toList(),
                ModelView.tree(before.json()),
                ModelView.tree(after.json()),
                after.text());
    }

    private static Field field(InputColumn input, Row cells) {
        return new Field(
                input.name(), input.type().name().toLowerCase(Locale.ROOT), input.values(), cells.value(input.name()));
    }

    private static @Nullable Object value(JsonNode cell) {
        return cell.isNumber() ? (Object) cell.doubleValue() : cell.textValue();
    }

    private static double[] read(Model model, Commands.Learn learn, long number) {
        if (number < 1) {
            throw new InputException("Rows count from 1, the first below the header.");
        }
        try (RowReader rows = RowReader.open(model, learn.source(), learn.reading())) {
            for (long read = 0; read < number; read++) {
                if (!rows.next()) {
                    throw new InputException(
                            "There is no row " + number + ", since the data have " + Names.count(read, "row") + ".");
                }
            }
            return rows.row().clone();
        }
    }
}
