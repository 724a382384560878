package lamina.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Finds a region from the bins of a feature's tests. Each bin allows a set of regions, and the one that holds is the
 * first that all the bins allow. Where the combinations of bins are few, they are tabulated.
 */
public final class Lookup {
    private static final int LARGEST_TABLE = 1 << 16;

    private final int regions;
    private final long[][][] allowed;
    private final int words;
    private final int @Nullable [] table;

    /**
     * Builds the table if it is small enough.
     *
     * @param axes with all the tables of bins that will be asked of them. Those that no region tests are left out.
     * @param relations the conditions on two axes; each is a further test, whose bin is 1 where it holds and else 0
     * @param uses about how often it will be asked
     */
    public Lookup(List<Region> regions, List<AxisBins> axes, List<Condition> relations, double uses) {
        this.regions = regions.size();
        words = (this.regions + Long.SIZE - 1) / Long.SIZE;
        allowed = Stream.concat(
                        axes.stream().filter(AxisBins::tested).map(AxisBins::allowed),
                        relations.stream()
                                .map(relation -> List.of(
                                        where(regions, region -> !region.conditions()
                                                .contains(relation)),
                                        where(regions, region -> true))))
                .map(test -> test.stream()
                        .map(bin -> Arrays.copyOf(bin.toLongArray(), words))
                        .toArray(long[][]::new))
                .toArray(long[][][]::new);
        double combinations =
                Arrays.stream(allowed).mapToDouble(test -> test.length).reduce(1, (a, b) -> a * b);
        // A table far larger than the feature, or than its uses, would cost more to build than it saves.
        table = combinations > Math.min(LARGEST_TABLE, Math.min(uses, 256.0 * this.regions))
                ? null
                : tabulate((int) combinations);
    }

    /** The conditions of these regions that read two axes. */
    public static List<Condition> relations(List<Region> regions) {
        return regions.stream()
                .flatMap(region -> region.conditions().stream())
                .filter(condition -> condition.axes().size() == 2)
                .distinct()
                .toList();
    }

    private static BitSet where(List<Region> regions, Predicate<Region> test) {
        BitSet passing = new BitSet();
        IntStream.range(0, regions.size())
                .filter(region -> test.test(regions.get(region)))
                .forEach(passing::set);
        return passing;
    }

    private int[] tabulate(int combinations) {
        int[] found = new int[combinations];
        int[] bins = new int[allowed.length];
        int[] inOrder = IntStream.range(0, bins.length).toArray();
        for (int combination = 0; combination < combinations; combination++) {
            int rest = combination;
            for (int test = bins.length - 1; test >= 0; test--) {
                bins[test] = rest % allowed[test].length;
                rest /= allowed[test].length;
            }
            found[combination] = search(bins, inOrder);
        }
        return found;
    }

    /** The region, or the number of regions if none holds, when the bin of test t is {@code bins[places[t]]}. */
    int region(int[] bins, int[] places) {
        if (table == null) {
            return search(bins, places);
        }
        int combination = 0;
        for (int test = 0; test < allowed.length; test++) {
            combination = combination * allowed[test].length + bins[places[test]];
        }
        return table[combination];
    }

    /** The same for a run of rows, in which the bin of test t at row r is {@code binOfCode[t][codes[t][r]]}. */
    public void regions(int[][] binOfCode, short[][] codes, int first, int length, int[] into) {
        int[] known = table;
        if (known == null) {
            searchAll(binOfCode, codes, first, length, into);
            return;
        }
        Arrays.fill(into, 0, length, 0);
        for (int test = 0; test < allowed.length; test++) {
            int size = allowed[test].length;
            int[] bins = binOfCode[test];
            short[] own = codes[test];
            for (int i = 0; i < length; i++) {
                into[i] = into[i] * size + bins[own[first + i]];
            }
        }
        for (int i = 0; i < length; i++) {
            into[i] = known[into[i]];
        }
    }

    /** The last word of regions goes first, so that an earlier one overwrites it. */
    private void searchAll(int[][] binOfCode, short[][] codes, int first, int length, int[] into) {
        Arrays.fill(into, 0, length, regions);
        long[] open = new long[length];
        for (int word = words - 1; word >= 0; word--) {
            Arrays.fill(open, -1L);
            for (int test = 0; test < allowed.length; test++) {
                long[] masks = new long[binOfCode[test].length];
                for (int code = 0; code < masks.length; code++) {
                    masks[code] = allowed[test][binOfCode[test][code]][word];
                }
                short[] own = codes[test];
                for (int i = 0; i < length; i++) {
                    open[i] &= masks[own[first + i]];
                }
            }
            for (int i = 0; i < length; i++) {
                into[i] = open[i] == 0 ? into[i] : word * Long.SIZE + Bits.lowest(open[i]);
            }
        }
    }

    private int search(int[] bins, int[] places) {
        for (int word = 0; word < words; word++) {
            long open = -1;
            for (int test = 0; test < allowed.length && open != 0; test++) {
                open &= allowed[test][bins[places[test]]][word];
            }
            if (open != 0) {
                return word * Long.SIZE + Bits.lowest(open);
            }
        }
        return regions;
    }
}
