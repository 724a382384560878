package lamina.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.search.checkers.Checkers;
import lamina.search.checkers.CheckersPosition;
import lamina.search.checkers.Opponent;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AlphaBetaTest {
    private static final Checkers GAME = Checkers.GAME;

    /** Minimax without pruning, for the first player. */
    private static double minimax(List<CheckersPosition> line, int plies, int distance) {
        CheckersPosition state = line.get(line.size() - 1);
        if (GAME.successors(state).isEmpty()) {
            return GAME.result(state) * (AlphaBeta.WIN - distance);
        } else if (distance > 0 && Collections.frequency(line, state) > 1) {
            return 0;
        } else if (plies <= 0 && GAME.quiet(state)) {
            return Opponent.HANDWRITTEN.of(state);
        }
        DoubleStream values = GAME.successors(state).stream()
                .mapToDouble(next ->
                        minimax(Stream.concat(line.stream(), Stream.of(next)).toList(), plies - 1, distance + 1));
        return (state.blackToMove() ? values.max() : values.min()).orElseThrow();
    }

    @Property(tries = 40, seed = "1")
    void findsTheMinimaxValue(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        History<CheckersPosition> history = new History<>(GAME, List.of(GAME.start()));
        AlphaBeta<CheckersPosition> careless = new AlphaBeta<>(GAME, state -> 0, 1);
        for (int plies = random.nextInt(90); plies > 0 && history.result().isEmpty(); plies--) {
            history.push(careless.choose(history, random).state());
        }
        if (history.result().isPresent()) {
            history.pop();
        }
        int depth = 1 + random.nextInt(4);
        AlphaBeta.Choice<CheckersPosition> choice =
                new AlphaBeta<>(GAME, Opponent.HANDWRITTEN, depth).choose(history, random);
        assertThat(choice.value() + 0.0).isEqualTo(minimax(history.states(), depth, 0) + 0.0);
        history.push(choice.state());
        assertThat(choice.value() + 0.0).isEqualTo(minimax(history.states(), depth - 1, 1) + 0.0);
    }

    @Test
    void aMatchPlaysDistinctOpeningsFromBothSides() {
        Match<CheckersPosition> match = Match.play(
                new AlphaBeta<>(GAME, Opponent.HANDWRITTEN, 3),
                new AlphaBeta<>(GAME, state -> 0, 1),
                GAME.start(),
                20,
                0);
        List<CheckersPosition> openings =
                match.games().stream().map(game -> game.states().get(3)).toList();
        assertThat(Set.copyOf(openings)).hasSize(10);
        IntStream.range(0, 10)
                .forEach(pair -> assertThat(openings.get(2 * pair)).isEqualTo(openings.get(2 * pair + 1)));
        assertThat(match.wins() + match.draws() + match.losses()).isEqualTo(20);
        assertThat(match.score()).isGreaterThan(0.9);
    }
}
