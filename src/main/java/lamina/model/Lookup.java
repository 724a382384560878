package lamina.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the region of each of a feature's members from the bins of its tests. Each bin allows a set of regions, and the
 * member's region is the first that all its bins allow. Where the combinations of bins are few, they are tabulated.
 */
final class Lookup {
    private static final int LARGEST_TABLE = 1 << 16;

    private final long[][][] allowed;
    private final int[] places;
    private final int[] signs;
    private final int words;
    private final int @Nullable [] table;

    /**
     * Builds the table if it is small enough.
     *
     * @param allowed for each test and each of its bins, the regions that it allows
     * @param places where member m finds the bin of test t: at {@code m * tests + t}
     */
    Lookup(int regions, List<List<BitSet>> allowed, int[] places, int[] signs) {
        words = (regions + Long.SIZE - 1) / Long.SIZE;
        this.allowed = allowed.stream()
                .map(test -> test.stream()
                        .map(bin -> Arrays.copyOf(bin.toLongArray(), words))
                        .toArray(long[][]::new))
                .toArray(long[][][]::new);
        this.places = places;
        this.signs = signs;
        double combinations = allowed.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
        // A table far larger than the feature would cost more to build than it saves.
        table = combinations > Math.min(LARGEST_TABLE, 256.0 * regions) ? null : tabulate((int) combinations);
    }

    private int[] tabulate(int combinations) {
        int[] regions = new int[combinations];
        int[] bins = new int[allowed.length];
        int[] inOrder = IntStream.range(0, bins.length).toArray();
        for (int combination = 0; combination < combinations; combination++) {
            int rest = combination;
            for (int test = bins.length - 1; test >= 0; test--) {
                bins[test] = rest % allowed[test].length;
                rest /= allowed[test].length;
            }
            regions[combination] = search(bins, inOrder, 0);
        }
        return regions;
    }

    /** Adds each member's sign to its region's slot. */
    void count(int[] bins, double[] slots, int first) {
        for (int member = 0; member < signs.length; member++) {
            int region = region(bins, member);
            if (region != Feature.NO_REGION) {
                slots[first + region] += signs[member];
            }
        }
    }

    int region(int[] bins, int member) {
        int first = member * allowed.length;
        if (table == null) {
            return search(bins, places, first);
        }
        int combination = 0;
        for (int test = 0; test < allowed.length; test++) {
            combination = combination * allowed[test].length + bins[places[first + test]];
        }
        return table[combination];
    }

    private int search(int[] bins, int[] at, int first) {
        for (int word = 0; word < words; word++) {
            long open = -1;
            for (int test = 0; test < allowed.length && open != 0; test++) {
                open &= allowed[test][bins[at[first + test]]][word];
            }
            if (open != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(open);
            }
        }
        return Feature.NO_REGION;
    }
}
