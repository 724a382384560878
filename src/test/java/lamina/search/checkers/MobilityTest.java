package lamina.search.checkers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.wording.Wording;
import lamina.search.Tabulated;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.Row;
import lamina.table.TextColumn;
import org.junit.jupiter.api.Test;

/** The rule of neighbours.drl that counts neighbours, on positions whose worth depends on each side's free steps. */
class MobilityTest {
    private static final String RULE = "Propose a curve over the count of a pattern of neighbours";

    private final Random random = new Random(1);
    private final List<CheckersPosition> positions = new ArrayList<>();

    MobilityTest() {
        while (positions.size() < 1500) {
            long[] sets = new long[3];
            for (int piece = 4 + random.nextInt(12); piece > 0; piece--) {
                long square = Squares.of(1 + random.nextInt(Squares.COUNT)) & ~(sets[0] | sets[1]);
                sets[random.nextInt(2)] |= square;
                sets[2] |= random.nextInt(3) == 0 ? square : 0;
            }
            positions.add(new CheckersPosition(sets[0], sets[1], sets[2], true));
        }
    }

    private static int steps(CheckersPosition position, boolean black) {
        return Moves.steps(new CheckersPosition(position.black(), position.white(), position.kings(), black));
    }

    private static Row row(CheckersPosition position) {
        int[] values = new int[Squares.COUNT];
        Checkers.GAME.describe(position, values);
        return column -> String.valueOf("-bwBW".charAt(values[Integer.parseInt(column.substring(1)) - 1]));
    }

    private Model learned(IntToDoubleFunction worthOfSteps) {
        List<Row> rows = positions.stream().map(MobilityTest::row).toList();
        List<Column> squares = IntStream.rangeClosed(1, Squares.COUNT)
                .<Column>mapToObj(square -> TextColumn.of(
                        "s" + square,
                        rows.stream()
                                .map(row -> (String) row.value("s" + square))
                                .toList()))
                .toList();
        double[] worth = positions.stream()
                .mapToDouble(position -> 0.3 * random.nextGaussian()
                        + worthOfSteps.applyAsDouble(steps(position, true))
                        - worthOfSteps.applyAsDouble(steps(position, false)))
                .toArray();
        return Lamina.learn(
                Examples.of(squares, new NumberColumn("advantage", worth)),
                new LearnOptions()
                        .layout("checkers")
                        .method(LearnOptions.Method.PLS0)
                        .effort(LearnOptions.Effort.QUICK)
                        .setting("max-rounds", 1)
                        .setting("max-arity", 2)
                        .estimate(false)
                        .threads(1));
    }

    @Test
    void theCountThatFormsIsEachSidesNumberOfFreeSteps() {
        Model model = learned(steps -> Math.min(steps, 8) / 2.0);
        Effect mobility = model.effects().get(0);
        assertThat(mobility.origin().rule().name()).isEqualTo(RULE);
        assertThat(Wording.of(mobility.feature())).startsWith("a curve over").contains("minus the same curve over");
        assertThat(Wording.of(mobility.feature().members().get(1))).startsWith("minus ((number of");
        Tabulated<CheckersPosition> fast = new Tabulated<>(model, Checkers.GAME);
        for (CheckersPosition position : positions.subList(0, 30)) {
            assertThat(mobility.feature().members())
                    .map(member -> PlainEvaluator.value(member.axes().get(0), row(position)))
                    .containsExactly((double) steps(position, true), (double) steps(position, false));
            assertThat(fast.of(position)).isCloseTo(PlainEvaluator.outputs(model, row(position))[0], within(1e-9));
        }
    }

    @Test
    void noCountFormsWhereStepsDoNotMatter() {
        assertThat(learned(steps -> 0).effects()).isEmpty();
    }
}
