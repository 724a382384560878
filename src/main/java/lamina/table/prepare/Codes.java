package lamina.table.prepare;

import java.util.Arrays;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.SequenceColumn;
import lamina.table.TextColumn;

/**
 * Each row's value as a number from 0, in order of first appearance. A missing value is a value like any other.
 *
 * @param sizes how many rows have each value
 */
public record Codes(int[] ofRow, int[] sizes) {
    public static Codes of(Column column) {
        return of(IntStream.range(0, column.size())
                .mapToLong(row -> key(column, row))
                .toArray());
    }

    public static Codes of(int[] keys) {
        return of(Arrays.stream(keys).asLongStream().toArray());
    }

    /** By open addressing, since a map of boxed numbers would be larger than the table. */
    public static Codes of(long[] keys) {
        int[] firstRows = new int[4 * Integer.highestOneBit(keys.length + 1)];
        Arrays.fill(firstRows, -1);
        int mask = firstRows.length - 1;
        int[] codes = new int[keys.length];
        int[] sizes = new int[keys.length];
        int count = 0;
        for (int row = 0; row < keys.length; row++) {
            int slot = (int) mix(keys[row]) & mask;
            while (firstRows[slot] >= 0 && keys[firstRows[slot]] != keys[row]) {
                slot = (slot + 1) & mask;
            }
            if (firstRows[slot] < 0) {
                firstRows[slot] = row;
                codes[row] = count++;
            } else {
                codes[row] = codes[firstRows[slot]];
            }
            sizes[codes[row]]++;
        }
        return new Codes(codes, Arrays.copyOf(sizes, count));
    }

    /** A number that is equal for equal cells of one column. */
    static long key(Column column, int row) {
        return (column instanceof SequenceColumn sequence ? sequence.strings() : column) instanceof TextColumn text
                ? text.codes()[row]
                : Double.doubleToLongBits(((NumberColumn) column).numbers()[row] + 0.0);
    }

    /** SplitMix64's finalizer. */
    public static long mix(long key) {
        long mixed = (key ^ (key >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }

    public int count() {
        return sizes.length;
    }

    /** How many rows share this row's value. */
    int size(int row) {
        return sizes[ofRow[row]];
    }

    /** The first row with each value. */
    int[] firstRows() {
        int[] first = new int[count()];
        for (int row = ofRow.length - 1; row >= 0; row--) {
            first[ofRow[row]] = row;
        }
        return first;
    }

    /** For each value, the sum of its rows' amounts. */
    public double[] sums(double[] amounts) {
        double[] sums = new double[count()];
        for (int row = 0; row < ofRow.length; row++) {
            sums[ofRow[row]] += amounts[row];
        }
        return sums;
    }
}
