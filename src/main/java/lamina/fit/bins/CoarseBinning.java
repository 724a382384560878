package lamina.fit.bins;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lamina.model.AxisBins;
import lamina.model.Condition;
import lamina.model.Lookup;
import lamina.model.Region;

/** A scale's codes merged into a few levels, so that a subspace has few cells. */
public final class CoarseBinning {
    private final Scale scale;
    private final int[] levelOfCode;
    private final int[][] codesOfLevel;

    /** Codes share a level if they share a bucket and no condition tells them apart. */
    private CoarseBinning(Scale scale, int[] buckets, AxisBins bins) {
        this.scale = scale;
        this.levelOfCode = new int[scale.size() + 1];
        Map<List<Integer>, Integer> levels = new HashMap<>();
        List<List<Integer>> codes = new ArrayList<>();
        for (int code = 0; code < scale.size() + (scale.hasMissing() ? 1 : 0); code++) {
            int level = levels.computeIfAbsent(
                    List.of(buckets[code], bins.tested() ? bins.bin(scale.point(code)) : 0), unused -> levels.size());
            if (level == codes.size()) {
                codes.add(new ArrayList<>());
            }
            codes.get(level).add(code);
            levelOfCode[code] = level;
        }
        this.codesOfLevel = codes.stream()
                .map(own -> own.stream().mapToInt(code -> code).toArray())
                .toArray(int[][]::new);
    }

    /** About this many levels of even size, and whatever more it takes to decide the regions' conditions on the axis. */
    public static CoarseBinning of(Scale scale, int levels, int axis, List<Region> regions) {
        boolean related = Lookup.relations(regions).stream()
                .anyMatch(relation -> relation.axes().contains(axis));
        return new CoarseBinning(
                scale, buckets(scale, related ? Integer.MAX_VALUE : levels), new AxisBins(regions, axis));
    }

    public static CoarseBinning of(Scale scale, int levels) {
        return of(scale, levels, 0, List.of());
    }

    private static int[] buckets(Scale scale, int levels) {
        int size = scale.size();
        int[] buckets = IntStream.rangeClosed(0, size).toArray();
        if (levels <= 1) {
            Arrays.fill(buckets, 0);
        } else if (size > levels && scale.numeric()) {
            long left = IntStream.range(0, size).mapToLong(scale::count).sum();
            long filled = 0;
            for (int code = 0, bucket = 0; code < size; code++) {
                if (filled > 0
                        && bucket < levels - 1
                        && filled + scale.count(code) / 2.0 >= left / (double) (levels - bucket)) {
                    left -= filled;
                    filled = 0;
                    bucket++;
                }
                filled += scale.count(code);
                buckets[code] = bucket;
            }
        } else if (size > levels) {
            IntStream.range(0, size)
                    .boxed()
                    .sorted(Comparator.comparing(code -> -scale.count(code)))
                    .skip(levels - 1)
                    .forEach(code -> buckets[code] = size + 1);
        }
        return buckets;
    }

    public Scale scale() {
        return scale;
    }

    public int levels() {
        return codesOfLevel.length;
    }

    int[] levelOfCode() {
        return levelOfCode;
    }

    /** The first code of a level, which stands for it. */
    public int code(int level) {
        return codesOfLevel[level][0];
    }

    /** Whether each level is a single value, as a relation needs. */
    public boolean exact() {
        return scale.exact() && levels() == scale.size() + (scale.hasMissing() ? 1 : 0);
    }

    /** Whether the literal gives one answer for all the codes of each level. */
    public boolean decides(Literal literal) {
        if (!scale.numeric() && literal.first() == literal.last() && !literal.negated() && !literal.orMissing()) {
            return codesOfLevel[levelOfCode[literal.first()]].length == 1;
        }
        for (int code = 0; code < scale.size() + (scale.hasMissing() ? 1 : 0); code++) {
            if (literal.holds(code) != literal.holds(code(levelOfCode[code]))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a level and the one before it are neighbouring intervals of numbers. */
    public boolean follows(int level) {
        return scale.numeric() && level > 0 && code(level) < scale.size();
    }

    /** The condition that selects a level of a grain made without regions. */
    public Condition condition(int level, int axis) {
        int[] codes = Arrays.stream(codesOfLevel[level])
                .filter(code -> code < scale.size())
                .toArray();
        if (codes.length == 0) {
            return new Condition.Among(axis, List.of(), true);
        } else if (scale.numeric()) {
            return scale.interval(axis, codes[0], codes[codes.length - 1], false);
        }
        return new Condition.Among(
                axis,
                Arrays.stream(codes)
                        .mapToObj(code -> String.valueOf(scale.point(code)))
                        .toList(),
                false);
    }
}
