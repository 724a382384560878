package lamina.search.checkers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import lamina.model.Model;
import lamina.search.Game;
import lamina.search.GameTraining;
import lamina.search.Heuristic;
import lamina.search.Measure;
import lamina.search.Tabulated;

/** English draughts. Black is the first player. The primitives are the contents of the 32 squares. */
public final class Checkers implements Game<CheckersPosition> {
    public static final Checkers GAME = new Checkers();

    private static final List<String> CONTENTS = List.of("-", "b", "w", "B", "W");

    private Checkers() {}

    /** Black's advantage by a model that was trained on games, or learned to tell "black" from "white"; else nothing. */
    public static Optional<Heuristic<CheckersPosition>> evaluation(Model model) {
        List<String> classes = model.target().classes().stream()
                .map(label -> label.toLowerCase(Locale.ROOT))
                .toList();
        boolean trained = classes.isEmpty() && model.target().name().equals(GameTraining.TARGET);
        if (!Tabulated.fits(model, GAME) || !(trained || classes.containsAll(List.of("black", "white")))) {
            return Optional.empty();
        }
        Tabulated<CheckersPosition> output = new Tabulated<>(model, GAME);
        return Optional.of(classes.indexOf("white") == 1 ? position -> -output.of(position) : output);
    }

    @Override
    public CheckersPosition start() {
        return CheckersPosition.START;
    }

    @Override
    public List<CheckersPosition> successors(CheckersPosition position) {
        List<CheckersPosition> successors = new ArrayList<>();
        Moves.generate(position, (route, after) -> successors.add(after));
        return successors;
    }

    @Override
    public boolean over(CheckersPosition position) {
        return Moves.steps(position) == 0 && quiet(position);
    }

    @Override
    public boolean firstToMove(CheckersPosition position) {
        return position.blackToMove();
    }

    @Override
    public boolean quiet(CheckersPosition position) {
        return Moves.jumpers(position) == 0;
    }

    /** A capture, or a man's move. */
    @Override
    public boolean progress(CheckersPosition before, CheckersPosition after) {
        return before.enemy() != after.own() || (before.own() & ~before.kings()) != (after.enemy() & ~after.kings());
    }

    /** Forty moves each. */
    @Override
    public int patience() {
        return 80;
    }

    @Override
    public List<Measure> primitives() {
        return IntStream.rangeClosed(1, Squares.COUNT)
                .mapToObj(square -> Measure.text("s" + square, CONTENTS))
                .toList();
    }

    @Override
    public void describe(CheckersPosition position, int[] values) {
        Arrays.fill(values, 0);
        for (long rest = position.black() | position.white(); rest != 0; rest &= rest - 1) {
            long square = Long.lowestOneBit(rest);
            values[Squares.number(square) - 1] =
                    ((position.black() & square) != 0 ? 1 : 2) + ((position.kings() & square) != 0 ? 2 : 0);
        }
    }
}
