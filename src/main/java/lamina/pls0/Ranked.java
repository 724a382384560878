package lamina.pls0;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * A structure's place among others by assurance, from 1. Rules make their shortlists by it.
 *
 * @param placeInArity its place among those with as many axes
 */
public record Ranked(Structure structure, int place, int placeInArity) {
    /** Of those with the same members and regions, only the best is ranked. */
    public static List<Ranked> of(List<Structure> structures) {
        return of(structures, one -> List.of(one.superposition().descriptor().regions(), Set.copyOf(one.members())));
    }

    /** Of those that test the same on axes of the same kinds, only the best is ranked. */
    public static List<Ranked> byShape(List<Structure> structures) {
        return of(structures, one -> one.superposition().descriptor().shape());
    }

    private static List<Ranked> of(List<Structure> structures, Function<Structure, Object> key) {
        Set<Object> seen = new HashSet<>();
        Map<Integer, Integer> ofArity = new HashMap<>();
        List<Ranked> ranked = new ArrayList<>();
        structures.stream()
                .sorted(Comparator.comparingDouble(one -> -one.assurance()))
                .filter(one -> seen.add(key.apply(one)))
                .forEach(one ->
                        ranked.add(new Ranked(one, ranked.size() + 1, ofArity.merge(one.arity(), 1, Integer::sum))));
        return ranked;
    }
}
