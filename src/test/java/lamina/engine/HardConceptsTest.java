package lamina.engine;

import static lamina.engine.Concept.ones;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Made;
import lamina.engine.Concept.Outcome;
import lamina.model.Model;
import lamina.model.wording.Wording;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;

/** What MRP and HFC learn, and how it reads. */
class HardConceptsTest {
    private static Concept onLetters(int columns, Predicate<int[]> holds) {
        return new Concept(
                columns,
                random -> Character.toString('a' + random.nextInt(3)),
                x -> holds.test(x) ? "yes" : "no",
                200,
                0);
    }

    private static void reads(Concept concept, String definition) {
        Outcome outcome = concept.learn("mrp");
        assertThat(outcome.definitions()).containsExactly(definition);
        assertThat(outcome.accuracy()).isOne();
    }

    @Test
    void knownRelationsAreNamed() {
        reads(Concept.onBits(9, x -> ones(x, 0, 6) >= 4), "at least 4 of {c0, c1, c2, c3, c4, c5} are 1");
        reads(
                Concept.onBits(9, x -> ones(x, 0, 3) == ones(x, 3, 6)),
                "(number of {c0, c1, c2} that are 1) equals (number of {c3, c4, c5} that are 1)");
        reads(
                Concept.onBits(9, x -> ones(x, 0, 7) % 3 == 0),
                "((number of {c0, c1, c2, c3, c4, c5, c6} that are 1) modulo 3) is 0");
        for (int remainder = 0; remainder < 4; remainder++) {
            int wanted = remainder;
            Outcome outcome =
                    Concept.onBits(9, x -> (ones(x, 0, 7) + wanted) % 4 < 2).learn("mrp");
            assertThat(outcome.accuracy()).isOne();
            assertThat(outcome.definitions()).singleElement().asString().contains("that are 1");
        }
    }

    private static Concept onNumbers(int columns, int values, Predicate<int[]> holds) {
        return new Concept(columns, random -> random.nextInt(values), x -> holds.test(x) ? "yes" : "no", 300, 0);
    }

    @Test
    void dependenciesAreSolvedForAmongManyColumns() {
        for (Concept concept : List.of(
                Concept.parity(9, 100),
                Concept.onBits(80, x -> ones(x, 0, 7) % 3 != 1),
                Concept.onBits(40, x -> ones(x, 0, 5) == ones(x, 5, 10)),
                Concept.onBits(24, x -> ones(x, 0, 9) % 4 == 3),
                Concept.onBits(24, x -> ones(x, 0, 9) % 3 == 2).flipping(0.04),
                Concept.onBits(24, x -> (ones(x, 0, 3) + 2 * ones(x, 3, 6) + 3 * x[6]) % 5 == 1),
                onLetters(
                        20,
                        x -> Arrays.stream(x, 0, 7).filter(value -> value == 0).count() % 3 == 1))) {
            assertThat(concept.on(300).learn("mrp").accuracy()).isOne();
        }
    }

    @Test
    void equationsOfWholeNumbersAreNamed() {
        reads(onNumbers(10, 10, x -> (x[0] + 3 * x[1] + x[2]) % 10 == 7), "((c0 + 3 * c1 + c2) modulo 10) equals 7");
        reads(onNumbers(16, 10, x -> (x[0] + x[1] + 2 * x[2]) % 4 == 1), "((c0 + c1 + 2 * c2) modulo 4) equals 1");
        reads(onNumbers(16, 4, x -> x[0] + x[1] + x[2] == x[3] + x[4] + 1), "(c0 + c1 + c2) equals (c3 + c4 + 1)");
    }

    @Test
    void aFewBlanksDoNotHideAnEquation() {
        Random random = new Random(1);
        List<List<String>> rows = new ArrayList<>();
        for (int row = 0; row < 300; row++) {
            int[] x = random.ints(3, -20, 20).toArray();
            rows.add(List.of(
                    row % 100 == 7 ? "?" : String.valueOf(x[0]),
                    String.valueOf(x[1]),
                    String.valueOf(x[2]),
                    Math.floorMod(x[0] + x[1] + 2 * x[2], 5) == 2 ? "yes" : "no"));
        }
        Model model = Lamina.learn(
                Made.of(List.of("a", "b", "c", "y"), rows),
                new LearnOptions().method(LearnOptions.Method.MRP).estimate(false));
        assertThat(Wording.of(model.effects().get(0).feature())).isEqualTo("((a + b + 2 * c) modulo 5) equals 2");
    }

    @Test
    void anEquationKeepsToHardKnowledge() {
        Examples examples = onNumbers(6, 5, x -> ones(x, 0, 4) % 3 == 0).examples(1);
        Function<String[], Boolean> adds = facts ->
                Experts.learn(examples, Experts.stating(facts), new LearnOptions().method(LearnOptions.Method.MRP))
                        .effects()
                        .stream()
                        .anyMatch(effect -> Wording.of(effect.feature()).contains("c0 +"));
        assertThat(adds.apply(new String[] {"Unit(\"c0\", \"kg\")", "Unit(\"c5\", \"m\")"}))
                .isTrue();
        assertThat(adds.apply(new String[] {"Unit(\"c0\", \"kg\")", "Unit(\"c1\", \"m\")"}))
                .isFalse();
        assertThat(adds.apply(new String[] {"Apart(\"c0\", \"c1\")"})).isFalse();
        assertThat(adds.apply(new String[] {"Cuts(\"c0\", [1.5])"})).isFalse();
        assertThat(adds.apply(new String[] {"Rising(\"c0\", \"yes\")"})).isFalse();
    }

    @Test
    void aMultiplexerIsFoundAmongManyColumns() {
        assertThat(Concept.onBits(70, x -> x[60 + x[67] + 2 * x[68] + 4 * x[69] - 1] == 1)
                        .on(300)
                        .learn("hfc")
                        .accuracy())
                .isOne();
    }

    @Test
    void aRelationIsNotSaidToBeMadeFromItself() {
        Model model =
                Experts.learn(Concept.parity(3, 6).examples(1), "", new LearnOptions().method(LearnOptions.Method.MRP));
        assertThat(model.effects().get(0).origin().lineage())
                .filteredOn(firing -> firing.rule().name().startsWith("Name a relation"))
                .singleElement()
                .satisfies(
                        firing -> assertThat(firing.matched()).isNotEmpty().doesNotContainAnyElementsOf(firing.made()));
    }

    @Test
    void columnsMayHaveManyValues() {
        reads(
                onLetters(6, x -> Arrays.stream(x).filter(value -> value == 0).count() == 2),
                "exactly 2 of {c0, c1, c2, c3, c4, c5} are a");
        reads(onLetters(5, x -> x[0] == x[1] || x[4] == 2), "c0 equals c1 or c4 is c");
    }

    @Test
    void aParityIsFoundAmongManyColumnsDespiteWrongLabels() {
        assertThat(Concept.parity(7, 40).on(400).flipping(0.03).learn("mrp").accuracy())
                .isOne();
    }

    @Test
    void aCountAndAParityAreFoundTogetherDespiteWrongLabels() {
        Concept concept = Concept.onBits(12, x -> ones(x, 0, 5) % 2 == 1 && ones(x, 5, 10) >= 3);
        assertThat(concept.flipping(0.05).learn("auto").accuracy()).isOne();
    }

    @Test
    void noiseGivesNoFeatureInNineteenRunsOfTwenty() {
        assertThat(IntStream.range(0, 20)
                        .mapToObj(run -> Concept.noise(9)
                                .on(100 + run)
                                .learn(run % 2 == 0 ? "mrp" : "hfc", "logic-work", 200_000))
                        .filter(outcome -> !outcome.definitions().isEmpty()))
                .hasSizeLessThanOrEqualTo(1);
    }

    @Test
    void columnsThatMustStayApartDoNotStarveTheSearch() {
        Examples examples = Concept.onBits(9, x -> ones(x, 0, 4) % 2 == 1 && ones(x, 4, 8) % 2 == 1)
                .examples(1);
        Model model = Experts.learn(
                examples, Experts.stating("Apart(\"c0\", \"c4\")"), new LearnOptions().method(LearnOptions.Method.MRP));
        assertThat(model.effects())
                .noneMatch(effect -> effect.feature().columns().containsAll(List.of("c0", "c4")));
        assertThat(Experts.accuracy(model, examples)).isOne();
    }

    @Test
    void numbersOfDifferentUnitsAreNotAdded() {
        Examples examples = new Concept(
                        4, random -> random.nextInt(20), x -> x[0] + x[1] > x[2] + x[3] ? "yes" : "no", 200, 0)
                .examples(1);
        Function<String, List<String>> definitions = unit -> Experts.learn(
                        examples,
                        Experts.stating(
                                "Unit(\"c0\", \"" + unit + "\")",
                                "Unit(\"c1\", \"kg\")",
                                "Unit(\"c2\", \"kg\")",
                                "Unit(\"c3\", \"kg\")"),
                        new LearnOptions())
                .effects()
                .stream()
                .map(effect -> Wording.of(effect.feature()))
                .toList();
        assertThat(definitions.apply("kg")).singleElement().asString().contains("c0 + c1");
        assertThat(definitions.apply("m")).isNotEmpty().noneMatch(definition -> definition.contains("c0 +"));
    }
}
