package lamina.search.fifteen;

import java.util.Locale;
import lamina.search.Heuristic;

/** The classic estimates of the moves left. Neither ever overestimates. */
public enum Baseline implements Heuristic<Board> {
    /** The tiles' total city-block distance from their homes. */
    MANHATTAN {
        @Override
        public double of(Board board) {
            int total = 0;
            for (int place = 0; place < Board.PLACES; place++) {
                total += place == board.blank() ? 0 : Board.distance(place, board.tile(place));
            }
            return total;
        }
    },

    /** That, and two moves for each tile that must leave its home row or column to let others pass. */
    LINEAR_CONFLICT {
        @Override
        public double of(Board board) {
            int leaving = 0;
            for (int line = 0; line < Board.SIDE; line++) {
                leaving += leaving(board, line * Board.SIDE, 1) + leaving(board, line, Board.SIDE);
            }
            return MANHATTAN.of(board) + 2 * leaving;
        }
    };

    /** The name that users type. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Of the tiles at home in a line, those outside a longest rising sequence. */
    private static int leaving(Board board, int first, int step) {
        int atHome = 0;
        // One bit for the least tile that ends a rising sequence of each length.
        int ends = 0;
        for (int i = 0; i < Board.SIDE; i++) {
            int tile = board.tile(first + i * step);
            if (tile != 0 && (step == 1 ? tile / Board.SIDE == first / Board.SIDE : tile % Board.SIDE == first)) {
                atHome++;
                ends = (ends ^ Integer.lowestOneBit(ends >> tile << tile)) | 1 << tile;
            }
        }
        return atHome - Integer.bitCount(ends);
    }
}
