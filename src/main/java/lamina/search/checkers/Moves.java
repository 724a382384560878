package lamina.search.checkers;

import java.util.ArrayList;
import java.util.List;

/** The legal moves. A jump is forced and goes on while it can; any jump may be chosen; being crowned ends a move. */
final class Moves {
    private static final int[] DIRECTIONS = {4, 5, -4, -5};

    /** A route holds each square's number in six bits, the last square lowest. No move visits more than ten. */
    private static final int ROUTE_BITS = 6;

    /** Takes each move that is found. */
    interface Sink {
        void accept(long route, CheckersPosition after);
    }

    private Moves() {}

    static void generate(CheckersPosition position, Sink sink) {
        long jumpers = jumpers(position);
        for (long rest = jumpers; rest != 0; rest &= rest - 1) {
            long from = Long.lowestOneBit(rest);
            jump(position, from, from, 0, Squares.number(from), sink);
        }
        if (jumpers != 0) {
            return;
        }
        for (int direction : DIRECTIONS) {
            long targets = Squares.step(position.facing(direction), direction) & position.empty();
            for (; targets != 0; targets &= targets - 1) {
                long to = Long.lowestOneBit(targets);
                long from = Squares.step(to, -direction);
                sink.accept(extend(Squares.number(from), to), position.after(from, to, 0));
            }
        }
    }

    /** The mover's pieces that can jump. */
    static long jumpers(CheckersPosition position) {
        long jumpers = 0;
        for (int direction : DIRECTIONS) {
            long exposed = Squares.step(position.empty(), -direction) & position.enemy();
            jumpers |= Squares.step(exposed, -direction) & position.facing(direction);
        }
        return jumpers;
    }

    /** How many plain steps the mover would have if no jump were forced. */
    static int steps(CheckersPosition position) {
        int steps = 0;
        for (int direction : DIRECTIONS) {
            steps += Long.bitCount(Squares.step(position.facing(direction), direction) & position.empty());
        }
        return steps;
    }

    /** The squares of a route, in order. */
    static List<Integer> squares(long route) {
        List<Integer> squares = new ArrayList<>();
        for (long rest = route; rest != 0; rest >>>= ROUTE_BITS) {
            squares.add(0, (int) (rest % (1 << ROUTE_BITS)));
        }
        return squares;
    }

    private static void jump(CheckersPosition position, long from, long at, long taken, long route, Sink sink) {
        boolean ended = true;
        for (int direction : DIRECTIONS) {
            long over = Squares.step(at, direction) & position.enemy() & ~taken;
            long to = Squares.step(over, direction) & (position.empty() | from);
            if (to != 0 && (position.facing(direction) & from) != 0) {
                ended = false;
                jump(position, from, to, taken | over, extend(route, to), sink);
            }
        }
        if (ended) {
            sink.accept(route, position.after(from, at, taken));
        }
    }

    private static long extend(long route, long square) {
        return (route << ROUTE_BITS) | Squares.number(square);
    }
}
