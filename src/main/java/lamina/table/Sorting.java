package lamina.table;

import java.util.Arrays;

/** Puts numbers in order, and finds their places in one. */
public final class Sorting {
    private static final int DIGIT_BITS = 8;
    private static final int DIGITS = 1 << DIGIT_BITS;

    private Sorting() {}

    /** The indexes from 0 to one less than a count. */
    public static int[] upTo(int count) {
        int[] indexes = new int[count];
        for (int i = 0; i < count; i++) {
            indexes[i] = i;
        }
        return indexes;
    }

    /** The indexes of the numbers, from the least to the greatest; equal ones keep their order. A radix sort, so nothing is boxed. */
    public static int[] order(double[] numbers) {
        long[] keys = new long[numbers.length];
        int[] order = upTo(numbers.length);
        long varying = 0;
        for (int i = 0; i < keys.length; i++) {
            long bits = Double.doubleToRawLongBits(numbers[i] + 0.0);
            keys[i] = bits ^ (bits >> (Long.SIZE - 1) | Long.MIN_VALUE);

            varying |= keys[i] ^ keys[0];
        }
        long[] movedKeys = new long[keys.length];
        int[] moved = new int[keys.length];
        for (int shift = 0; shift < Long.SIZE; shift += DIGIT_BITS) {
            if ((varying >>> shift) % DIGITS != 0) {
                distribute(keys, order, shift, movedKeys, moved);
                System.arraycopy(movedKeys, 0, keys, 0, keys.length);
                System.arraycopy(moved, 0, order, 0, keys.length);
            }
        }
        return order;
    }

    private static void distribute(long[] keys, int[] order, int shift, long[] movedKeys, int[] moved) {
        int[] starts = new int[DIGITS + 1];
        for (long key : keys) {
            starts[((int) (key >>> shift) & (DIGITS - 1)) + 1]++;
        }
        for (int digit = 0; digit < DIGITS; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (int i = 0; i < keys.length; i++) {
            int to = starts[(int) (keys[i] >>> shift) & (DIGITS - 1)]++;
            movedKeys[to] = keys[i];
            moved[to] = order[i];
        }
    }

    /** The numbers that are nearer to 0 than a bound, or at it, in rising order. */
    public static double[] within(double[] numbers, double bound) {
        double[] kept = new double[numbers.length];
        int count = 0;
        for (double number : numbers) {
            kept[count] = number;
            count += Math.abs(number) <= bound ? 1 : 0;
        }
        kept = Arrays.copyOf(kept, count);
        Arrays.sort(kept);
        return kept;
    }

    /** How many of some numbers in rising order are less than this one. The steps do not depend on it, so none is mispredicted. */
    public static int below(double[] sorted, double number) {
        int first = 0;
        for (int length = sorted.length + 1; length > 1; length -= length / 2) {
            int middle = first + length / 2;
            first = sorted[middle - 1] < number ? middle : first;
        }
        return first;
    }
}
