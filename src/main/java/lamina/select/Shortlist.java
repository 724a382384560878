package lamina.select;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.pls0.Structure;
import lamina.pls0.overlay.Recruitment;

/** Picks the structures that a costly step is spent on. */
public final class Shortlist {
    private Shortlist() {}

    /** The ones with most assurance, without repeats. */
    public static List<Structure> best(List<? extends Structure> structures, double count) {
        Set<Object> seen = new HashSet<>();
        return ranked(structures)
                .filter(structure -> seen.add(
                        List.of(structure.superposition().descriptor().regions(), Set.copyOf(structure.members()))))
                .limit((long) count)
                .toList();
    }

    /** The best of those that were not split further, and of those with one region, which may prove better when priced. */
    public static List<Structure> proposals(List<? extends Structure> structures, double count) {
        Set<Structure> split = structures.stream()
                .filter(structure -> !structure.whole())
                .map(Structure::refines)
                .collect(Collectors.toSet());
        return best(
                structures.stream()
                        .filter(structure -> structure.regions() == 1 || !split.contains(structure))
                        .toList(),
                count);
    }

    /** The best pattern of each descriptor that could be laid elsewhere, and at most this many for each arity. */
    public static List<Structure> seeds(List<? extends Structure> patterns, double count) {
        Set<Object> seen = new HashSet<>();
        Map<Integer, Integer> taken = new HashMap<>();
        return ranked(patterns)
                .filter(pattern -> Recruitment.choices(pattern.superposition()) > 1)
                .filter(pattern -> seen.add(pattern.superposition().descriptor().shape()))
                .filter(pattern -> taken.merge(pattern.arity(), 1, Integer::sum) <= count)
                .toList();
    }

    private static Stream<Structure> ranked(List<? extends Structure> structures) {
        List<Structure> ranked = new ArrayList<>(structures);
        ranked.sort(Comparator.comparingDouble(structure -> -structure.assurance()));
        return ranked.stream();
    }
}
