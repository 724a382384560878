package lamina.search;

import java.util.List;

/**
 * States, moves and primitives: all that learning is told of a puzzle or a game.
 *
 * @param <S> an immutable state, with {@code equals} and {@code hashCode}
 */
public interface Domain<S> {
    /** The states one move on, always in the same order. */
    List<S> successors(S state);

    List<Measure> primitives();

    /** Writes the state's value of each primitive, in the order of {@link #primitives}. */
    void describe(S state, int[] values);
}
