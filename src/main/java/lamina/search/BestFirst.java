package lamina.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Weighted A*: expands the state with the least {@code moves so far + weight * estimate}, and none twice. An infinite
 * weight leaves the moves so far to break ties only.
 *
 * @param limit the most states that one search may expand
 */
public record BestFirst<S>(Puzzle<S> puzzle, Heuristic<S> estimate, double weight, int limit) {
    /**
     * What one search found.
     *
     * @param path the states from the start to the goal, or none if the search gave up
     * @param expanded how many states had their successors generated
     */
    public record Result<S>(List<S> path, int expanded) {
        public boolean solved() {
            return !path.isEmpty();
        }

        public int length() {
            return path.size() - 1;
        }
    }

    private static final class Node<S> {
        private final S state;
        private final double estimate;
        private @Nullable Node<S> parent;
        private int moves = Integer.MAX_VALUE;
        private boolean expanded;

        Node(S state, double estimate) {
            this.state = state;
            this.estimate = estimate;
        }
    }

    private record Entry<S>(double priority, int moves, int order, Node<S> node) implements Comparable<Entry<S>> {
        @Override
        public int compareTo(Entry<S> other) {
            int byPriority = Double.compare(priority, other.priority);
            int byEstimate = byPriority != 0 ? byPriority : Double.compare(node.estimate, other.node.estimate);
            int byMoves = byEstimate != 0 ? byEstimate : Integer.compare(moves, other.moves);
            return byMoves != 0 ? byMoves : Integer.compare(other.order, order);
        }
    }

    public Result<S> solve(S start) {
        return solve(start, state -> {});
    }

    /** The same, and shows each state that it expands to an observer. */
    Result<S> solve(S start, Consumer<S> observer) {
        S goal = puzzle.goal();
        if (start.equals(goal)) {
            return new Result<>(List.of(start), 0);
        }
        Map<S, Node<S>> seen = new HashMap<>();
        PriorityQueue<Entry<S>> open = new PriorityQueue<>();
        int expanded = 0;
        Node<S> root = new Node<>(start, 0);
        root.moves = 0;
        seen.put(start, root);
        open.add(new Entry<>(0, 0, 0, root));
        int order = 0;
        while (!open.isEmpty() && expanded < limit) {
            Node<S> node = open.remove().node;
            if (node.expanded) {
                continue;
            }
            node.expanded = true;
            expanded++;
            observer.accept(node.state);
            for (S state : puzzle.successors(node.state)) {
                if (state.equals(goal)) {
                    return new Result<>(path(node, goal), expanded);
                }
                Node<S> child = seen.computeIfAbsent(state, unseen -> new Node<>(unseen, estimate.of(unseen)));
                if (node.moves + 1 < child.moves) {
                    // A state that is already expanded still takes the shorter way, which shortens paths through it.
                    child.moves = node.moves + 1;
                    child.parent = node;
                    open.add(new Entry<>(child.moves / weight + child.estimate, child.moves, ++order, child));
                }
            }
        }
        return new Result<>(List.of(), expanded);
    }

    private static <S> List<S> path(Node<S> last, S goal) {
        List<S> path = new ArrayList<>(List.of(goal));
        for (Node<S> node = last; node != null; node = node.parent) {
            path.add(node.state);
        }
        Collections.reverse(path);
        return path;
    }
}
