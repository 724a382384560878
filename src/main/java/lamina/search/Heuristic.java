package lamina.search;

/** An evaluation function. In a puzzle, lower is nearer the goal; in a game, higher is better for the first player. */
@FunctionalInterface
public interface Heuristic<S> {
    double of(S state);
}
