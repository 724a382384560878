package lamina.search;

import java.util.Arrays;
import java.util.List;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/**
 * A primitive of a state: one column of the data that a search makes.
 *
 * @param labels the texts that it takes, or none if it is a whole number
 * @param size how many values it takes; a state gives it one from 0 to {@code size - 1}
 */
public record Measure(String name, List<String> labels, int size) {
    public static Measure text(String name, List<String> labels) {
        return new Measure(name, List.copyOf(labels), labels.size());
    }

    /** A whole number from 0 to {@code most}. */
    public static Measure number(String name, int most) {
        return new Measure(name, List.of(), most + 1);
    }

    /** The cell that stands for a value: a {@link Double} or a {@link String}. */
    Object cell(int value) {
        return labels.isEmpty() ? (Object) (double) value : labels.get(value);
    }

    Column column(int[] values) {
        return labels.isEmpty()
                ? new NumberColumn(name, Arrays.stream(values).asDoubleStream().toArray())
                : TextColumn.renumbered(name, labels, values.clone());
    }
}
