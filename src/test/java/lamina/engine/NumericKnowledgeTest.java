package lamina.engine;

import static lamina.engine.Experts.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Updater;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Term;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hard knowledge holds for sums, laws and curves, far beyond the training rows, in tables where breaking it would pay. */
class NumericKnowledgeTest {
    private static final String[] POSITIVE = {"Positive(\"c0\")", "Positive(\"c1\")", "Positive(\"c2\")"};

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private List<Map<String, Object>> rows(int count, DoubleSupplier cell) {
        return Experts.rows(count, 4, cell::getAsDouble);
    }

    private Examples examples(double most, int classes, ToDoubleFunction<Map<String, Object>> truth) {
        return Experts.examples(rows(300, () -> 1 + (most - 1) * random.nextDouble()), row -> {
            double value = truth.applyAsDouble(row) * Math.exp(0.05 * random.nextGaussian());
            return classes == 0 ? (Object) value : value > 18 ? "up" : classes == 2 || value < 15 ? "down" : "level";
        });
    }

    private static String stating(String[] some, String... more) {
        return Experts.stating(
                Stream.concat(Arrays.stream(some), Arrays.stream(more)).toArray(String[]::new));
    }

    private static double law(Map<String, Object> row) {
        return number(row, "c0") * number(row, "c1") / Math.pow(number(row, "c2"), 2);
    }

    private static double sum(Map<String, Object> row) {
        return 8
                + 2 * Math.max(0, 2 * number(row, "c0") + 3 * number(row, "c1") - number(row, "c2") - 10)
                + Math.abs(3 * number(row, "c3") - 7);
    }

    private static double[] outputs(Model model, List<Map<String, Object>> rows) {
        return Lamina.predict(model, Experts.table(rows)).stream()
                .mapToDouble(said -> model.target().numeric()
                        ? said.value()
                        : said.probabilities()[model.target().classes().indexOf("up")])
                .toArray();
    }

    /** From a fiftieth of the least training value to ten times the greatest. */
    private void moves(Model model, String column, int sign) {
        List<Map<String, Object>> rows = rows(2000, () -> Math.exp(8 * random.nextDouble() - 4));
        List<Map<String, Object>> grown = rows.stream()
                .map(row -> {
                    Map<String, Object> changed = new HashMap<>(row);
                    changed.put(column, number(row, column) * (1 + random.nextDouble()));
                    return changed;
                })
                .toList();
        double[] before = outputs(model, rows);
        double[] after = outputs(model, grown);
        assertThat(IntStream.range(0, before.length))
                .as(column)
                .allMatch(row -> sign * (after[row] - before[row]) >= -1e-9 * (1 + Math.abs(before[row])));
    }

    private static List<Term> axes(Model model) {
        return model.effects().stream()
                .flatMap(effect -> effect.feature().members().stream())
                .flatMap(member -> member.axes().stream())
                .toList();
    }

    private static List<Set<String>> sums(Model model) {
        return axes(model).stream()
                .filter(axis -> axis instanceof Term.Apply apply && apply.op() == Op.ADD)
                .map(Term::columns)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 3})
    void directionsHoldForSumsAndCurvesAlsoAfterAnUpdate(int classes) throws IOException {
        String outcome = classes == 0 ? "\"y\")" : "\"up\")";
        Path rules = Files.writeString(
                folder.resolve("known.drl"),
                Experts.stating(
                        "Rising(\"c0\", " + outcome, "Falling(\"c2\", " + outcome, "Rising(\"c3\", " + outcome));
        LearnOptions options = new LearnOptions()
                .effort(LearnOptions.Effort.QUICK)
                .estimate(false)
                .threads(1)
                .rules(rules);
        Model model = Lamina.learn(examples(5, classes, NumericKnowledgeTest::sum), options);
        assertThat(sums(model)).anyMatch(columns -> columns.contains("c0"));
        assertThat(model.effects()).anyMatch(effect -> effect.feature().curve() != null);
        Model updated = new Updater(model, options)
                .update(Dataset.of(examples(
                        8, classes, row -> 32 - 3 * number(row, "c0") + number(row, "c2") - number(row, "c3"))));
        for (Model each : List.of(model, updated)) {
            moves(each, "c0", 1);
            moves(each, "c2", -1);
            moves(each, "c3", 1);
        }
    }

    @Test
    void aLawIsFoundUnderDirectionsIfItsColumnsArePositive() {
        Model model = Experts.learn(
                examples(5, 0, NumericKnowledgeTest::law),
                stating(POSITIVE, "Rising(\"c0\", \"y\")", "Falling(\"c2\", \"y\")"));
        assertThat(model.effects().get(0).feature().columns()).containsExactlyInAnyOrder("c0", "c1", "c2");
        assertThat(outputs(model, List.of(Map.of("c0", 10, "c1", 3, "c2", 2, "c3", 1)))[0])
                .isCloseTo(7.5, within(0.4));
        moves(model, "c0", 1);
        moves(model, "c2", -1);
    }

    @Test
    void aLawNeverGoesAgainstADirection() {
        Model model = Experts.learn(
                examples(5, 0, NumericKnowledgeTest::law),
                stating(POSITIVE, "Rising(\"c0\", \"y\")", "Rising(\"c2\", \"y\")"));
        assertThat(model.columns()).contains("c0", "c1");
        moves(model, "c0", 1);
        moves(model, "c2", 1);
    }

    @Test
    void aDirectionOnADerivedColumnHoldsInEveryFeatureThatReadsItsColumns() {
        Model model = Experts.learn(
                examples(5, 0, row -> 1 + Math.abs(Math.log(number(row, "c0") / number(row, "c1")) + 0.3)),
                stating(POSITIVE, "Derived(\"ratio\", \"c0 / c1\")", "Rising(\"ratio\", \"y\")"));
        List<Effect> through = model.effects().stream()
                .filter(effect -> effect.feature().columns().containsAll(List.of("c0", "c1")))
                .toList();
        assertThat(through).isNotEmpty();
        moves(model.with(model.base(), through), "c0", 1);
        moves(model.with(model.base(), through), "c1", -1);
    }

    @Test
    void aSumTakesTheUnitThatItsColumnsShare() {
        Model model = Experts.learn(
                examples(
                        5,
                        0,
                        row -> 9 * number(row, "c0") + 12 * Math.max(0, number(row, "c1") + number(row, "c2") - 6)),
                Experts.stating(
                        "Unit(\"c0\", \"kg\")", "Unit(\"c1\", \"m\")", "Unit(\"c2\", \"m\")", "Unit(\"c3\", \"s\")"));
        assertThat(sums(model)).containsOnly(Set.of("c1", "c2"));
    }

    @Test
    void aVetoACutAndAnApartHoldForSums() {
        Model model = Experts.learn(
                examples(5, 0, NumericKnowledgeTest::sum),
                Experts.stating("Cuts(\"c3\", [3])", "Apart(\"c0\", \"c2\")")
                        + "rule \"V\" when $c : Candidate(columns contains \"c1\", columns contains \"c2\") then insert(new Veto($c, \"no\")); end");
        assertThat(model.effects().stream().map(Effect::feature).map(Feature::columns))
                .noneMatch(columns ->
                        columns.containsAll(List.of("c0", "c2")) || columns.containsAll(List.of("c1", "c2")));
        assertThat(outputs(model, List.of(Map.of("c0", 2, "c1", 2, "c2", 2, "c3", 3.1))))
                .isEqualTo(outputs(model, List.of(Map.of("c0", 2, "c1", 2, "c2", 2, "c3", 50))));
    }

    @Test
    void aSpecialCodeHasItsOwnUtilityOutsideADirection() {
        Map<Double, Double> codes = Map.of(-9.0, 0.0, 999.0, 40.0);
        Model model = Experts.learn(
                Experts.examples(
                        rows(
                                400,
                                () -> random.nextInt(8) > 0
                                        ? 1 + 20 * random.nextDouble()
                                        : random.nextBoolean() ? -9 : 999),
                        row -> codes.getOrDefault(number(row, "c0"), 30 - number(row, "c0")) + random.nextGaussian()),
                Experts.stating("Special(\"c0\", [-9, 999])", "Positive(\"c0\")", "Falling(\"c0\", \"y\")"));
        assertThat(outputs(
                        model,
                        Stream.of(-9, 999, 5, 15)
                                .map(c0 -> Map.<String, Object>of("c0", c0, "c1", 1, "c2", 1, "c3", 1))
                                .toList()))
                .containsExactly(new double[] {0, 40, 25, 15}, within(1.5));
        assertThat(Experts.findings(model)).doesNotContain("not above 0");
        moves(model, "c0", -1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Positive("kind")        | is text, and Positive needs a column of numbers
            Special("kind", [1])    | is text, and Special needs a column of numbers
            Special("size", [])     | Special takes a list of 1 to 100 numbers
            Special("size", ["x"])  | Special takes a list of 1 to 100 numbers
            Positive("sise")        | there is no input column
            """)
    void aWrongFactIsRefused(String fact, String message) {
        Examples examples = Experts.examples(
                List.of(Map.of("kind", "a", "size", 1), Map.of("kind", "b", "size", 2)), row -> row.get("size"));
        assertThatThrownBy(() -> Experts.learn(examples, Experts.stating(fact)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
