package lamina.search.checkers;

import java.util.stream.IntStream;

/**
 * Sets of squares as bits. Squares are numbered 1 to 32 from Black's back row. A spare bit follows every eighth square,
 * so that each diagonal step is a shift by 4 or 5, and a step off the board lands on no square.
 */
final class Squares {
    static final int COUNT = 32;
    static final long ALL = range(1, COUNT);
    static final long BLACK_BACK_ROW = range(1, 4);
    static final long WHITE_BACK_ROW = range(29, COUNT);

    private Squares() {}

    static long of(int square) {
        return 1L << (square - 1 + (square - 1) / 8);
    }

    static long range(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToLong(Squares::of).sum();
    }

    /** The number of the lowest square in a set. */
    static int number(long squares) {
        int bit = Long.numberOfTrailingZeros(squares);
        return bit - bit / 9 + 1;
    }

    /** Each square one step on: 4 and 5 lead towards White's side, -4 and -5 towards Black's. */
    static long step(long squares, int direction) {
        return (direction > 0 ? squares << direction : squares >>> -direction) & ALL;
    }
}
