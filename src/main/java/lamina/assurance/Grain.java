package lamina.assurance;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import lamina.model.Condition;
import lamina.model.Region;
import org.jspecify.annotations.Nullable;

/** A scale's codes merged into a few levels, so that a subspace has few cells. */
final class Grain {
    private final Scale scale;
    private final int[] levelOfCode;
    private final int[] codeOfLevel;

    /** Codes share a level if they share a bucket and no condition tells them apart. */
    private Grain(Scale scale, int[] buckets, int axis, Collection<Condition> conditions) {
        this.scale = scale;
        this.levelOfCode = new int[scale.size() + 1];
        Map<BitSet, Integer> levels = new HashMap<>();
        IntStream.Builder codes = IntStream.builder();
        @Nullable Object[] point = new Object[axis + 1];
        for (int code = 0; code < scale.size() + (scale.hasMissing() ? 1 : 0); code++) {
            point[axis] = scale.point(code);
            BitSet signature = new BitSet();
            int bit = 0;
            for (Condition condition : conditions) {
                signature.set(bit++, condition.holds(point));
            }
            signature.set(bit + buckets[code]);
            if (levels.putIfAbsent(signature, levels.size()) == null) {
                codes.add(code);
            }
            levelOfCode[code] = Objects.requireNonNull(levels.get(signature));
        }
        this.codeOfLevel = codes.build().toArray();
    }

    /** About this many levels of even size, and whatever more it takes to decide the regions' conditions on the axis. */
    static Grain of(Scale scale, int levels, int axis, List<Region> regions) {
        Set<Condition> conditions = new LinkedHashSet<>();
        boolean related = false;
        for (Region region : regions) {
            for (Condition condition : region.conditions()) {
                List<Integer> axes = condition.axes();
                related |= axes.size() > 1 && axes.contains(axis);
                if (axes.size() == 1 && axes.get(0) == axis) {
                    conditions.add(condition);
                }
            }
        }
        return new Grain(scale, buckets(scale, related ? Integer.MAX_VALUE : levels), axis, conditions);
    }

    static Grain of(Scale scale, int levels) {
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
            IntStream.range(0, scale.exact() ? size : size - 1)
                    .boxed()
                    .sorted(Comparator.comparing(code -> -scale.count(code)))
                    .skip(levels - 1)
                    .forEach(code -> buckets[code] = size + 1);
        }
        return buckets;
    }

    Scale scale() {
        return scale;
    }

    int levels() {
        return codeOfLevel.length;
    }

    int[] levelOfCode() {
        return levelOfCode;
    }

    /** The first code of a level, which stands for it. */
    int code(int level) {
        return codeOfLevel[level];
    }

    /** Whether each level is a single value, as a relation needs. */
    boolean exact() {
        return scale.exact() && levels() == scale.size() + (scale.hasMissing() ? 1 : 0);
    }

    /** Whether the literal gives one answer for all the codes of each level. */
    boolean decides(Literal literal) {
        for (int code = 0; code < scale.size() + (scale.hasMissing() ? 1 : 0); code++) {
            if (literal.holds(code) != literal.holds(codeOfLevel[levelOfCode[code]])) {
                return false;
            }
        }
        return true;
    }

    /** Whether a level and the one before it are neighbouring intervals of numbers. */
    boolean follows(int level) {
        return scale.numeric() && level > 0 && code(level) < scale.size();
    }

    /** The condition that selects a level of a grain made without regions; null if no condition can. */
    @Nullable
    Condition condition(int level, int axis) {
        int[] codes = IntStream.range(0, scale.size())
                .filter(code -> levelOfCode[code] == level)
                .toArray();
        if (codes.length == 0) {
            return new Condition.Among(axis, List.of(), true);
        } else if (scale.numeric()) {
            return scale.interval(axis, codes[0], codes[codes.length - 1], false);
        }
        return scale.point(codes[0]) instanceof String
                ? new Condition.Among(
                        axis,
                        Arrays.stream(codes)
                                .mapToObj(code -> String.valueOf(scale.point(code)))
                                .toList(),
                        false)
                : null;
    }
}
