package lamina.table.prepare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import lamina.table.Examples;
import lamina.table.TextColumn;

/** Makes one value of the texts that so few rows share that they could point to a person. */
public final class Pooling {
    /** A column has many values if it has more than this. */
    public static final int MANY = 20;

    /** A value must have so many rows to be named. */
    public static final int LEAST_ROWS = 5;

    private Pooling() {}

    public static boolean many(Collection<String> values) {
        return values.size() > MANY && !letters(values);
    }

    /** Single letters, as in a protein, name nobody. */
    static boolean letters(Collection<String> values) {
        return values.stream().allMatch(value -> value.length() == 1);
    }

    /** How many rows stand behind each value. Where groups are many, each may be a person, and counts once. */
    static double[] support(TextColumn column, Examples examples) {
        int[] groups = examples.groups();
        int count = Codes.of(groups).count();
        if (count <= MANY || count == groups.length) {
            return Unusable.sizes(column, examples.counts());
        }
        double[] once = new double[groups.length];
        for (int row : Codes.of(IntStream.range(0, groups.length)
                        .mapToLong(row -> ((long) groups[row] << Integer.SIZE) + column.codes()[row])
                        .toArray())
                .firstRows()) {
            once[row] = examples.counts()[row];
        }
        return Unusable.sizes(column, once);
    }

    /** The column with {@link TextColumn#POOL} in place of the values with these codes. */
    static TextColumn pooled(TextColumn column, IntPredicate rare) {
        List<String> values = new ArrayList<>(column.values());
        values.add(TextColumn.POOL);
        int pool = values.indexOf(TextColumn.POOL);
        int[] codes = Arrays.stream(column.codes())
                .map(code -> code != TextColumn.MISSING && rare.test(code) ? pool : code)
                .toArray();
        return TextColumn.renumbered(column.name(), values, codes);
    }
}
