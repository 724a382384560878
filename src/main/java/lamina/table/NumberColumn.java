package lamina.table;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finite numbers, with NaN for a missing value. */
public record NumberColumn(String name, double[] numbers) implements Column {
    @Override
    public int size() {
        return numbers.length;
    }

    @Override
    public @Nullable Double value(int row) {
        return Double.isNaN(numbers[row]) ? null : numbers[row];
    }

    @Override
    public NumberColumn select(int[] rows) {
        return new NumberColumn(
                name, Arrays.stream(rows).mapToDouble(row -> numbers[row]).toArray());
    }
}
