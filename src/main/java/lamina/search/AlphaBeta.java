package lamina.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A player: alpha-beta search to a fixed depth in plies, and on from there until the state is quiet. It takes a state
 * that repeats for a draw, since whoever allowed the repetition can allow it again.
 */
public record AlphaBeta<S>(Game<S> game, Heuristic<S> evaluation, int depth) {
    /** The value of a won game, less its distance in plies. It is beyond any evaluation. */
    static final double WIN = 1e9;

    /** The state to move to, and its backed-up value for the first player. */
    public record Choice<S>(S state, double value) {}

    /** The best move in a game that is not over. Chance decides among equals. */
    public Choice<S> choose(History<S> history, SplittableRandom random) {
        List<S> moves = new ArrayList<>(game.successors(history.last()));
        for (int i = moves.size() - 1; i > 0; i--) {
            Collections.swap(moves, i, random.nextInt(i + 1));
        }
        int side = side(history.last());
        // The likeliest move goes first, which prunes the most.
        if (depth > 2) {
            moves.add(0, moves.remove(moves.indexOf(best(history, moves, depth - 2).state)));
        }
        Choice<S> best = best(history, moves, depth);
        return new Choice<>(best.state, side * best.value);
    }

    private Choice<S> best(History<S> history, List<S> moves, int plies) {
        Choice<S> best = new Choice<>(moves.get(0), Double.NEGATIVE_INFINITY);
        for (S move : moves) {
            history.push(move);
            double value = -value(history, plies - 1, 1, Double.NEGATIVE_INFINITY, -best.value);
            history.pop();
            if (value > best.value) {
                best = new Choice<>(move, value);
            }
        }
        return best;
    }

    /** The value for the player to move. */
    private double value(History<S> history, int plies, int distance, double alpha, double beta) {
        S state = history.last();
        if (game.over(state)) {
            return side(state) * game.result(state) * (WIN - distance);
        }
        if (history.drawn(2)) {
            return 0;
        }
        if (plies <= 0 && game.quiet(state)) {
            return side(state) * evaluation.of(state);
        }
        double best = Double.NEGATIVE_INFINITY;
        for (S move : game.successors(state)) {
            history.push(move);
            best = Math.max(best, -value(history, plies - 1, distance + 1, -beta, -Math.max(alpha, best)));
            history.pop();
            if (best >= beta) {
                break;
            }
        }
        return best;
    }

    private int side(S state) {
        return game.firstToMove(state) ? 1 : -1;
    }
}
