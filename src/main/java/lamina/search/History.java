package lamina.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** The states of one game so far, and the rules of drawing that depend on them. */
public final class History<S> {
    private final Game<S> game;
    private final List<S> states = new ArrayList<>();
    private int[] sinceProgress = new int[256];

    /** A game that has passed through these states, of which there is at least one. */
    public History(Game<S> game, List<S> states) {
        this.game = game;
        states.forEach(this::push);
    }

    public List<S> states() {
        return List.copyOf(states);
    }

    S last() {
        return states.get(states.size() - 1);
    }

    void push(S state) {
        int ply = states.size();
        if (ply == sinceProgress.length) {
            sinceProgress = Arrays.copyOf(sinceProgress, 2 * ply);
        }
        sinceProgress[ply] = ply == 0 || game.progress(last(), state) ? 0 : sinceProgress[ply - 1] + 1;
        states.add(state);
    }

    void pop() {
        states.remove(states.size() - 1);
    }

    /** Whether patience has run out, or the last state has now appeared so many times. */
    boolean drawn(int appearances) {
        int ply = states.size() - 1;
        int seen = 1;
        for (int back = 2; back <= sinceProgress[ply] && seen < appearances; back += 2) {
            seen += states.get(ply - back).equals(last()) ? 1 : 0;
        }
        return seen >= appearances || sinceProgress[ply] >= game.patience();
    }

    /** The first player's result, 1, 0 or -1, if the game is over. */
    public OptionalInt result() {
        if (game.over(last())) {
            return OptionalInt.of(game.result(last()));
        }
        return drawn(3) ? OptionalInt.of(0) : OptionalInt.empty();
    }
}
