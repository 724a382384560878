package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.Rows;
import lamina.cli.Run;
import lamina.explain.Summary;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.model.wording.Wording;
import lamina.signal.Signals;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signals from the rows to the report. */
class SignalsTest {
    private static final Examples WAVES = Signals.waves(80, 3, 45, 1);
    private static final Examples MORE_WAVES = Signals.waves(80, 3, 300, 2);

    private static LearnOptions laidOut() {
        return Rows.options().layout("sequence");
    }

    private static Model learn(Examples rows, LearnOptions options) {
        return new Learner(options).learn(rows);
    }

    @Test
    void aNotchAnywhereIsOneFeatureAndIsFoundUnasked() {
        Model model = Rows.learn(Signals.notches(70, 80, 1));
        assertThat(model.effects()).hasSize(1);
        assertThat(Rows.score(model, Signals.notches(70, 300, 2))).isGreaterThan(0.97);
        assertThat(Summary.of(model).replaceAll("\\s+", " "))
                .contains("Read as places of a signal, since neighbours move together: t1..t70");
    }

    @Test
    void aBlankFarFromANotchDoesNotHideIt() {
        BiFunction<Random, Integer, Signals.Drawn> notched = (random, at) -> {
            double phase = random.nextDouble(6);
            int notch = random.nextInt(8, 34);
            return new Signals.Drawn(
                    IntStream.range(0, 40)
                            .mapToDouble(t -> Math.sin(phase + t / 7.0)
                                    + 0.03 * random.nextGaussian()
                                    - (at % 2 == 1 && (t == notch || t == notch + 1) ? 0.5 : 0))
                            .toArray(),
                    at % 2 == 0 ? "whole" : "cracked");
        };
        Examples holed = Signals.of(40, 100, 2, notched.andThen(drawn -> {
            drawn.values()[1] = Double.NaN;
            return drawn;
        }));
        assertThat(Rows.score(Rows.learn(Signals.of(40, 120, 1, notched)), holed))
                .isGreaterThan(0.95);
    }

    @Test
    void manyShapesTellWavesApartAndSurviveTheFileAndAnUpdate(@TempDir Path folder) {
        Model model = learn(WAVES, laidOut().threads(1));
        assertThat(Rows.score(model, MORE_WAVES)).isGreaterThan(0.9);
        assertThat(Summary.of(model)).doesNotContain("Read as places");
        assertThat(learn(WAVES, laidOut().threads(3))).isEqualTo(model);
        ModelFile.save(model, folder.resolve("model.json"));
        assertThat(ModelFile.load(folder.resolve("model.json")).effects()).isEqualTo(model.effects());

        Model updated = Rows.update(model, Signals.waves(80, 3, 45, 3), laidOut());
        assertThat(updated.effects())
                .extracting(Effect::utilities)
                .doesNotContain(model.effects().get(0).utilities());
        assertThat(Rows.score(updated, MORE_WAVES)).isGreaterThan(0.9);
    }

    @Test
    void rowsBeyondTheSampleAreFittedAndBlanksAreSkipped() {
        Examples ragged = Signals.of(40, 240, 1, (random, at) -> {
            Signals.Drawn wave = Signals.wave(40, 2 * (at % 2), random);
            IntStream.range(30 + random.nextInt(11), 40).forEach(place -> wave.values()[place] = Double.NaN);
            return wave;
        });
        Model model = Experts.learn(
                ragged, Experts.stating("Setting(\"signal-rows\", 30)", "Setting(\"few-shapes\", 1)"), laidOut());
        Examples fresh = Signals.of(40, 200, 2, (random, at) -> Signals.wave(40, 2 * (at % 2), random));
        assertThat(Rows.score(model, fresh)).isGreaterThan(0.95);
    }

    @Test
    void aDifferenceOfBandsSeesThroughABaseline() {
        Examples spectra = Signals.of(48, 120, 1, (random, at) -> {
            double baseline = 10 * random.nextGaussian();
            double amount = random.nextDouble();
            return new Signals.Drawn(
                    IntStream.range(0, 48)
                            .mapToDouble(t -> baseline
                                    + (t / 4 == 8 ? amount : t / 4 == 1 ? -amount : 0)
                                    + 0.03 * random.nextGaussian())
                            .toArray(),
                    amount);
        });
        assertThat(Wording.of(learn(spectra, laidOut()).effects().get(0).feature()))
                .contains("(mean of t33..t36) - (mean of t5..t8)");
    }

    @Test
    void aStrokeAnywhereOnAGridIsFound() {
        Model model = learn(Signals.strokes(60, 1), Rows.options().layout("grid:6x6"));
        assertThat(Rows.score(model, Signals.strokes(200, 2))).isGreaterThan(0.95);
    }

    @Test
    void correlatedColumnsOfAnOrdinaryTableAreSearchedAsWithoutSignals() {
        Examples rows = Signals.of(16, 150, 1, (random, at) -> {
            double[] x = Signals.chain(16, 0.8, random);
            return new Signals.Drawn(x, x[2] + 2 * x[11] + 0.3 * random.nextGaussian());
        });
        assertThat(Rows.learn(rows).effects())
                .extracting(Effect::feature)
                .isNotEmpty()
                .isEqualTo(Experts.learn(rows, Experts.stating("Setting(\"signals\", \"none\")")).effects().stream()
                        .map(Effect::feature)
                        .toList());
    }

    @Test
    void rowsOfOneGroupDoNotVouchForEachOther() {
        Examples twins = Signals.of(24, 90, 1, (random, at) -> {
            double[] x = Signals.chain(24, 0.5, new Random(new Random(at / 3).nextLong()));
            IntStream.range(0, 24).forEach(t -> x[t] += 0.05 * random.nextGaussian());
            return new Signals.Drawn(x, at / 3 % 2 == 0);
        });
        String many = "Take many shapes together, if no rule refuses one";
        assertThat(Trial.of(twins).on("sequence").firings(many)).isOne();
        assertThat(Trial.of(twins.withGroups(
                                IntStream.range(0, 90).map(row -> row / 3).toArray()))
                        .on("sequence")
                        .firings(many))
                .isZero();
    }

    @Test
    void hardKnowledgeHoldsForShapes() {
        Model model = Experts.learn(
                WAVES,
                Experts.stating("Forbid(\"t9\")", "Rising(\"t70\", \"wave 1\")")
                        + "\nrule \"Near\" when $c : Candidate(span > 40) then insert(new Veto($c, \"too wide\")); end",
                laidOut());
        assertThat(model.effects())
                .isNotEmpty()
                .allSatisfy(effect -> assertThat(effect.feature().columns())
                        .doesNotContain("t9")
                        .hasSizeLessThanOrEqualTo(40))
                .noneMatch(effect -> effect.feature().columns().containsAll(List.of("t69", "t70")));
        assertThat(Rows.score(model, MORE_WAVES)).isGreaterThan(0.8);
    }

    @Test
    void maxFeaturesCountsEachShape() {
        Model model = Experts.learn(WAVES, Experts.stating("Setting(\"max-features\", 4)"), laidOut());
        assertThat(model.effects()).hasSizeBetween(1, 4);
        assertThat(Rows.score(model, MORE_WAVES)).isGreaterThan(0.8);
    }

    @Test
    void theExampleIsExplainedAndDrawn(@TempDir Path folder) throws IOException {
        Path model = folder.resolve("rails.json");
        Path data = Path.of("domains/rails/data.csv");
        Run.lamina("learn", data, "--out", model).ok();
        assertThat(Run.lamina("why", model, "--row", 1, data).ok())
                .containsPattern("(highest at|lowest at|around) mm\\d+")
                .doesNotContain("from mm1 =");
        assertThat(Run.lamina("why", model, "--row", 1, data, "--json").ok()).contains("\"around\"");
        assertThat(Run.lamina("why-not", model, data, "mm40").ok()).contains("places of a signal");
        Run.lamina("report", model, data, "--out", folder.resolve("rails.html")).ok();
        assertThat(Files.readString(folder.resolve("rails.html")))
                .contains(
                        "class='trace found' d='M", ">cracked: ", ">dented: ", ">sound: ", "The weights of its shape");
    }
}
