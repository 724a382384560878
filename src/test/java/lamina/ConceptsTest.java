package lamina;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.generate.TicTacToe;
import lamina.model.Member;
import lamina.model.Metrics;
import lamina.model.Model;
import lamina.model.provenance.Level;
import lamina.model.wording.Wording;
import lamina.table.Column;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What learning finds, on tables whose concept is known. */
class ConceptsTest {
    private static Model learn(Examples examples, LearnOptions options) {
        return Lamina.learn(examples, options.estimate(false));
    }

    private static Model learn(Examples examples) {
        return learn(examples, new LearnOptions());
    }

    private static List<Set<String>> members(Model model) {
        return model.effects().get(0).feature().specifiers().stream()
                .map(Member::columns)
                .toList();
    }

    @Test
    void ticTacToeIsItsEightLinesInAnyColumnOrder() {
        Examples endings = Made.ticTacToe();
        List<Column> shuffled = new ArrayList<>(endings.inputs().columns());
        Collections.shuffle(shuffled, new Random(4));
        Model model = learn(Examples.of(shuffled, endings.target()));

        List<Set<String>> lines = Stream.of("012", "345", "678", "036", "147", "258", "048", "246")
                .map(line -> line.chars()
                        .mapToObj(square -> TicTacToe.HEADER.get(square - '0'))
                        .collect(Collectors.toSet()))
                .toList();
        assertThat(model.effects()).hasSize(1);
        assertThat(members(model)).containsExactlyInAnyOrderElementsOf(lines);
        assertThat(model.effects().get(0).origin().rule().name())
                .isEqualTo("Merge patterns whose overlay raises assurance");
    }

    @Test
    void aHundredEndingsAreEnough() {
        Model model = learn(Made.part(Made.ticTacToe(), 0, 100, 1));
        assertThat(Metrics.of(model, Made.part(Made.ticTacToe(), 100, 958, 1)).accuracy())
                .isGreaterThan(0.99);
    }

    @Test
    void pokerIsOneFeatureOverAllPairsOfRanks() {
        Model model = learn(Made.poker(1000, 1));
        assertThat(members(model))
                .hasSize(10)
                .doesNotHaveDuplicates()
                .allMatch(pair -> pair.size() == 2 && pair.stream().allMatch(column -> column.startsWith("rank")));
        assertThat(Metrics.of(model, Made.poker(3000, 2)).accuracy()).isGreaterThan(0.985);
    }

    @Test
    void scatteredPairsComeBackAsOneClass() {
        Model model = learn(Made.pairs(3000, 1));
        assertThat(model.effects())
                .singleElement()
                .extracting(effect -> effect.origin().level())
                .isEqualTo(Level.CLASS);
        assertThat(members(model))
                .containsExactlyInAnyOrderElementsOf(Arrays.stream(Made.SCATTERED_PAIRS)
                        .map(pair -> Set.of("c" + pair[0], "c" + pair[1]))
                        .toList());
    }

    @Test
    void aShapeComesBackAsOneGroupWithAllItsPlaces() {
        Examples boards =
                Made.letters(3000, 36, "abc", 1, (row, random) -> Made.draw(Made.corners(row, 6) - 1, random));
        Model model = learn(boards, new LearnOptions().layout("grid:6x6"));
        assertThat(model.effects())
                .singleElement()
                .extracting(effect -> effect.origin().operators())
                .isEqualTo(List.of("shift"));
        assertThat(members(model)).hasSize(25).contains(Set.of("c0", "c1", "c6"), Set.of("c28", "c29", "c34"));
    }

    @Test
    void noiseGivesNoFeature() {
        for (int seed = 0; seed < 3; seed++) {
            assertThat(learn(Made.noise(1000, 32, seed)).effects()).isEmpty();
        }
    }

    @Test
    void outliersInANumericTargetPayForNothing() {
        for (int seed = 0; seed < 3; seed++) {
            assertThat(learn(Made.numbers(500, 12, seed, (x, random) -> Math.exp(1.5 * random.nextGaussian())))
                            .effects())
                    .isEmpty();
        }
    }

    @Test
    void aNumericTargetIsFittedInItsOwnUnits() {
        BiFunction<double[], Random, Object> concept =
                (x, random) -> 5000 + 100 * x[0] + (x[1] > 0 && x[2] > 0 ? 300 : 0) + 10 * random.nextGaussian();
        Model model = learn(Made.numbers(800, 5, 1, concept));
        assertThat(Metrics.of(model, Made.numbers(1000, 5, 2, concept)).r2()).isGreaterThan(0.93);
    }

    @Test
    void aMissingValueCanBeWhatMatters() {
        Random random = new Random(1);
        List<List<String>> rows = IntStream.range(0, 200)
                .mapToObj(row -> List.of(row % 3 == 1 ? "?" : "" + random.nextInt(100), row % 3 == 1 ? "yes" : "no"))
                .toList();
        Examples examples = Made.of(List.of("age", "class"), rows);
        assertThat(Metrics.of(learn(examples), examples).accuracy()).isEqualTo(1);
    }

    @Test
    void manyWeakEffectsSurviveWhenRowsAreFew() {
        BiFunction<String, Random, Object> concept = (row, random) -> Made.draw(
                IntStream.range(0, 12)
                                .map(i -> row.charAt(i) == "abcd".charAt(i % 4) ? 2 : 0)
                                .sum()
                        - 6,
                random);
        // So few rows do not always hold enough evidence, so one sample of five may fail.
        Examples fresh = Made.letters(2000, 40, "abcd", 0, concept);
        assertThat(IntStream.rangeClosed(1, 5)
                        .mapToObj(seed -> Metrics.of(learn(Made.letters(200, 40, "abcd", seed, concept)), fresh)
                                .accuracy()))
                .filteredOn(accuracy -> accuracy > 0.68)
                .hasSizeGreaterThanOrEqualTo(4);
    }

    @Test
    void weightsSayWhatMattersButAreNoEvidence() {
        Examples noise = Made.noise(400, 8, 1);
        double[] weights = IntStream.range(0, 400)
                .mapToDouble(row -> "true".equals(noise.target().value(row)) ? 3000 : 1000)
                .toArray();
        Model model = learn(new Examples(noise.inputs(), noise.target(), weights, noise.groups(), Map.of()));
        assertThat(model.effects()).isEmpty();
        assertThat(model.target().baseline().get(model.target().classes().indexOf("true")))
                .isCloseTo(0.75, within(0.04));
    }

    @Test
    void copiesWithinAGroupAreNoEvidenceAndDoNotFlatterTheEstimate() {
        Examples copies = Made.noise(100, 10, 1)
                .select(IntStream.range(0, 1000).map(row -> row / 10).toArray());
        Model model = Lamina.learn(copies, new LearnOptions().effort(LearnOptions.Effort.QUICK));
        assertThat(model.provenance().estimate().score()).isLessThan(0.65);
        assertThat(model.effects()).isEmpty();
    }

    @Test
    void oneColumnAndItsOppositeAreNoGroup() {
        Model model = learn(Made.letters(
                400,
                4,
                "ab?",
                3,
                (row, random) -> Made.draw(row.charAt(0) == '?' ? 0 : row.charAt(0) == 'a' ? 3 : -3, random)));
        assertThat(model.effects())
                .isNotEmpty()
                .allMatch(effect -> effect.origin().level() != Level.GROUP);
    }

    @Test
    void aSlantedBoundaryIsOneThresholdOnASum() {
        Model model = learn(Made.numbers(500, 6, 1, (x, random) -> x[0] + 2 * x[1] > 1 && x[4] > -0.5));
        assertThat(Wording.of(model.effects().get(0).feature()))
                .contains("0.5 * c0 + c1")
                .contains("c4");
        assertThat(model.effects().get(0).origin().rule().name())
                .isEqualTo("Draw one slanted boundary in place of a box's thresholds");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "insert(new Cuts(\"c1\", [-1, 0, 1]));",
                "insert(new Unit(\"c0\", \"euro\")); insert(new Unit(\"c1\", \"month\"));",
                "insert(new Apart(\"c0\", \"c1\"));"
            })
    void hardKnowledgeKeepsAColumnOutOfASum(String facts, @TempDir Path folder) throws IOException {
        Path rules = Files.writeString(folder.resolve("known.drl"), "rule \"Known\" when then " + facts + " end");
        Model model = learn(
                Made.numbers(500, 6, 1, (x, random) -> x[0] + 2 * x[1] > 1 && x[4] > -0.5),
                new LearnOptions().rules(rules).method(LearnOptions.Method.PLS0).setting("max-rounds", 1));
        assertThat(model.effects())
                .isNotEmpty()
                .flatMap(effect -> effect.feature().members())
                .flatMap(Member::axes)
                .noneMatch(axis -> axis.columns().containsAll(List.of("c0", "c1")));
    }

    @Test
    void aFewRowsOfColumnsThatEchoEachOtherGiveSlopesNotSteps() {
        LongFunction<Examples> made = seed -> {
            Random random = new Random(seed);
            return Made.of(
                    IntStream.range(0, 16).mapToObj(i -> "c" + i).toList(),
                    DoubleStream.generate(() -> Math.exp(random.nextGaussian() / 2))
                            .limit(90)
                            .mapToObj(size -> IntStream.range(0, 16)
                                    .mapToObj(i -> String.valueOf(size
                                            * (i + 1)
                                            * (1 + random.nextGaussian() * (i == 0 || i == 15 ? 0.02 : 0.3))))
                                    .toList())
                            .toList());
        };
        Model model =
                Lamina.learn(made.apply(1), new LearnOptions().estimate(false).setting("corrections", 0));
        assertThat(Metrics.of(model, made.apply(2)).r2()).isGreaterThan(0.85);
    }

    @Test
    void theEstimateIsNearTheScoreOnNewRows() {
        BiFunction<String, Random, Object> concept = (row, random) -> row.startsWith("a") != random.nextInt(5) < 1;
        Model model = Lamina.learn(Made.letters(600, 6, "ab", 1, concept), new LearnOptions());
        assertThat(model.provenance().estimate().score()).isCloseTo(0.8, within(0.04));
        assertThat(model.provenance().estimate().error()).isCloseTo(Math.sqrt(0.8 * 0.2 / 600), within(0.002));
    }
}
