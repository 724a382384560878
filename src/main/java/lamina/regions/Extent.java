package lamina.regions;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.Scale;
import lamina.model.Condition;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * One side of a box: an interval of numbers or a set of texts, with or without the missing value.
 *
 * @param texts null for numbers, of which it holds those above {@code above} and up to {@code atMost}
 */
public record Extent(double above, double atMost, @Nullable List<String> texts, boolean missing) {
    /** Every value of a scale. */
    static Extent all(Scale scale) {
        return new Extent(
                Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, scale.numeric() ? null : scale.texts(), true);
    }

    static Extent of(Condition condition) {
        if (condition instanceof Condition.Among among) {
            return new Extent(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, among.values(), among.orMissing());
        }
        Condition.Between between = (Condition.Between) condition;
        return new Extent(
                Objects.requireNonNullElse(between.above(), Double.NEGATIVE_INFINITY),
                Objects.requireNonNullElse(between.atMost(), Double.POSITIVE_INFINITY),
                null,
                between.orMissing());
    }

    public Condition on(int axis) {
        return texts != null
                ? new Condition.Among(axis, texts, missing)
                : new Condition.Between(
                        axis, Double.isFinite(above) ? above : null, Double.isFinite(atMost) ? atMost : null, missing);
    }

    boolean covers(Scale scale) {
        return missing
                && (texts == null
                        ? Double.isInfinite(above) && Double.isInfinite(atMost)
                        : texts.size() >= scale.size() && Set.copyOf(texts).containsAll(scale.texts()));
    }

    /** Its part with the marked codes, which for numbers are all up to the last that is marked, and then the rest. */
    List<Extent> cut(Scale scale, boolean[] marked) {
        boolean withMissing = marked[scale.size()];
        if (texts != null) {
            Set<String> first = IntStream.range(0, scale.size())
                    .filter(code -> marked[code])
                    .mapToObj(scale.texts()::get)
                    .collect(Collectors.toSet());
            return List.of(
                    new Extent(
                            above,
                            atMost,
                            texts.stream().filter(first::contains).toList(),
                            missing && withMissing),
                    new Extent(
                            above,
                            atMost,
                            texts.stream().filter(text -> !first.contains(text)).toList(),
                            missing && !withMissing));
        }
        double at = of(scale.interval(0, 0, ArrayUtils.lastIndexOf(marked, true, scale.size() - 1), false)).atMost;
        return List.of(
                new Extent(above, at, null, missing && withMissing),
                new Extent(at, atMost, null, missing && !withMissing));
    }

    /** This and another that does not overlap it as one, unless a gap lies between them. */
    Optional<Extent> joined(Extent other) {
        if (texts != null && other.texts != null) {
            List<String> both =
                    Stream.concat(texts.stream(), other.texts.stream()).toList();
            return Optional.of(new Extent(above, atMost, both, missing || other.missing));
        }
        return atMost == other.above || above == other.atMost
                ? Optional.of(new Extent(
                        Math.min(above, other.above), Math.max(atMost, other.atMost), null, missing || other.missing))
                : Optional.empty();
    }
}
