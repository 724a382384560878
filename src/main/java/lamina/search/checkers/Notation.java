package lamina.search.checkers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import lamina.table.InputException;

/** Moves as text: {@code 11-15}, or {@code 26x17x10} for jumps. */
final class Notation {
    private Notation() {}

    /** The legal move between two positions, with every square that it lands on. */
    static String format(CheckersPosition before, CheckersPosition after) {
        List<String> found = new ArrayList<>();
        Moves.generate(before, (route, next) -> {
            if (next.equals(after)) {
                found.add(format(before, route));
            }
        });
        return found.get(0);
    }

    /**
     * The position after a move. A jump may leave out the squares on its way, if only one route fits. People mix up
     * the dash and the cross, so only the squares count.
     *
     * @throws InputException if no legal move fits, or several do
     */
    static CheckersPosition play(CheckersPosition position, String move) {
        List<Integer> squares =
                Arrays.stream(move.split("\\D+", -1)).map(Integer::valueOf).toList();
        List<Long> legal = new ArrayList<>();
        Set<CheckersPosition> exact = new LinkedHashSet<>();
        Set<CheckersPosition> fitting = new LinkedHashSet<>();
        Moves.generate(position, (route, after) -> {
            legal.add(route);
            List<Integer> visited = Moves.squares(route);
            if (abridges(squares, visited)) {
                (visited.size() == squares.size() ? exact : fitting).add(after);
            }
        });
        Set<CheckersPosition> meant = exact.isEmpty() ? fitting : exact;
        if (meant.size() == 1) {
            return meant.iterator().next();
        }
        String choices = legal.stream().map(route -> format(position, route)).collect(Collectors.joining(", "));
        throw new InputException("the move " + move + (meant.isEmpty() ? " is illegal; " : " is ambiguous; ")
                + (position.blackToMove() ? "Black" : "White")
                + (legal.isEmpty() ? " has no move" : " can play " + choices));
    }

    private static boolean abridges(List<Integer> given, List<Integer> visited) {
        int matched = 0;
        for (int square : visited.subList(0, visited.size() - 1)) {
            matched += matched < given.size() - 1 && given.get(matched) == square ? 1 : 0;
        }
        return given.get(0).equals(visited.get(0))
                && matched == given.size() - 1
                && given.get(matched).equals(visited.get(visited.size() - 1));
    }

    private static String format(CheckersPosition position, long route) {
        return Moves.squares(route).stream()
                .map(String::valueOf)
                .collect(Collectors.joining(Moves.jumpers(position) == 0 ? "-" : "x"));
    }
}
