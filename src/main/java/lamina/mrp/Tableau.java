package lamina.mrp;

import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Gaussian elimination modulo a prime that tolerates wrong rows, by information set decoding (Prange; Canteaut and Chabaud).
 *
 * <p>A vector holds a weight for each column, and then the weighted sum at each row. A dependency with few members and few
 * exceptions is a vector with few entries that are not zero. The tableau is a basis in which each vector has a pivot: an
 * entry that is zero in all the others. A dependency is one of these vectors as soon as just one of its entries that are not
 * zero is a pivot. So the tableau moves one pivot at a time, at random, and watches the vectors that change.
 */
final class Tableau {
    /** Is told of each vector that is zero at far more rows of the relation than chance would make it. */
    interface Watcher {
        /** Returns whether to go on. */
        boolean see(int vector, int members, int exceptions, int othersFailing);
    }

    /** The share of the relation's rows that may be pivots. With all of them, any vector would fit, and none could be wrong. */
    private static final double PIVOT_SHARE = 0.9;
    /** A vector is watched if it has at most this share of the exceptions that chance would give it. */
    private static final double WATCHED_SHARE = 0.7;

    private final int prime;
    private final int bits;
    private final int lanes;
    private final int columns;
    private final int own;
    /** Where the words of the relation's rows, and those of the other rows, start in a vector; and its length. */
    private final int ownStart;

    private final int otherStart;
    private final int words;
    /** A one at the lowest bit of each entry, and at the highest, which is kept free for a carry. */
    private final long lows;

    private final long highs;
    private final long[][] vectors;
    private final long[][] multiples;
    private final int[] inverses;
    private final boolean[] pivotIsRow;
    private int pivotRows;
    private long spent;

    /** Over columns of whole numbers, at the rows of a relation and at some others. The first vector is a constant, which has no weight. */
    Tableau(int prime, int[][] values, int[] ownRows, int[] otherRows) {
        this.prime = prime;
        bits = bits(prime);
        lanes = Long.SIZE / bits;
        columns = values.length;
        own = ownRows.length;
        ownStart = Math.floorDiv(columns + lanes - 1, lanes);
        otherStart = ownStart + Math.floorDiv(own + lanes - 1, lanes);
        words = otherStart + Math.floorDiv(otherRows.length + lanes - 1, lanes);
        long ones = 0;
        for (int lane = 0; lane < lanes; lane++) {
            ones |= 1L << (lane * bits);
        }
        lows = ones;
        highs = ones << (bits - 1);
        multiples = new long[prime][words];
        inverses = new int[prime];
        for (int value = 1; value < prime; value++) {
            while (inverses[value] * value % prime != 1) {
                inverses[value]++;
            }
        }
        pivotIsRow = new boolean[columns + 1];
        vectors = new long[columns + 1][words];
        int[] constant = new int[values[0].length];
        Arrays.fill(constant, 1);
        for (int vector = 0; vector <= columns; vector++) {
            pack(vector == 0 ? constant : values[vector - 1], ownRows, vectors[vector], ownStart);
            pack(vector == 0 ? constant : values[vector - 1], otherRows, vectors[vector], otherStart);
        }
        for (int column = 0; column < columns; column++) {
            vectors[column + 1][column / lanes] = 1L << (column % lanes * bits);
        }
        spent = (long) columns * (own + otherRows.length);
    }

    private static int bits(int prime) {
        return prime == 2 ? 1 : Integer.SIZE + 1 - Integer.numberOfLeadingZeros(prime - 1);
    }

    private void pack(int[] values, int[] rows, long[] into, int start) {
        for (int i = 0, word = start, shift = 0; i < rows.length; i++) {
            int value = values[rows[i]];
            into[word] |= (long) (value >= 0 && value < prime ? value : Math.floorMod(value, prime)) << shift;
            shift += bits;
            if (shift + bits > Long.SIZE) {
                shift = 0;
                word++;
            }
        }
    }

    /** The work so far, in steps over a word. */
    long spent() {
        return spent;
    }

    int[] weights(int vector) {
        int[] weights = new int[columns];
        for (int column = 0; column < columns; column++) {
            weights[column] =
                    (int) ((vectors[vector][column / lanes] >>> (column % lanes * bits)) & ((1L << bits) - 1));
        }
        return weights;
    }

    /** Eliminates once, and then moves pivots until the work is spent or the watcher has seen enough. */
    void walk(Random random, long work, Watcher watcher) {
        int wanted = (int) Math.min(vectors.length, Math.ceil(PIVOT_SHARE * own));
        for (int vector = 0; vector < vectors.length && pivotRows < wanted; vector++) {
            move(vector, true, random, null);
        }
        boolean going = true;
        for (int vector = 0; vector < vectors.length; vector++) {
            going &= show(vector, watcher);
        }
        while (going && spent < work) {
            int vector = random.nextInt(vectors.length);
            going = move(vector, true, random, watcher);
            if (going && pivotRows > wanted) {
                do {
                    vector = random.nextInt(vectors.length);
                } while (!pivotIsRow[vector]);
                going = move(vector, false, random, watcher);
            }
        }
    }

    /** Gives a vector another pivot, at a row or at a weight as asked, if it can, and clears that entry in the others. */
    private boolean move(int vector, boolean toRow, Random random, @Nullable Watcher watcher) {
        long[] pivot = vectors[vector];
        boolean atRow = toRow ? count(pivot, ownStart, otherStart) > 0 : count(pivot, 0, ownStart) == 0;
        int entry = atRow ? drawn(pivot, ownStart, otherStart, random) : drawn(pivot, 0, ownStart, random);
        pivotRows += (atRow ? 1 : 0) - (pivotIsRow[vector] ? 1 : 0);
        pivotIsRow[vector] = atRow;
        int word = entry / Long.SIZE;
        int shift = entry % Long.SIZE / bits * bits;
        long mask = (1L << bits) - 1;
        int inverse = inverses[(int) (pivot[word] >>> shift & mask)];
        for (int times = 1; times < prime; times++) {
            System.arraycopy(multiples[times - 1], 0, multiples[times], 0, words);
            add(multiples[times], pivot);
        }
        boolean going = true;
        for (int other = 0; other < vectors.length; other++) {
            int value = (int) (vectors[other][word] >>> shift & mask);
            if (value != 0 && other != vector) {
                add(vectors[other], multiples[(prime - value) * inverse % prime]);
                going &= watcher == null || show(other, watcher);
            }
        }
        spent += 20 + columns;
        return going;
    }

    /** The highest bit of one of the entries that are not zero, counted from the start of the vector. */
    private int drawn(long[] vector, int from, int to, Random random) {
        int skipped = random.nextInt(count(vector, from, to));
        for (int word = from; ; word++) {
            for (long rest = nonzero(vector[word]); rest != 0; rest &= rest - 1) {
                if (skipped-- == 0) {
                    return word * Long.SIZE + Long.numberOfTrailingZeros(rest);
                }
            }
        }
    }

    private void add(long[] to, long[] from) {
        spent += words;
        if (prime == 2) {
            for (int word = 0; word < to.length; word++) {
                to[word] ^= from[word];
            }
            return;
        }
        long lift = highs - lows * prime;
        long high = highs;
        int top = bits - 1;
        long modulus = prime;
        for (int word = 0; word < to.length; word++) {
            long sum = to[word] + from[word];
            to[word] = sum - (((sum + lift) & high) >>> top) * modulus;
        }
    }

    private boolean show(int vector, Watcher watcher) {
        long[] entries = vectors[vector];
        int exceptions = count(entries, ownStart, otherStart);
        return exceptions * prime > WATCHED_SHARE * (own - pivotRows) * (prime - 1)
                || watcher.see(vector, count(entries, 0, ownStart), exceptions, count(entries, otherStart, words));
    }

    private int count(long[] vector, int from, int to) {
        spent += to - from;
        int count = 0;
        for (int word = from; word < to; word++) {
            count += Long.bitCount(nonzero(vector[word]));
        }
        return count;
    }

    /** The highest bit of each entry that is not zero. */
    private long nonzero(long word) {
        return (word + (highs - lows)) & highs;
    }
}
