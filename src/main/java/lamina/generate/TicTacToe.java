package lamina.generate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every board on which a game of tic-tac-toe can end, with x moving first. The class says whether x has won. */
public final class TicTacToe {
    public static final List<String> HEADER = List.of(
            "top-left",
            "top-middle",
            "top-right",
            "middle-left",
            "middle-middle",
            "middle-right",
            "bottom-left",
            "bottom-middle",
            "bottom-right",
            "class");
    private static final int[][] LINES = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}
    };
    private static final char BLANK = 'b';

    private TicTacToe() {}

    /** The 958 endings, shuffled, so that the first few are a fair sample. */
    public static Stream<List<String>> endings(long seed) {
        Set<String> reached = new TreeSet<>();
        play(String.valueOf(BLANK).repeat(9), 'x', reached);
        List<String> endings =
                reached.stream().filter(TicTacToe::isOver).collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(endings, new Random(seed));
        // A model's log-odds are those of the class that appears second, and they read best as those of a win.
        Collections.swap(
                endings,
                0,
                endings.stream().map(board -> hasWon(board, 'x')).toList().indexOf(false));
        return endings.stream().map(board -> Stream.concat(
                        board.chars().mapToObj(Character::toString),
                        Stream.of(hasWon(board, 'x') ? "positive" : "negative"))
                .toList());
    }

    private static void play(String board, char player, Set<String> reached) {
        if (reached.add(board) && !isOver(board)) {
            for (int square = board.indexOf(BLANK); square >= 0; square = board.indexOf(BLANK, square + 1)) {
                play(
                        board.substring(0, square) + player + board.substring(square + 1),
                        player == 'x' ? 'o' : 'x',
                        reached);
            }
        }
    }

    private static boolean isOver(String board) {
        return hasWon(board, 'x') || hasWon(board, 'o') || board.indexOf(BLANK) < 0;
    }

    private static boolean hasWon(String board, char player) {
        return Arrays.stream(LINES)
                .anyMatch(line -> Arrays.stream(line).allMatch(square -> board.charAt(square) == player));
    }
}
