package lamina.search.fifteen;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.search.Measure;
import lamina.search.Puzzle;

/** The fifteen puzzle, under three sets of primitives. */
public enum FifteenPuzzle implements Puzzle<Board> {
    /** The paper's primitives: each tile's city-block distance from its home. */
    DISTANCES {
        @Override
        public List<Measure> primitives() {
            return IntStream.range(1, Board.PLACES)
                    .mapToObj(tile -> Measure.number("distance" + tile, 2 * (Board.SIDE - 1)))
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

    /** Those, and where the blank and each tile stand: a1 is the top left, d1 the top right. */
    PLACES {
        @Override
        public List<Measure> primitives() {
            List<String> places = IntStream.range(0, Board.PLACES)
                    .mapToObj(place -> "abcd".charAt(place % Board.SIDE) + "" + (place / Board.SIDE + 1))
                    .toList();
            Stream<Measure> tiles = IntStream.range(0, Board.PLACES)
                    .mapToObj(tile -> Measure.text(tile == 0 ? "blank" : "tile" + tile, places));
            return Stream.concat(DISTANCES.primitives().stream(), tiles).toList();
        }

        @Override
        public void describe(Board board, int[] values) {
            DISTANCES.describe(board, values);
            for (int place = 0; place < Board.PLACES; place++) {
                values[Board.PLACES - 1 + board.tile(place)] = place;
            }
        }
    },

    /** Ready-made features, for PLS1 and PLS2, which divide a space of features but form none. */
    FEATURES {
        @Override
        public List<Measure> primitives() {
            return List.of(
                    Measure.number("total distance", 90),
                    Measure.number("linear conflicts", 24),
                    Measure.number("misplaced tiles", 15),
                    Measure.number("blank to nearest misplaced tile", 6));
        }

        @Override
        public void describe(Board board, int[] values) {
            values[0] = (int) Baseline.MANHATTAN.of(board);
            values[1] = ((int) Baseline.LINEAR_CONFLICT.of(board) - values[0]) / 2;
            values[2] = 0;
            values[3] = 0;
            for (int place = 0; place < Board.PLACES; place++) {
                if (place != board.blank() && board.tile(place) != place) {
                    int away = Board.distance(place, board.blank());
                    values[3] = values[2]++ == 0 ? away : Math.min(values[3], away);
                }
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
