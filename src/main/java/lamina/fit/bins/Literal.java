package lamina.fit.bins;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import lamina.model.Condition;

/**
 * A simple test on a scale: the code lies from {@code first} to {@code last}, or, if negated, is another value.
 *
 * @param cost of naming it among the scale's literals, in nats
 */
public record Literal(Scale scale, int first, int last, boolean negated, boolean orMissing, double cost) {
    private static final int MOST_SINGLE_NUMBERS = 16;
    private static final int MOST_NEGATED_TEXTS = 8;
    /** Neighbouring thresholds select nearly the same rows, so many cost no more to choose from than this many. */
    private static final int DISTINCT_THRESHOLDS = 24;

    static List<Literal> allOf(Scale scale) {
        int size = scale.size();
        List<Literal> literals = new ArrayList<>();
        if (scale.numeric() && !(scale.exact() && size == 2)) {
            double cost = Math.log(Math.min(2 * size - 1, DISTINCT_THRESHOLDS));
            for (int cut = 0; cut < size - 1; cut++) {
                for (boolean orMissing : scale.hasMissing() ? List.of(false, true) : List.of(false)) {
                    literals.add(new Literal(scale, 0, cut, false, orMissing, orMissing ? cost + 1 : cost));
                    literals.add(new Literal(scale, cut + 1, size - 1, false, orMissing, orMissing ? cost + 1 : cost));
                }
            }
            for (int code = 1; scale.exact() && size <= MOST_SINGLE_NUMBERS && code < size - 1; code++) {
                literals.add(new Literal(scale, code, code, false, false, cost + 0.5));
            }
        } else {
            for (int code = 0; code < size; code++) {
                literals.add(new Literal(scale, code, code, false, false, Math.log(size) + 0.2));
            }
            for (int code = 0; size > 2 && size <= MOST_NEGATED_TEXTS && code < size; code++) {
                literals.add(new Literal(scale, code, code, true, false, Math.log(size) + 1.2));
            }
        }
        if (scale.hasMissing()) {
            literals.add(new Literal(scale, 0, -1, false, true, 2));
        }
        return List.copyOf(literals);
    }

    public boolean holds(int code) {
        return code == scale.size() ? orMissing : (code >= first && code <= last) != negated;
    }

    /** The same test in the language of features. */
    public Condition on(int axis) {
        if (scale.numeric() && first <= last) {
            return scale.exact()
                            && !scale.pooled()
                            && first == last
                            && !orMissing
                            && scale.point(first) instanceof Double value
                            && (scale.size() == 2 || (first > 0 && last < scale.size() - 1))
                    ? new Condition.Exactly(axis, value)
                    : scale.interval(axis, first, last, orMissing);
        }
        List<String> values = (negated ? IntStream.range(0, scale.size()) : IntStream.rangeClosed(first, last))
                .filter(this::holds)
                .mapToObj(code -> String.valueOf(scale.point(code)))
                .toList();
        return new Condition.Among(axis, values, orMissing);
    }
}
