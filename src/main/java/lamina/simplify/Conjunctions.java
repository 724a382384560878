package lamina.simplify;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.bins.Variables;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import org.jspecify.annotations.Nullable;

/**
 * Unions and differences of one feature's regions, as far as they are conjunctions again. An axis that had a value in every
 * training row is taken never to be missing: a blank there counts as average, whatever the regions say.
 */
final class Conjunctions {
    private final List<Scale> scales = new ArrayList<>();
    private final List<List<String>> texts = new ArrayList<>();
    private final List<Boolean> blanks = new ArrayList<>();

    Conjunctions(Feature feature, Variables variables) {
        for (int axis = 0; axis < feature.members().get(0).axes().size(); axis++) {
            int at = axis;
            List<Variable> standing = feature.members().stream()
                    .map(member -> member.axes().get(at))
                    .distinct()
                    .map(variables::of)
                    .toList();
            scales.add(standing.get(0).scale());
            texts.add(standing.stream()
                    .map(Variable::scale)
                    .distinct()
                    .flatMap(scale -> scale.texts().stream())
                    .distinct()
                    .toList());
            blanks.add(standing.stream().anyMatch(Variable::hasMissing));
        }
    }

    int axes() {
        return scales.size();
    }

    /** A region's condition on one axis alone. A single number is given as the interval that holds no other of training. */
    Optional<Condition> on(Region region, int axis) {
        List<Condition> own =
                region.conditions().stream().filter(test -> alone(test, axis)).toList();
        return own.size() == 1 ? Optional.of(widened(own.get(0))) : Optional.empty();
    }

    /** Its other conditions. */
    static List<Condition> besides(Region region, int axis) {
        return region.conditions().stream().filter(test -> !alone(test, axis)).toList();
    }

    private static boolean alone(Condition test, int axis) {
        return test.axes().size() == 1 && test.axes().get(0) == axis;
    }

    private Condition widened(Condition test) {
        if (test instanceof Condition.Exactly exactly) {
            Scale scale = scales.get(exactly.axis());
            for (int code = 0; scale.exact() && code < scale.size(); code++) {
                if (Objects.equals(scale.point(code), exactly.value())) {
                    return scale.interval(exactly.axis(), code, code, false);
                }
            }
        }
        return test;
    }

    /** The union of two conditions on one axis, if it is one condition. */
    static Optional<Condition> either(Condition one, Condition other) {
        if (one instanceof Condition.Among a && other instanceof Condition.Among b) {
            return Optional.of(new Condition.Among(
                    a.axis(),
                    Stream.concat(a.values().stream(), b.values().stream())
                            .distinct()
                            .toList(),
                    a.orMissing() || b.orMissing()));
        } else if (one instanceof Condition.Among && other instanceof Condition.Between) {
            return either(other, one);
        } else if (one instanceof Condition.Between a && other instanceof Condition.Among b) {
            return Optional.of(new Condition.Between(a.axis(), a.above(), a.atMost(), a.orMissing() || b.orMissing()));
        } else if (one instanceof Condition.Between a && other instanceof Condition.Between b) {
            boolean orMissing = a.orMissing() || b.orMissing();
            if (meets(a, b)) {
                return Optional.of(new Condition.Between(a.axis(), a.above(), b.atMost(), orMissing));
            } else if (meets(b, a)) {
                return Optional.of(new Condition.Between(a.axis(), b.above(), a.atMost(), orMissing));
            }
        }
        return Optional.empty();
    }

    private static boolean meets(Condition.Between low, Condition.Between high) {
        return low.atMost() != null && low.atMost().equals(high.above());
    }

    /** A region with another condition on one axis, or with none there if that one always holds. */
    Region with(Region region, Condition test) {
        List<Condition> all = new ArrayList<>(besides(region, test.axes().get(0)));
        if (!opposite(test).filter(List::isEmpty).isPresent()) {
            all.add(test);
        }
        all.sort(Comparator.comparing(condition -> condition.axes().get(0)));
        return new Region(all);
    }

    /** Conditions that share out all that fails this one; nothing if there is no way to say that. */
    private Optional<List<Condition>> opposite(Condition given) {
        Condition test = widened(given);
        int axis = test.axes().get(0);
        List<Condition> parts = new ArrayList<>();
        if (test instanceof Condition.Among among) {
            boolean missing = blanks.get(axis) && !among.orMissing();
            Set<String> named = new HashSet<>(among.values());
            List<String> rest = texts.get(axis).stream()
                    .filter(text -> !named.contains(text))
                    .toList();
            if (scales.get(axis).numeric()) {
                parts.add(new Condition.Between(axis, null, null, missing));
            } else if (missing || !rest.isEmpty()) {
                parts.add(new Condition.Among(axis, rest, missing));
            }
        } else if (test instanceof Condition.Between between) {
            boolean missing = blanks.get(axis) && !between.orMissing();
            if (between.above() != null) {
                parts.add(new Condition.Between(axis, null, between.above(), missing));
            }
            if (between.atMost() != null) {
                parts.add(new Condition.Between(axis, between.atMost(), null, missing && parts.isEmpty()));
            }
            if (missing && parts.isEmpty()) {
                parts.add(new Condition.Among(axis, List.of(), true));
            }
        } else {
            return Optional.empty();
        }
        return Optional.of(parts);
    }

    /** Regions that share out what an earlier region leaves of a later one; nothing if that cannot be said. */
    Optional<List<Region>> minus(Region later, Region earlier) {
        if (later.excludes(earlier)) {
            return Optional.of(List.of(later));
        }
        List<Region> parts = new ArrayList<>();
        Region inside = later;
        for (Condition test : earlier.conditions()) {
            if (!inside.conditions().contains(test)) {
                Optional<List<Condition>> opposite = opposite(test);
                if (opposite.isEmpty()) {
                    return Optional.empty();
                }
                for (Condition failing : opposite.get()) {
                    if (!inside.excludes(Region.of(failing))) {
                        parts.add(both(inside, failing));
                    }
                }
                inside = both(inside, test);
            }
        }
        return Optional.of(parts);
    }

    /** Two intervals that share only the missing value have that for their common part. */
    static Region both(Region region, Condition test) {
        return new Region(region.and(test).conditions().stream()
                .map(own -> own instanceof Condition.Between between && hollow(between.above(), between.atMost())
                        ? new Condition.Among(between.axis(), List.of(), true)
                        : own)
                .toList());
    }

    private static boolean hollow(@Nullable Double above, @Nullable Double atMost) {
        return above != null && atMost != null && above >= atMost;
    }

    /** Whether an earlier region may take rows from a later one. Only whole tables are longer than is checked, and none of them does. */
    static boolean overlap(List<Region> regions) {
        return IntStream.range(0, regions.size())
                .limit(ElseLists.LONGEST)
                .anyMatch(later ->
                        regions.subList(0, later).stream().anyMatch(earlier -> !earlier.excludes(regions.get(later))));
    }

    /** A title must not name a column that no region tests any more. */
    static Feature withoutIdleAxes(Feature feature) {
        List<Integer> read = feature.regions().stream()
                .flatMap(region -> region.conditions().stream())
                .flatMap(test -> test.axes().stream())
                .distinct()
                .sorted()
                .toList();
        return new Feature(
                feature.regions().stream()
                        .map(region -> new Region(region.conditions().stream()
                                .map(test -> test.on(read::indexOf))
                                .toList()))
                        .toList(),
                feature.members().stream()
                        .map(member ->
                                new Member(read.stream().map(member.axes()::get).toList(), member.sign()))
                        .toList());
    }

    /** A region that does not say "or missing" of an axis that never was. */
    Region withoutBlanks(Region region) {
        return new Region(region.conditions().stream()
                .map(test -> blanks.get(test.axes().get(0))
                        ? test
                        : test instanceof Condition.Between between
                                ? new Condition.Between(between.axis(), between.above(), between.atMost(), false)
                                : test instanceof Condition.Among among
                                                && !among.values().isEmpty()
                                        ? new Condition.Among(among.axis(), among.values(), false)
                                        : test)
                .toList());
    }
}
