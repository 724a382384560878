package lamina.search.checkers;

/** The pieces, as sets of {@link Squares}, and whose turn it is. */
public record CheckersPosition(long black, long white, long kings, boolean blackToMove) {
    public static final CheckersPosition START =
            new CheckersPosition(Squares.range(1, 12), Squares.range(21, 32), 0, true);

    long empty() {
        return Squares.ALL & ~(black | white);
    }

    long own() {
        return blackToMove ? black : white;
    }

    long enemy() {
        return blackToMove ? white : black;
    }

    /** The mover's pieces that may go in a direction: kings, and men if it is forward. */
    long facing(int direction) {
        return (direction > 0) == blackToMove ? own() : own() & kings;
    }

    /** The position after the mover's piece has gone from one square to another, and taken some pieces. */
    CheckersPosition after(long from, long to, long taken) {
        long own = (own() & ~from) | to;
        long enemy = enemy() & ~taken;
        boolean king =
                (kings & from) != 0 || (to & (blackToMove ? Squares.WHITE_BACK_ROW : Squares.BLACK_BACK_ROW)) != 0;
        long crowned = (kings & ~from & ~taken) | (king ? to : 0);
        return blackToMove
                ? new CheckersPosition(own, enemy, crowned, false)
                : new CheckersPosition(enemy, own, crowned, true);
    }
}
