package example;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.LearnOptions;
import lamina.Trainer;
import lamina.model.Model;
import lamina.search.AlphaBeta;
import lamina.search.Game;
import lamina.search.GameTraining;
import lamina.search.Match;
import lamina.search.Measure;
import lamina.search.Tabulated;

/** Pawns on 6 rows of 4 step ahead or aslant, and capture aslant. The first to reach the far row wins. */
public final class PawnRace implements Game<PawnRace.State> {
    public record State(String cells, boolean xToMove) {}

    @Override
    public State start() {
        return new State("xxxx" + "xxxx" + "----" + "----" + "oooo" + "oooo", true);
    }

    @Override
    public boolean firstToMove(State state) {
        return state.xToMove;
    }

    /** None once the other side has arrived: by default, who cannot move has lost. */
    @Override
    public List<State> successors(State state) {
        List<State> moves = new ArrayList<>();
        if (state.cells.lastIndexOf('x') >= 20 || state.cells.lastIndexOf('o', 3) >= 0) {
            return moves;
        }
        char own = state.xToMove ? 'x' : 'o';
        for (int from = state.cells.indexOf(own); from >= 0; from = state.cells.indexOf(own, from + 1)) {
            for (int side = from % 4 == 0 ? 0 : -1; side <= (from % 4 == 3 ? 0 : 1); side++) {
                char[] cells = state.cells.toCharArray();
                int to = from + side + (state.xToMove ? 4 : -4);
                if (cells[to] == '-' || (side != 0 && cells[to] != own)) {
                    cells[from] = '-';
                    cells[to] = own;
                    moves.add(new State(new String(cells), !state.xToMove));
                }
            }
        }
        return moves;
    }

    @Override
    public List<Measure> primitives() {
        return IntStream.range(0, 24)
                .mapToObj(i -> Measure.text("cell" + i, List.of("-", "x", "o")))
                .toList();
    }

    @Override
    public void describe(State state, int[] values) {
        Arrays.setAll(values, i -> "-xo".indexOf(state.cells.charAt(i)));
    }

    /** Its score against a player that looks as far ahead, but sees only wins and losses. */
    static double trainAndPlay() {
        PawnRace game = new PawnRace();
        Trainer trainer = Trainer.narrowestFirst(() -> new LearnOptions().layout("grid:6x4"));
        Model model = new GameTraining<>(game, trainer, 0, System.err::println).bySelfPlay(1, 100);
        AlphaBeta<State> learned = new AlphaBeta<>(game, new Tabulated<>(model, game), 2);
        AlphaBeta<State> blind = new AlphaBeta<>(game, state -> 0, 2);
        return Match.play(learned, blind, game.start(), 100, 0).score();
    }

    public static void main(String[] args) {
        System.out.println(trainAndPlay());
    }
}
