package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.Made;
import lamina.Updater;
import lamina.model.Effect;
import lamina.model.Metrics;
import lamina.model.Model;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of corrections.drl, and what a model gains by them. */
class CorrectionRulesTest {
    private static final String TRY = "Try corrections on what the features leave";
    private static final String GROW = "Grow a series that clearly gains on held-out rows";
    private static final String PROPOSE = "Propose a series that clearly gains on held-out rows";
    private static final String TAKE = "Take the corrections that no rule refuses";

    private static final String RECORD = "A correction that no rule refuses is part of the model";

    /** With one round and no sums, the features are tables of single columns, and the bumps are left. */
    private static final Trial BUMPY =
            Trial.of(bumpy(800, 1)).by("auto").with("max-rounds", 1).with("sums", 0);

    private static final Trial PLAIN = Trial.of(
                    Made.letters(600, 6, "abc", 1, (row, random) -> Made.draw(row.charAt(0) == 'a' ? 2 : -2, random)))
            .by("auto");

    private static Examples bumpy(int rows, long seed) {
        return Made.numbers(
                rows,
                5,
                seed,
                (x, random) -> x[0]
                        + x[1]
                        + x[2]
                        + Math.sin(2 * x[0] * x[1])
                        + Math.signum(x[1] * x[2])
                        + Math.max(x[2], x[3]) * x[0] / 2
                        + random.nextGaussian() / 4);
    }

    private static Model learn(LearnOptions options) {
        return Lamina.learn(
                bumpy(800, 1), options.estimate(false).setting("max-rounds", 1).setting("sums", 0));
    }

    private static List<Effect> corrections(Model model) {
        return model.effects().stream().filter(Effect::correction).toList();
    }

    private static String whyNot(Model model, String... columns) {
        try (Search search = new Learner(new LearnOptions()).search(Batches.dataset(bumpy(800, 1)))) {
            return String.join(" ", WhyNot.answer(search, model, bumpy(800, 1), List.of(columns)));
        }
    }

    @Test
    void theDefaultsAndTheClosingFireOnce() {
        assertThat(PLAIN.firings("Defaults for corrections")).isEqualTo(1);
        assertThat(PLAIN.firings("Close the last round")).isEqualTo(1);
    }

    @Test
    void theyAreTriedOnlyUnderAutoAndAfterSomeFeature() {
        assertThat(PLAIN.firings(TRY)).isEqualTo(1);
        assertThat(PLAIN.by("pls0").firings(TRY)).isZero();
        assertThat(PLAIN.with("corrections", 0).firings(TRY)).isZero();
        assertThat(Trial.of(Made.noise(200, 6, 1)).by("auto").firings(TRY)).isZero();
    }

    @Test
    void theyAreTakenOnlyWhenHeldOutRowsGainEnough() {
        assertThat(BUMPY.firings(PROPOSE)).isGreaterThan(5);
        assertThat(BUMPY.firings(TAKE)).isEqualTo(1);
        assertThat(BUMPY.with("least-correction", 2.0).firings(PROPOSE)).isZero();
        assertThat(PLAIN.firings(PROPOSE)).isZero();
        assertThat(BUMPY.firings(GROW)).isOne();
        assertThat(BUMPY.with("least-correction", 2.0).firings(GROW)).isZero();
        assertThat(PLAIN.firings(TAKE)).isZero();
        assertThat(BUMPY.firings(RECORD)).isEqualTo(BUMPY.firings(PROPOSE));
        assertThat(PLAIN.firings(RECORD)).isZero();
    }

    @Test
    void theyPredictNewRowsBetterAndKeepToTheArity() {
        Model corrected = learn(new LearnOptions().setting("max-arity", 3));
        Model plain = learn(new LearnOptions().setting("max-arity", 3).setting("corrections", 0));
        assertThat(Metrics.of(corrected, bumpy(2000, 2)).r2())
                .isGreaterThan(Metrics.of(plain, bumpy(2000, 2)).r2() + 0.05);
        assertThat(corrections(corrected))
                .allMatch(effect -> effect.feature().columns().size() <= 3)
                .allMatch(effect -> effect.origin().lineage().stream()
                        .anyMatch(firing -> firing.rule().name().equals(PROPOSE)));
    }

    @Test
    void anUpdateAddsThemOnlyToAModelThatHasNone(@TempDir Path folder) throws IOException {
        Path rules = Files.writeString(folder.resolve("few.drl"), """
                rule "Few" when then insert(new Setting("corrections", 8)); insert(new Setting("max-rounds", 1)); end
                """);
        BiFunction<Model, Examples, Model> update =
                (model, rows) -> new Updater(model, new LearnOptions().rules(rules)).update(Batches.dataset(rows));
        Model plain = Lamina.learn(
                Made.numbers(100, 5, 3, (x, random) -> x[0] + random.nextGaussian()),
                new LearnOptions().rules(rules).estimate(false));
        assertThat(corrections(plain)).isEmpty();
        Model corrected = update.apply(plain, bumpy(800, 1));
        assertThat(corrections(corrected)).isNotEmpty();
        assertThat(corrections(update.apply(corrected, bumpy(1600, 2)))).hasSameSizeAs(corrections(corrected));
    }

    @Test
    void whyNotTellsWhatTheyExplainFromWhatAFeatureDoes() {
        Model model = learn(new LearnOptions().setting("max-arity", 3).setting("corrections", 80));
        assertThat(whyNot(model, "c0", "c1", "c2")).startsWith("Already explained by the corrections");
        assertThat(whyNot(model, "c0", "c4")).containsPattern("^Already explained by f\\d: c0\\.");
    }

    @Test
    void theyObeyHardKnowledgeAndVetoes(@TempDir Path folder) throws IOException {
        Path rules = Files.writeString(folder.resolve("known.drl"), """
                rule "Known" when then
                    insert(new Rising("c0", "class")); insert(new Apart("c3", "c4"));
                end
                rule "Few" when $c : Candidate(method == "boosting", columns contains "c4") then
                    insert(new Veto($c, "not that one"));
                end
                """);
        assertThat(corrections(learn(new LearnOptions().rules(rules))))
                .isNotEmpty()
                .allSatisfy(effect -> assertThat(effect.feature().columns()).doesNotContain("c0", "c4"));
    }
}
