package lamina.search.checkers;

import java.util.Locale;
import lamina.search.Heuristic;

/** Evaluation functions that were written, not learned. A man is worth 100. */
public enum Opponent implements Heuristic<CheckersPosition> {
    /** Men and kings, at Samuel's ratio of two to three. */
    MATERIAL {
        @Override
        public double of(CheckersPosition position) {
            return material(position.black(), position.kings()) - material(position.white(), position.kings());
        }
    },

    /** In Samuel's manner: material, the back row, the centre, advancement and mobility. */
    HANDWRITTEN {
        @Override
        public double of(CheckersPosition position) {
            return MATERIAL.of(position)
                    + placement(new CheckersPosition(position.black(), position.white(), position.kings(), true))
                    - placement(new CheckersPosition(position.black(), position.white(), position.kings(), false));
        }
    };

    private static final long CENTRE =
            Squares.range(10, 11) | Squares.range(14, 15) | Squares.range(18, 19) | Squares.range(22, 23);

    private static int material(long pieces, long kings) {
        return 100 * Long.bitCount(pieces) + 50 * Long.bitCount(pieces & kings);
    }

    private static int placement(CheckersPosition side) {
        long men = side.own() & ~side.kings();
        int guards = Long.bitCount(men & (side.blackToMove() ? Squares.BLACK_BACK_ROW : Squares.WHITE_BACK_ROW));
        int rowsAdvanced = 0;
        for (long rest = men; rest != 0; rest &= rest - 1) {
            int row = (Squares.number(rest) - 1) / 4;
            rowsAdvanced += side.blackToMove() ? row : 7 - row;
        }
        return 12 * guards + 5 * Long.bitCount(side.own() & CENTRE) + rowsAdvanced + 2 * Moves.steps(side);
    }

    /** The name that users type. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
