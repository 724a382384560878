package lamina.search.fifteen;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import lamina.search.Measure;
import lamina.search.Puzzle;

/** The fifteen puzzle, under two sets of primitives. */
public enum FifteenPuzzle implements Puzzle<Board> {
    /** The paper's primitives: d1 to d15, each tile's city-block distance from its home. */
    DISTANCES {
        @Override
        public List<Measure> primitives() {
            return IntStream.range(1, Board.PLACES)
                    .mapToObj(tile -> Measure.number("d" + tile, 2 * (Board.SIDE - 1)))
                    .toList();
        }

        @Override
        public void describe(Board board, int[] values) {
            for (int place = 0; place < Board.PLACES; place++) {
                if (place != board.blank()) {
                    values[board.tile(place) - 1] = Board.distance(place, board.tile(place));
                }
            }
        }
    },

    /** Where the blank and each tile stand: a1 is the top left, d1 the top right. */
    PLACES {
        @Override
        public List<Measure> primitives() {
            List<String> places = IntStream.range(0, Board.PLACES)
                    .mapToObj(place -> "abcd".charAt(place % Board.SIDE) + "" + (place / Board.SIDE + 1))
                    .toList();
            return IntStream.range(0, Board.PLACES)
                    .mapToObj(tile -> Measure.text(tile == 0 ? "blank" : "tile" + tile, places))
                    .toList();
        }

        @Override
        public void describe(Board board, int[] values) {
            for (int place = 0; place < Board.PLACES; place++) {
                values[board.tile(place)] = place;
            }
        }
    };

    @Override
    public Board goal() {
        return Board.GOAL;
    }

    @Override
    public List<Board> successors(Board board) {
        List<Board> successors = new ArrayList<>(4);
        int blank = board.blank();
        if (blank >= Board.SIDE) {
            successors.add(board.blankTo(blank - Board.SIDE));
        }
        if (blank % Board.SIDE > 0) {
            successors.add(board.blankTo(blank - 1));
        }
        if (blank % Board.SIDE < Board.SIDE - 1) {
            successors.add(board.blankTo(blank + 1));
        }
        if (blank < Board.PLACES - Board.SIDE) {
            successors.add(board.blankTo(blank + Board.SIDE));
        }
        return successors;
    }
}
