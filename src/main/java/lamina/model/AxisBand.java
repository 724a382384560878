package lamina.model;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values of one axis that no region of a feature tells apart.
 *
 * @param test holds for them, as a condition on axis 0; an interval leaves out any number that has a band of its own
 * @param sample one of them
 */
public record AxisBand(Condition test, @Nullable Object sample) {
    public static final AxisBand MISSING = new AxisBand(new Condition.Among(0, List.of(), true), null);

    /** Whether each of a feature's conditions reads one axis, so that its regions are made of bands. */
    public static boolean divide(Feature feature) {
        return conditions(feature).allMatch(condition -> condition.axes().size() == 1);
    }

    /** The texts that an axis is tested for, its numbers from the lowest up, and the missing value if a region takes it. */
    public static List<AxisBand> of(Feature feature, int axis) {
        Set<String> texts = new LinkedHashSet<>();
        TreeSet<Double> cuts = new TreeSet<>();
        Set<Double> exact = new TreeSet<>();
        boolean missing = false;
        for (Condition condition :
                conditions(feature).filter(each -> each.axes().get(0) == axis).toList()) {
            missing |= condition.holds(new Object[axis + 1]);
            if (condition instanceof Condition.Among among) {
                texts.addAll(among.values());
            } else if (condition instanceof Condition.Exactly exactly) {
                exact.add(exactly.value() + 0.0);
            } else if (condition instanceof Condition.Between between) {
                Stream.of(between.above(), between.atMost())
                        .filter(Objects::nonNull)
                        .forEach(cut -> cuts.add(cut + 0.0));
            }
        }
        TreeMap<Double, Condition> numbers = new TreeMap<>();
        cuts.forEach(cut -> numbers.put(
                exact.contains(cut) ? Math.nextDown(cut) : cut, new Condition.Between(0, cuts.lower(cut), cut, false)));
        if (!cuts.isEmpty()) {
            numbers.put(Math.nextUp(cuts.last()), new Condition.Between(0, cuts.last(), null, false));
        }
        exact.forEach(value -> numbers.put(value, new Condition.Exactly(0, value)));
        List<AxisBand> bands = new ArrayList<>();
        texts.forEach(text -> bands.add(new AxisBand(new Condition.Among(0, List.of(text), false), text)));
        numbers.forEach((sample, test) -> bands.add(new AxisBand(test, sample)));
        if (missing) {
            bands.add(MISSING);
        }
        return bands;
    }

    private static Stream<Condition> conditions(Feature feature) {
        return feature.regions().stream().flatMap(region -> region.conditions().stream());
    }
}
