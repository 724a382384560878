package lamina.table.prepare;

import java.util.Arrays;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** Says why nothing can be learned from an input column, or only what would fail on new rows. */
public final class Unusable {
    /** It names rows. */
    public static final String ID = "an ID";

    /** It names people or things, some of which have several rows. */
    public static final String KEY = "a key";

    private static final int LEAST_ROWS = 10;

    /** A value with so many rows is a category that can be learned, however many rare ones stand beside it. */
    private static final int COMMON = 20;

    private Unusable() {}

    /** "empty" or "constant", or null if the column varies. */
    static @Nullable String unvarying(Column column) {
        return IntStream.range(0, column.size()).anyMatch(row -> Codes.key(column, row) != Codes.key(column, 0))
                ? null
                : column.size() == 0 || column.value(0) == null ? "empty" : "constant";
    }

    /** {@link #ID} or {@link #KEY}, or null if the column is neither. */
    static @Nullable String naming(Column column, NameHint hint, double[] counts) {
        if (column instanceof NumberColumn numbers) {
            return SerialNumbers.reason(numbers, hint);
        }
        if (!(column instanceof TextColumn text)) {
            return null;
        }
        double[] sizes = sizes(text, counts);
        double present = Arrays.stream(sizes).sum();
        double common = Arrays.stream(sizes).filter(size -> size >= COMMON).sum();
        boolean key = nearlyDistinct(sizes.length, present)
                || (Pooling.many(text.values())
                        && (hint == NameHint.PERSON
                                || (mostlyRare(sizes) && (hint == NameHint.ID || common < present / 3))));
        return !key ? null : sizes.length == present ? ID : KEY;
    }

    /** How many rows each value stands for. */
    public static double[] sizes(TextColumn column, double[] counts) {
        double[] sizes = new double[column.values().size()];
        for (int row = 0; row < counts.length; row++) {
            if (column.codes()[row] != TextColumn.MISSING) {
                sizes[column.codes()[row]] += counts[row];
            }
        }
        return sizes;
    }

    /** Nearly every row has a value of its own. */
    public static boolean isId(TextColumn column) {
        return nearlyDistinct(
                column.values().size(),
                Arrays.stream(sizes(column, Examples.ones(column.size()))).sum());
    }

    static boolean nearlyDistinct(int values, double rows) {
        return rows >= LEAST_ROWS && values >= 0.9 * rows;
    }

    /** Whether most values have too few rows to be named. */
    static boolean mostlyRare(double[] sizes) {
        return 2
                        * Arrays.stream(sizes)
                                .filter(size -> size < Pooling.LEAST_ROWS)
                                .count()
                > sizes.length;
    }
}
