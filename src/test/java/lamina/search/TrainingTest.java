package lamina.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import example.PawnRace;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Trainer;
import lamina.explain.Samples;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.search.fifteen.Board;
import lamina.search.fifteen.FifteenPuzzle;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import org.junit.jupiter.api.Test;

/** The steps that training takes between its searches. */
class TrainingTest {
    private static final Puzzle<Board> PUZZLE = FifteenPuzzle.FEATURES;

    private final Trainer trainer = Trainer.plain(TrainingTest::regions);
    private final Random random = new Random(1);

    private static LearnOptions regions() {
        return new LearnOptions()
                .method(LearnOptions.Method.PLS1)
                .estimate(false)
                .threads(1);
    }

    private Examples rows(Measure x, int[] values, IntToDoubleFunction worth) {
        double[] target = IntStream.of(values)
                .mapToDouble(value -> worth.applyAsDouble(value) + 0.1 * random.nextGaussian())
                .toArray();
        return Examples.of(List.of(x.column(values)), new NumberColumn("y", target));
    }

    private static double at(Model model, Object x) {
        return PlainEvaluator.outputs(model, column -> x)[0];
    }

    @Test
    void aGamesModelIsWidenedOnceAfterItsFeaturesWereLastFormed() {
        assertThat(steps(2)).containsExactly("learn", "learn", "widen");
        assertThat(steps(4)).containsExactly("learn", "learn", "learn", "widen", "revise");
        assertThat(steps(9).indexOf("widen")).isEqualTo(6);
    }

    /** What training asks of a learner that always gives one model: at the start, and in each round. */
    private static List<String> steps(int rounds) {
        Model flat = Samples.model(Samples.target(), List.of(), List.of()).with(Samples.utility(0), List.of());
        List<String> steps = new ArrayList<>();
        Induction recording = (Induction) Proxy.newProxyInstance(
                Induction.class.getClassLoader(), new Class<?>[] {Induction.class}, (proxy, step, arguments) -> {
                    steps.add(step.getName());
                    return flat;
                });
        new GameTraining<>(new PawnRace(), recording, 0, line -> {}).bySelfPlay(rounds, 10);
        return steps;
    }

    @Test
    void aRevisionMovesACommonCellAtOnceAndARareOneByItsShareOfTheRows() {
        Measure x = Measure.text("x", List.of("a", "b", "c"));
        Model model = trainer.learn(rows(x, random.ints(300, 0, 3).toArray(), value -> 2 * value));
        int[] fewOfC =
                IntStream.range(0, 4010).map(row -> row < 10 ? 2 : row % 2).toArray();
        Model revised = trainer.revise(model, rows(x, fewOfC, value -> new double[] {1, 3, 5.8}[value]), 30);
        assertThat(at(revised, "a")).isCloseTo(1, within(0.1));
        assertThat(at(revised, "b")).isCloseTo(3, within(0.1));
        // The base is free, so c moves against its own 30 rows or the others' 60, which together hold it as 20 would.
        assertThat(at(revised, "c")).isCloseTo(5 + 0.8 * 10 / (10 + 20), within(0.06));
    }

    @Test
    void slopesRunOnBeyondTheRowsAndRegionsAloneDoNot() {
        Examples line = rows(Measure.number("x", 9), random.ints(300, 0, 10).toArray(), value -> 3 * value);
        assertThat(at(trainer.slopes(line), 30.0)).isCloseTo(90, within(0.5));
        assertThat(at(trainer.learn(line), 30.0)).isCloseTo(27, within(0.5));
    }

    @Test
    void anUpdateKeepsTheSlopeBesideARegionSet() {
        Measure x = Measure.number("x", 39);
        IntToDoubleFunction worth = value -> value + (value > 25 ? 1 : 0);
        Trainer sloped = Trainer.plain(() -> regions().setting("slopes", "shared"));
        Model model = Lamina.learn(
                rows(x, random.ints(300, 0, 40).toArray(), worth),
                regions().setting("slopes", "shared").setting("max-region-set", 1));
        Model updated = sloped.update(model, rows(x, random.ints(600, 0, 40).toArray(), worth));
        assertThat(updated.effects())
                .map(effect -> effect.feature().curve() != null)
                .containsExactly(true, false);
        assertThat(at(updated, 26.0) - at(updated, 25.0)).isGreaterThan(1.5);
    }

    @Test
    void genesTurnTheSlopesButKeepTheSizeOfTheEstimates() {
        List<Sample<Board>> near = Practice.nearGoal(PUZZLE, 2000);
        List<Board> states = near.stream().map(Sample::state).toList();
        Model model = trainer.slopes(Sample.examples(PUZZLE, near, "y"));
        Model turned = new SlopeGenes(Map.of("linear conflicts", 2 * slope(model, "linear conflicts")))
                .on(model, PUZZLE, states);
        assertThat(slope(turned, "linear conflicts") / slope(turned, "total distance"))
                .isCloseTo(2 * slope(model, "linear conflicts") / slope(model, "total distance"), within(1e-9));
        for (List<Board> some : List.of(states, List.of(PUZZLE.goal()))) {
            assertThat(mean(turned, some)).isCloseTo(mean(model, some), within(1e-9));
        }
    }

    private static double slope(Model model, String primitive) {
        return PlainEvaluator.outputs(model, column -> column.equals(primitive) ? 5.0 : 4.0)[0] - at(model, 4.0);
    }

    private static double mean(Model model, List<Board> states) {
        return states.stream()
                .mapToDouble(new Tabulated<>(model, PUZZLE)::of)
                .average()
                .orElseThrow();
    }

    @Test
    void aBackedUpTargetLiesBetweenTheMovesLeftAndTheNextEstimate() {
        Practice<String> practice = new Practice<>(List.of(new BestFirst.Result<>(List.of("c", "b", "a", "goal"), 3)));
        assertThat(practice.backedUp(state -> 10, 1)).map(Sample::utility).containsExactly(0.0, 1.0, 2.0, 3.0);
        assertThat(practice.backedUp(state -> 10, 0.5)).map(Sample::utility).containsExactly(0.0, 1.0, 6.5, 9.25);
    }

    @Test
    void aStateThatWaitedIsPushedDownAndThoseThatWentBeforeItUp() {
        List<String> expanded = List.of("c", "b", "x", "x", "x", "x", "a");
        Practice<String> practice =
                new Practice<>(List.of(new BestFirst.Result<>(List.of("c", "b", "a", "goal"), 7)), List.of(expanded));
        assertThat(practice.waits(state -> 10, 2, new SplittableRandom(0)))
                .containsExactly(new Sample<>("x", 12), new Sample<>("a", 8));
    }

    @Test
    void aLongerSolutionMustSaveSearchToCostLess() {
        assertThat(cost(11, 70)).isLessThan(cost(10, 120)).isGreaterThan(cost(10, 90));
    }

    private static double cost(int length, int expanded) {
        List<Integer> path = IntStream.rangeClosed(0, length).boxed().toList();
        return new Practice<>(List.of(new BestFirst.Result<>(path, expanded))).cost(4);
    }
}
