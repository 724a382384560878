package lamina.search.fifteen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lamina.table.InputException;
import org.jspecify.annotations.Nullable;

/**
 * An arrangement of the fifteen puzzle. Places count from 0, row by row; in the goal, tile t is at place t and the
 * blank, tile 0, is at the top left.
 *
 * @param tiles four bits for each place, which hold its tile
 * @param blank the blank's place
 */
public record Board(long tiles, int blank) {
    static final int SIDE = 4;
    static final int PLACES = 16;
    public static final Board GOAL = new Board(0xFEDCBA9876543210L, 0);

    /**
     * Reads sixteen numbers, place by place.
     *
     * @throws InputException if they are not the tiles 0 to 15, or cannot reach the goal
     */
    public static Board parse(String text) {
        List<String> words = Arrays.stream(text.split("[\\s\\h,;]+", -1))
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.size() != PLACES) {
            throw new InputException(
                    "has " + words.size() + " tiles; give 16 numbers, row by row, with 0 for the blank");
        }
        List<Integer> tiles = new ArrayList<>();
        for (String word : words) {
            if (!word.matches("0?[0-9]|1[0-5]")) {
                throw new InputException("has the tile \"" + word + "\"; tiles are 0 (the blank) to 15");
            }
            if (tiles.contains(Integer.valueOf(word))) {
                throw new InputException("has the tile " + word + " twice; give each of 0 to 15 once");
            }
            tiles.add(Integer.valueOf(word));
        }
        long packed = 0;
        for (int place = 0; place < PLACES; place++) {
            packed |= tiles.get(place).longValue() << (4 * place);
        }
        Board board = new Board(packed, tiles.indexOf(0));
        if (!board.solvable()) {
            throw new InputException("cannot be solved: no moves lead to the goal 0 1 2 ... 15,"
                    + " which has the blank at the top left; check for two exchanged tiles");
        }
        return board;
    }

    /** The blank's moves along a path, such as ULLDR. */
    public static String moves(List<Board> path) {
        StringBuilder moves = new StringBuilder();
        for (int i = 1; i < path.size(); i++) {
            moves.append(
                    switch (path.get(i).blank - path.get(i - 1).blank) {
                        case -SIDE -> 'U';
                        case SIDE -> 'D';
                        case -1 -> 'L';
                        default -> 'R';
                    });
        }
        return moves.toString();
    }

    /** The city-block distance between two places. */
    static int distance(int from, int to) {
        return Math.abs(from / SIDE - to / SIDE) + Math.abs(from % SIDE - to % SIDE);
    }

    int tile(int place) {
        return (int) (tiles >>> (4 * place)) & 15;
    }

    /** The board after the blank has changed places with its neighbour. */
    Board blankTo(int place) {
        long tile = tile(place);
        return new Board(tiles ^ (tile << (4 * place)) ^ (tile << (4 * blank)), place);
    }

    /** Each move is one exchange and takes the blank one step, so the two parities stay equal. */
    private boolean solvable() {
        int inversions = 0;
        for (int place = 0; place < PLACES; place++) {
            for (int earlier = 0; earlier < place; earlier++) {
                inversions += tile(earlier) > tile(place) ? 1 : 0;
            }
        }
        return (inversions + distance(blank, 0)) % 2 == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Board board && board.tiles == tiles;
    }

    /** A record's own hash would fold the two halves of the board onto each other, and collide often. */
    @Override
    public int hashCode() {
        return (int) ((tiles * 0x9E3779B97F4A7C15L) >>> 32);
    }
}
