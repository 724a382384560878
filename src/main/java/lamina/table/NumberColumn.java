package lamina.table;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers, with NaN for a missing value. */
public record NumberColumn(String name, double[] numbers) implements Column, Serializable {
    /** What infinity counts as: beyond all other values, yet small enough to be added to. */
    public static final double BEYOND = 1e300;

    /** A number as features read it. */
    public static double bounded(double number) {
        return Double.isInfinite(number) ? Math.copySign(BEYOND, number) : number;
    }

    @Override
    public NumberColumn named(String other) {
        return new NumberColumn(other, numbers);
    }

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
