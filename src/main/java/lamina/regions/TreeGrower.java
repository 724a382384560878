package lamina.regions;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Workers;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import org.jspecify.annotations.Nullable;

/** Grows a tree, which is kept as the list of its leaves. Boosting takes its best splits in turn; in PLS1, rules choose. */
final class TreeGrower {
    /** A rectangle and its best cut. */
    record Dichotomy(Rectangle whole, SplitFinder.Cut cut) {
        List<Rectangle> halves() {
            return whole.halves(cut);
        }
    }

    /** The best cut along some axes. It is still the best among fewer axes, if its own is one of them. */
    private record Searched(Set<Variable> axes, SplitFinder.@Nullable Cut cut) {
        boolean answers(Set<Variable> open) {
            return axes.equals(open) || ((cut == null || open.contains(cut.axis())) && axes.containsAll(open));
        }
    }

    private final Evidence evidence;
    private final List<Variable> axes;
    private final Predicate<List<Variable>> allowed;
    private final Map<Set<Variable>, Set<Variable>> openBeside = new HashMap<>();
    private final Map<SplitFinder.Criterion, Map<Map<Variable, Extent>, Searched>> searched = new HashMap<>();

    /** @param allowed whether one feature may read these axes together */
    TreeGrower(Evidence evidence, List<Variable> axes, Predicate<List<Variable>> allowed) {
        this.evidence = evidence;
        this.axes = axes;
        this.allowed = allowed;
    }

    /** The tree of one leaf that holds these rows. */
    List<Rectangle> root(int[] rows) {
        double[] sums = evidence.sums(rows);
        return List.of(new Rectangle(Map.of(), rows, sums, new double[sums.length], 0));
    }

    /** Splits the leaf that gains most, until there are so many leaves or none gains. */
    List<Rectangle> grown(int[] rows, int most, SplitFinder.Criterion criterion) {
        List<Rectangle> leaves = root(rows);
        while (leaves.size() < most) {
            Dichotomy best = dichotomies(leaves, leaves, criterion).stream()
                    .reduce((one, other) -> other.cut.score() > one.cut.score() ? other : one)
                    .orElse(null);
            if (best == null || best.cut.score() <= SplitFinder.TIE) {
                break;
            }
            leaves = replacing(leaves, List.of(best.whole), best.halves());
        }
        return leaves;
    }

    /** The best cut of each of some rectangles that has one, along the axes that a tree with these leaves may use. */
    List<Dichotomy> dichotomies(List<Rectangle> wholes, List<Rectangle> leaves, SplitFinder.Criterion criterion) {
        Set<Variable> open = openBeside.computeIfAbsent(used(leaves), used -> axes.stream()
                .filter(axis -> allowed.test(
                        Stream.concat(used.stream(), Stream.of(axis)).distinct().toList()))
                .collect(Collectors.toCollection(LinkedHashSet::new)));
        Map<Map<Variable, Extent>, Searched> known = searched.computeIfAbsent(criterion, unused -> new HashMap<>());
        Searched[] found = new Searched[wholes.size()];
        List<Integer> unknown = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            Searched before = known.get(wholes.get(i).sides());
            if (before != null && before.answers(open)) {
                found[i] = before;
            } else {
                unknown.add(i);
            }
        }
        Workers.map(
                unknown,
                i -> found[i] = new Searched(open, new SplitFinder(evidence, criterion).best(wholes.get(i), open)));
        unknown.forEach(i -> known.put(wholes.get(i).sides(), found[i]));
        List<Dichotomy> dichotomies = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            SplitFinder.Cut cut = found[i].cut;
            if (cut != null) {
                dichotomies.add(new Dichotomy(wholes.get(i), cut));
            }
        }
        return dichotomies;
    }

    /** The added leaves take the place of the first removed one. */
    static List<Rectangle> replacing(List<Rectangle> leaves, List<Rectangle> removed, List<Rectangle> added) {
        List<Rectangle> changed = new ArrayList<>(leaves);
        changed.removeAll(removed);
        changed.addAll(leaves.indexOf(removed.get(0)), added);
        return changed;
    }

    /** The leaves as a feature of one member, whose axes are those that some leaf is bounded on. */
    Feature feature(List<Rectangle> leaves) {
        Set<Variable> used = used(leaves);
        List<Variable> ordered = Stream.concat(axes.stream().filter(used::contains), used.stream())
                .distinct()
                .toList();
        return new Feature(
                leaves.stream()
                        .map(leaf -> new Region(IntStream.range(0, ordered.size())
                                .filter(axis -> leaf.sides().containsKey(ordered.get(axis)))
                                .mapToObj(axis -> leaf.side(ordered.get(axis)).on(axis))
                                .toList()))
                        .toList(),
                List.of(new Member(ordered.stream().map(Variable::term).toList(), 1)));
    }

    private static Set<Variable> used(List<Rectangle> leaves) {
        Set<Variable> used = new LinkedHashSet<>();
        leaves.forEach(leaf -> used.addAll(leaf.sides().keySet()));
        return used;
    }
}
