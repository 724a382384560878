package lamina.table;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Rows to learn from. Every row has a target and a positive weight.
 *
 * @param inputs every input column, in file order, as a layout counts them
 * @param target text for classes, numbers for a numeric target
 * @param groups rows with one number here stay on one side of any split
 * @param setAside the columns that learning must not read, such as IDs, each with the reason
 */
public record Examples(Table inputs, Column target, double[] weights, int[] groups, Map<String, String> setAside) {
    /** Rows of equal weight, each a group of its own. */
    public static Examples of(List<? extends Column> inputs, Column target) {
        double[] weights = new double[target.size()];
        Arrays.fill(weights, 1);
        int[] groups = IntStream.range(0, target.size()).toArray();
        return new Examples(new Table(inputs, target.size()), target, weights, groups, Map.of());
    }

    public int rows() {
        return inputs.rows();
    }

    /** A SHA-256 of the names, values, weights and groups, in hexadecimal. */
    public String sha256() {
        return ExamplesHash.of(this);
    }

    public Examples select(int[] rows) {
        return new Examples(
                inputs.select(rows),
                target.select(rows),
                Arrays.stream(rows).mapToDouble(row -> weights[row]).toArray(),
                Arrays.stream(rows).map(row -> groups[row]).toArray(),
                setAside);
    }
}
