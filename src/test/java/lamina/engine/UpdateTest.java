package lamina.engine;

import static lamina.cli.Run.lamina;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.Trainer;
import lamina.Updater;
import lamina.model.Effect;
import lamina.model.Metrics;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.table.Examples;
import lamina.table.Table;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of update.drl. */
class UpdateTest {
    private final Batches batches = new Batches();

    @TempDir
    Path folder;

    private static Model learn(Examples examples) {
        return Lamina.learn(examples, Batches.options(LearnOptions.Method.PLS0).setting("max-weak-arity", 0));
    }

    private static Model refit(Model model, Examples examples) {
        return new Updater(model, new LearnOptions()).refitOnly(Batches.dataset(examples));
    }

    private static double step(Model model) {
        return Batches.output(model, 9, 0, 0) - Batches.output(model, 0, 0, 0);
    }

    private Examples steps(int rows, double first, double second) {
        return batches.rows(rows, 3, row -> (row[0] > 4 ? first : 0) + (row[1] > 6 ? second : 0) + batches.noise());
    }

    @Property(tries = 4, seed = "1")
    void revisingInBatchesIsAsGoodAsFittingAtOnce(@ForAll long seed) {
        Batches drawn = new Batches();
        LongStream.range(0, seed & 63).forEach(skip -> drawn.noise());
        Examples all =
                drawn.rows(1500, 3, row -> drawn.drawn((row[0] > 4 ? 2 : 0) + (row[0] + row[1] > 9 ? 1.5 : 0) - 2));
        Model model = learn(all.select(IntStream.range(0, 500).toArray()));
        double first = Metrics.of(model, all).logLoss();
        Model atOnce = Trainer.plain(LearnOptions::new).revise(model, all, 1);
        assertThat(Metrics.of(atOnce, all).logLoss()).isLessThan(first);
        for (int from = 500; from < 1500; from += 250) {
            model = refit(model, all.select(IntStream.range(from, from + 250).toArray()));
        }
        assertThat(model.provenance().rows()).isEqualTo(1500);
        assertThat(Metrics.of(model, all).logLoss())
                .isLessThan(first)
                .isLessThan(Metrics.of(atOnce, all).logLoss() + 0.003);
    }

    @Test
    void revisesAUtilityAsFarAsItsErrorAllows() {
        Model model = learn(steps(600, 2, 0));
        Model after = refit(model, steps(600, 4, 0));
        assertThat(step(after)).isCloseTo(3, within(0.45));
        assertThat(after.effects().get(0).feature())
                .isEqualTo(model.effects().get(0).feature());
        assertThat(step(Batches.update(model, steps(1, 4, 0)))).isCloseTo(step(model), within(0.05));
    }

    @Test
    void aBatchOfOneClassKeepsTheModelsClassesAndWhatItKnew() {
        Model model = learn(batches.rows(800, 3, row -> batches.drawn(row[0] > 4 ? 2 : -2)));
        Model after = Batches.update(
                model, batches.rows(30, 3, row -> model.target().classes().get(1)));
        assertThat(after.target().classes()).isEqualTo(model.target().classes());
        assertThat(step(after)).isCloseTo(step(model), within(0.7));
        assertThat(after.base().values().get(0) + step(after) / 2)
                .isNotEqualTo(model.base().values().get(0) + step(model) / 2);
    }

    @Test
    void addsAFeatureUnlessOnlyNumbersMayChange() {
        Model model = learn(steps(200, 3, 0));
        assertThat(Batches.update(model, steps(400, 3, 0)).columns()).containsExactly("c0");
        assertThat(Batches.update(model, steps(400, 3, 2)).columns()).containsExactlyInAnyOrder("c0", "c1");
        assertThat(refit(model, steps(400, 3, 2)).columns()).containsExactly("c0");
    }

    @Test
    void retiresAFeatureOnlyWhenItsAssuranceIsGone() {
        Model model = learn(steps(200, 3, 0));
        assertThat(Batches.update(model, steps(20, 0, 0)).effects()).anyMatch(effect -> effect.feature()
                .equals(model.effects().get(0).feature()));
        assertThat(Batches.update(model, steps(600, 0, 0)).effects()).isEmpty();
        assertThat(refit(model, steps(600, 0, 0)).effects()).hasSize(1);
    }

    @Test
    void aFeatureIsTentativeUntilItHasEnoughAssurance() {
        Supplier<LearnOptions> strict =
                () -> Batches.options(LearnOptions.Method.PLS1).setting("assurance-to-confirm", 150);
        Model model = Lamina.learn(steps(100, 3, 0), strict.get());
        assertThat(model.effects().get(0).tentative()).isTrue();
        Model few = new Updater(model, strict.get()).update(Batches.dataset(steps(10, 3, 0)));
        assertThat(few.effects().get(0).tentative()).isTrue();
        assertThat(new Updater(few, strict.get())
                        .update(Batches.dataset(steps(300, 3, 0)))
                        .effects()
                        .get(0)
                        .tentative())
                .isFalse();
        assertThat(Lamina.learn(steps(600, 3, 0), strict.get()).effects().get(0).tentative())
                .isFalse();
    }

    @Test
    void correctsForTheBiasOfAGuidedSearchOnlyWhenToldOfIt() {
        Model model = learn(steps(300, 4, 0));
        Examples flattened = batches.rows(900, 3, row -> 10 + (row[0] > 4 ? 1 : 0) + batches.noise());
        Model corrected = new Updater(model, new LearnOptions().setting("gathered-by", "search"))
                .refitOnly(Batches.dataset(flattened));
        assertThat(step(corrected)).isCloseTo(step(model), within(0.05));
        assertThat(Batches.output(corrected, 0, 0, 0)).isCloseTo(Batches.output(model, 0, 0, 0), within(0.05));
        assertThat(step(refit(model, flattened))).isLessThan(step(model) - 0.15);
    }

    /** A 4x4 grid on which every place counts, and each column's contents add a number of this size. */
    private Examples grid(int rows, double size) {
        double[] table = new Random(2).doubles(16, -1, 1).map(x -> size * x).toArray();
        return batches.rows(
                rows,
                16,
                2,
                row -> Arrays.stream(row).sum()
                        + 2 * batches.noise()
                        + IntStream.range(0, 4)
                                .mapToDouble(x -> table[8 * row[x] + 4 * row[x + 4] + 2 * row[x + 8] + row[x + 12]])
                                .sum());
    }

    private static List<Effect> onTrial(Model model) {
        return model.effects().stream()
                .filter(effect ->
                        Experts.lineage(effect).contains("A whole table that no rule refuses may apply for a trial"))
                .toList();
    }

    @Test
    void takesWholeTablesOnTrialOnlyIfTheyPredictHeldOutRows() {
        Model model = Lamina.learn(
                grid(300, 0), Batches.options(LearnOptions.Method.PLS0).layout("grid:4x4"));
        Supplier<LearnOptions> noBids = () -> new LearnOptions().setting("feature-cost", 1000);
        assertThat(onTrial(new Updater(model, noBids.get()).update(Batches.dataset(grid(400, 0)))))
                .isEmpty();

        Model trying = new Updater(model, noBids.get()).update(Batches.dataset(grid(400, 2.5)));
        assertThat(onTrial(trying)).isNotEmpty().allMatch(Effect::tentative);
        Model confirmed = new Updater(trying, noBids.get()).update(Batches.dataset(grid(400, 2.5)));
        assertThat(onTrial(confirmed))
                .hasSizeLessThanOrEqualTo(onTrial(trying).size())
                .anyMatch(effect -> !effect.tentative()
                        && effect.feature().members().get(0).columns().equals(Set.of("c0", "c4", "c8", "c12")));
    }

    @Test
    void aVetoedTableGetsNoTrial() throws IOException {
        Path rules = Files.writeString(
                folder.resolve("mine.drl"),
                "rule \"Narrow\" when $c : Candidate(arity > 2) then insert(new Veto($c, \"too wide\")); end");
        Model model = Lamina.learn(
                grid(300, 0),
                Batches.options(LearnOptions.Method.PLS0).layout("grid:4x4").rules(rules));
        Model after = new Updater(model, new LearnOptions().rules(rules).setting("feature-cost", 1000))
                .update(Batches.dataset(grid(400, 2.5)));
        assertThat(onTrial(after)).isEmpty();
    }

    @Test
    void aRecalledClassGuidesTheSearchButASinglePatternDoesNot() {
        String rule = "Let a recalled class or group guide the search";
        Function<int[], Object> sum = row ->
                batches.noise() + Arrays.stream(row).filter(cell -> cell > 4).count();
        Model counted = Lamina.learn(
                batches.rows(300, 8, sum),
                Batches.options(LearnOptions.Method.PLS0)
                        .setting("max-weak-arity", 0)
                        .setting("sums", 0));
        assertThat(firings(rule, counted, batches.rows(100, 8, sum))).isPositive();
        assertThat(firings(rule, learn(steps(200, 3, 0)), steps(100, 3, 0))).isZero();
    }

    private static long firings(String rule, Model model, Examples more) {
        try (Search search = new Learner(new LearnOptions().like(model)).search(Batches.dataset(more))) {
            Update.of(model, search, more, false);
            return search.session().trace().count(rule);
        }
    }

    @Test
    void anEditedRulebaseMustBeGivenAgain() throws IOException {
        Path edited = folder.resolve("rules");
        lamina("rules", "--copy", edited).ok();
        Files.delete(edited.resolve("closure.drl"));
        Model model = Lamina.learn(
                steps(50, 3, 0), Batches.options(LearnOptions.Method.PLS1).rulebase(edited));
        assertThat(new Updater(model, new LearnOptions().rulebase(edited))
                        .update(Batches.dataset(steps(50, 3, 0)))
                        .provenance()
                        .rows())
                .isEqualTo(100);
        assertThatThrownBy(() -> new Updater(model, new LearnOptions())).hasMessageContaining("--rulebase");
    }

    private Path csv(String name, int rows, double slope, String high) throws IOException {
        Table table = batches.rows(rows, 3, row -> 0).inputs();
        return Files.writeString(
                folder.resolve(name),
                IntStream.range(0, rows)
                        .mapToObj(row -> {
                            double[] cells = table.columns().stream()
                                    .mapToDouble(column -> (Double) column.value(row))
                                    .toArray();
                            String label = batches.drawn(slope * (cells[0] - 4.5) + cells[1] - 4.5)
                                            .equals("yes")
                                    ? high
                                    : "low";
                            return cells[0] + "," + cells[1] + "," + cells[2] + "," + label.length() + "," + label
                                    + "\n";
                        })
                        .collect(Collectors.joining("", "c0,c1,c2,leak,y\n", "")));
    }

    @Test
    void theCommandKeepsHardKnowledgeAndIgnoredColumnsInForce() throws IOException {
        Path rules = Files.writeString(
                folder.resolve("mine.drl"), Experts.stating("Rising(\"c0\", \"high\")", "Forbid(\"c1\")"));
        Path model = folder.resolve("model.json");
        Path first = csv("first.csv", 300, 1, "high");
        Path more = csv("more.csv", 1200, -1, "high");
        lamina(
                        "learn",
                        first,
                        "--rules",
                        rules,
                        "--ignore",
                        "leak",
                        "--method",
                        "pls0",
                        "--effort",
                        "quick",
                        "--out",
                        model)
                .ok();

        assertThat(lamina("update", model, more, "--out", model).refusal())
                .contains("mine.drl", "Give that file again");
        assertThat(lamina("update", model, first, "--rules", rules, "--out", model)
                        .refusal())
                .contains("count them twice");
        assertThat(lamina("update", model, csv("other.csv", 50, 1, "huge"), "--rules", rules, "--out", model)
                        .refusal())
                .contains("\"huge\"");
        for (String option : List.of("--refit-only", "--guided")) {
            Path out = folder.resolve("after.json");
            assertThat(lamina("update", model, more, "--rules", rules, option, "--out", out)
                            .ok())
                    .contains("these 1,200 rows", "1,500 rows");
            Model after = ModelFile.load(out);
            assertThat(after.columns()).doesNotContain("c1", "leak");
            int sign = after.target().classes().get(1).equals("high") ? 1 : -1;
            for (int c0 = 1; c0 < 10; c0++) {
                assertThat(sign * (Batches.output(after, c0, 0, 0) - Batches.output(after, c0 - 1, 0, 0)))
                        .isGreaterThan(-1e-9);
            }
        }
    }
}
