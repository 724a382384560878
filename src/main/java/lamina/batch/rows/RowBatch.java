package lamina.batch.rows;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import lamina.table.prepare.Codes;
import lamina.table.read.Numeral;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table, each with a target. Every batch has the same columns, of numbers or of texts.
 *
 * @param weights null if the table has none; likewise the counts and the groups
 * @param groups a key that is equal for the rows of one group
 */
public record RowBatch(
        List<Column> inputs,
        Column target,
        double @Nullable [] weights,
        double @Nullable [] counts,
        long @Nullable [] groups)
        implements Serializable {
    /** The most rows that a batch should have. Its scores then stay in the processor's cache. */
    public static final int ROWS = 16_384;

    public int rows() {
        return target.size();
    }

    double weight(int row) {
        return weights == null ? 1 : weights[row];
    }

    double count(int row) {
        return counts == null ? 1 : counts[row];
    }

    /** A row's target as a class. */
    String label(int row) {
        return target.value(row) instanceof Double number ? Numeral.spell(number) : String.valueOf(target.value(row));
    }

    /** What a function gives for each row's class. It is asked once for each class. */
    double[] byLabel(ToDoubleFunction<String> function) {
        Codes codes = Codes.of(target);
        double[] ofCode = new double[codes.count()];
        double[] values = new double[rows()];
        for (int row = 0, seen = 0; row < values.length; row++) {
            if (codes.ofRow()[row] == seen) {
                ofCode[seen++] = function.applyAsDouble(label(row));
            }
            values[row] = ofCode[codes.ofRow()[row]];
        }
        return values;
    }

    /** For each row, a hash of all that it holds. */
    long[] hashes() {
        long[] hashes = new long[rows()];
        for (Column column : Stream.concat(inputs.stream(), Stream.of(target)).toList()) {
            if (column instanceof TextColumn text) {
                long[] ofCode = text.values().stream()
                        .mapToLong(value -> value.chars().asLongStream().reduce(1, RowBatch::joined))
                        .toArray();
                Arrays.setAll(
                        hashes, row -> joined(hashes[row], text.codes()[row] < 0 ? 0 : ofCode[text.codes()[row]]));
            } else {
                double[] numbers = ((NumberColumn) column).numbers();
                Arrays.setAll(hashes, row -> joined(hashes[row], Double.doubleToLongBits(numbers[row] + 0.0)));
            }
        }
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = joined(hashes[row], Double.doubleToLongBits(weight(row)));
            hashes[row] = joined(joined(hashes[row], (long) count(row)), groups == null ? 0 : groups[row]);
        }
        return hashes;
    }

    static long joined(long hash, long value) {
        return Codes.mix(Codes.mix(hash + 1) + value);
    }
}
