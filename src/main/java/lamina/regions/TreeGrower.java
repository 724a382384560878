package lamina.regions;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.SingleDesign;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.table.Sorting;

/** Grows a tree, which is kept as the list of its leaves. Boosting takes its best splits in turn; in PLS1, rules choose. */
final class TreeGrower {
    /** A rectangle and its best cut. */
    record Dichotomy(Rectangle whole, SplitFinder.Cut cut) {
        List<Rectangle> halves() {
            return whole.halves(cut);
        }
    }

    private final Evidence evidence;
    private final List<Variable> axes;
    private final Predicate<List<Variable>> allowed;
    private final Map<Set<Variable>, List<Variable>> openBeside = new HashMap<>();
    private final Map<List<Object>, Optional<SplitFinder.Cut>> found = new HashMap<>();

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

    /** The leaves of a tree, and its splits in the order in which they were made. */
    record Tree(List<Rectangle> leaves, List<Fork> forks) {
        /** The leaf of each of so many rows, whether or not the tree was grown on it. */
        SingleDesign design(int rows) {
            List<int[]> parts = new ArrayList<>(List.of(Sorting.upTo(rows)));
            for (Fork fork : forks) {
                parts.addAll(fork.leaf, List.of(fork.cut.divide(parts.remove(fork.leaf))));
            }
            short[] leafOfRow = new short[rows];
            for (short leaf = 0; leaf < parts.size(); leaf++) {
                for (int row : parts.get(leaf)) {
                    leafOfRow[row] = leaf;
                }
            }
            return new SingleDesign(leafOfRow, parts.size());
        }
    }

    /** A cut, and the place that its leaf had among the leaves. */
    record Fork(int leaf, SplitFinder.Cut cut) {}

    /** Splits the leaf that gains most, until there are so many leaves or none gains. */
    Tree grown(int[] rows, int most, SplitFinder.Criterion criterion) {
        List<Rectangle> leaves = root(rows);
        List<Rectangle> unsearched = leaves;
        List<Fork> forks = new ArrayList<>();
        Set<Variable> used = new LinkedHashSet<>();
        List<Variable> open = open(used);
        SplitFinder finder = new SplitFinder(evidence, criterion);
        Queue<Dichotomy> waiting = new PriorityQueue<>((a, b) -> Double.compare(b.cut.score(), a.cut.score()));
        while (leaves.size() < most) {
            for (Rectangle leaf : unsearched) {
                finder.best(leaf, open).ifPresent(cut -> waiting.add(new Dichotomy(leaf, cut)));
            }
            Dichotomy best = waiting.poll();
            if (best == null || best.cut.score() <= SplitFinder.TIE) {
                break;
            } else if (open.contains(best.cut.axis())) {
                unsearched = best.halves();
                leaves = replacing(leaves, List.of(best.whole), unsearched);
                forks.add(new Fork(leaves.indexOf(unsearched.get(0)), best.cut));
                open = used.add(best.cut.axis()) ? open(used) : open;
            } else {
                unsearched = List.of(best.whole);
            }
        }
        return new Tree(leaves, forks);
    }

    /** The best cut of each rectangle that has one, along the axes that these leaves leave open. Cuts are remembered. */
    Stream<Dichotomy> dichotomies(List<Rectangle> wholes, List<Rectangle> leaves, SplitFinder.Criterion criterion) {
        List<Variable> open = open(used(leaves));
        SplitFinder finder = new SplitFinder(evidence, criterion);
        return wholes.stream()
                .flatMap(whole -> found
                        .computeIfAbsent(List.of(whole.sides(), open, criterion), unused -> finder.best(whole, open))
                        .map(cut -> new Dichotomy(whole, cut))
                        .stream());
    }

    /** The axes that may be cut beside those that are. */
    private List<Variable> open(Set<Variable> used) {
        return openBeside.computeIfAbsent(Set.copyOf(used), unused -> axes.stream()
                .filter(axis -> used.contains(axis)
                        || allowed.test(
                                Stream.concat(used.stream(), Stream.of(axis)).toList()))
                .toList());
    }

    /** With one or two leaves removed, and others in the place of the first. Each leaf has its own array of rows. */
    static List<Rectangle> replacing(List<Rectangle> leaves, List<Rectangle> removed, List<Rectangle> added) {
        List<Rectangle> changed = new ArrayList<>();
        for (Rectangle leaf : leaves) {
            if (leaf.rows() == removed.get(0).rows()) {
                changed.addAll(added);
            } else if (leaf.rows() != removed.get(removed.size() - 1).rows()) {
                changed.add(leaf);
            }
        }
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
