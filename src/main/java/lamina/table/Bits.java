package lamina.table;

import java.util.function.IntPredicate;

/** Sets of rows or cells as words of bits. */
public final class Bits {
    /** A de Bruijn sequence: each shift of it has other top six bits. */
    private static final long SEQUENCE = 0x03f79d71b4ca8b09L;

    private static final byte[] SHIFT_OF_TOP = new byte[Long.SIZE];

    static {
        for (int shift = 0; shift < Long.SIZE; shift++) {
            SHIFT_OF_TOP[(int) (SEQUENCE << shift >>> 58)] = (byte) shift;
        }
    }

    private Bits() {}

    /** The lowest bit of a word that has one. Without Java's optimising compiler, the library's way is far slower. */
    public static int lowest(long word) {
        return SHIFT_OF_TOP[(int) (((word & -word) * SEQUENCE) >>> 58)];
    }

    public static long[] where(int size, IntPredicate holds) {
        long[] bits = new long[(size + 63) >> 6];
        for (int i = 0; i < size; i++) {
            bits[i >> 6] |= (holds.test(i) ? 1L : 0L) << i;
        }
        return bits;
    }

    public static long[] and(long[] a, long[] b) {
        long[] both = new long[a.length];
        for (int word = 0; word < a.length; word++) {
            both[word] = a[word] & b[word];
        }
        return both;
    }

    public static int count(long[] bits) {
        int count = 0;
        for (long word : bits) {
            count += Long.bitCount(word);
        }
        return count;
    }

    /** Writes the indexes that are in both sets, and returns how many there are. */
    public static int list(long[] a, long[] b, int[] into) {
        int count = 0;
        for (int word = 0; word < a.length; word++) {
            for (long rest = a[word] & b[word]; rest != 0; rest &= rest - 1) {
                into[count++] = (word << 6) + lowest(rest);
            }
        }
        return count;
    }

    public static int[] list(long[] bits) {
        int[] indexes = new int[count(bits)];
        list(bits, bits, indexes);
        return indexes;
    }

    /** The sum of the values at the indexes that are in both sets. */
    public static double sum(long[] a, long[] b, double[] values) {
        double sum = 0;
        for (int word = 0; word < a.length; word++) {
            for (long rest = a[word] & b[word]; rest != 0; rest &= rest - 1) {
                sum += values[(word << 6) + lowest(rest)];
            }
        }
        return sum;
    }
}
