package lamina.logic;

/** Sets of a sample's rows as words of bits. Bits past the last row mean nothing, so counts go through a side's mask. */
public final class BitWords {
    private BitWords() {}

    public static boolean has(long[] bits, int place) {
        return (bits[place >> 6] >>> place & 1) != 0;
    }

    public static int count(long[] a, long[] b) {
        int count = 0;
        for (int word = 0; word < a.length; word++) {
            count += Long.bitCount(a[word] & b[word]);
        }
        return count;
    }

    public static long[] and(long[] a, long[] b) {
        long[] both = new long[a.length];
        for (int word = 0; word < a.length; word++) {
            both[word] = a[word] & b[word];
        }
        return both;
    }

    public static long[] not(long[] a) {
        long[] others = new long[a.length];
        for (int word = 0; word < a.length; word++) {
            others[word] = ~a[word];
        }
        return others;
    }

    /** Scatters a number over all 64 bits. */
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 31) ^ 0x2545F4914F6CDD1DL) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
    }
}
