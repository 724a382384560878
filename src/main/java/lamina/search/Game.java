package lamina.search;

/** A domain in which two players move in turn. A state without successors ends the game. */
public interface Game<S> extends Domain<S> {
    S start();

    boolean firstToMove(S state);

    /** Whether no move is left. A game may know a quicker way to tell. */
    default boolean over(S state) {
        return successors(state).isEmpty();
    }

    /** The first player's result where no move is left: 1, 0 or -1. By default, who cannot move has lost. */
    default int result(S end) {
        return firstToMove(end) ? -1 : 1;
    }

    /** Whether a state can be judged as it stands. The search goes on past its depth until one can. */
    default boolean quiet(S state) {
        return true;
    }

    /** Whether a move can never be undone, so that no earlier state can come back. */
    default boolean progress(S before, S after) {
        return false;
    }

    /** How many plies without progress draw the game. So does a state's third appearance. */
    default int patience() {
        return 200;
    }
}
