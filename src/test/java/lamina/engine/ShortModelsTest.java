package lamina.engine;

import static lamina.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.Rows;
import lamina.explain.Lineage;
import lamina.explain.report.Report;
import lamina.model.AxisBins;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Utility;
import lamina.model.provenance.SizeScore;
import lamina.table.Examples;
import lamina.table.InputException;
import org.junit.jupiter.api.Test;

/** What simplifying does to whole models: their limits, their knowledge, and what is said of them. */
class ShortModelsTest {
    private static final String HEADER = "town,dose,visits,flag";

    /** Twelve towns of three levels, a dose that levels off, a count with a dip, and a slight flag. */
    private static Examples clinic(long seed) {
        return Rows.of(HEADER + ",y", 900, seed, (random, at) -> {
            int town = random.nextInt(12);
            double dose = Math.exp(random.nextGaussian());
            int visits = random.nextInt(7);
            int flag = random.nextInt(2);
            double y = 2 * (town % 3) + 4 * Math.min(dose, 1) + (visits == 3 ? -1 : 0.3 * visits) + 0.6 * flag;
            return row("t" + town, dose, visits, flag, y + random.nextGaussian());
        });
    }

    private static LearnOptions quick() {
        return Rows.options().effort(LearnOptions.Effort.QUICK);
    }

    @Test
    void whyShowsTheJoinAndTheReportPlotsTheScoreBySize() {
        Model model = Lamina.learn(clinic(1), quick().estimate(true));
        Effect town = model.effects().get(0);
        assertThat(town.feature().columns()).containsExactly("town");
        assertThat(town.feature().regions()).hasSizeBetween(3, 8);
        assertThat(new Lineage(model, town).text())
                .contains("\"Join regions that do not differ\"", "simpler form: 12 regions as");
        List<SizeScore> sizes = model.provenance().estimate().sizes();
        assertThat(sizes)
                .extracting(SizeScore::features)
                .startsWith(1, 2, 3)
                .endsWith(model.effects().size());
        assertThat(sizes.subList(0, 3)).extracting(SizeScore::score).isSorted();
        assertThat(sizes.get(sizes.size() - 1).score())
                .isEqualTo(model.provenance().estimate().score());
        assertThat(Report.of(model, null)).contains("The R2 against the number of features");
    }

    @Test
    void aStepThatGoesAgainstADirectionLeavesNoFeature() {
        Examples rows = Rows.of("age,x,kind,y", 600, 2, (random, at) -> {
            int age = 18 + random.nextInt(63);
            double x = 10 * random.nextDouble();
            double y = (age > 60 ? 1.5 : 0) - 0.036 * age + 0.12 * x + 0.5 * (at % 3);
            return row(age, x, "k" + at % 3, y + 0.3 * random.nextGaussian());
        });
        Model model = Experts.learn(rows, Experts.stating("Falling(\"age\", \"y\")"), Rows.options());
        assertThat(model.provenance().rules().refusals().toString()).contains("it adds nothing to any row");
        assertThat(model.columns()).containsExactlyInAnyOrder("age", "x", "kind");
        assertThat(model.effects()).allMatch(effect -> effect.utilities().stream()
                .anyMatch(utility -> utility.values().get(0) != 0));
    }

    @Test
    void maxFeaturesHoldsThroughAnUpdateAndWhyNotNamesIt() {
        Model model = Lamina.learn(clinic(1), quick().maxFeatures(2));
        assertThat(model.columns()).containsExactlyInAnyOrder("town", "dose");
        assertThat(new Learner(quick()).whyNot(model, Batches.dataset(clinic(1)), List.of("flag")))
                .singleElement()
                .asString()
                .contains("The search found flag", "max-features left no room");
        assertThat(Rows.update(model, clinic(2), quick()).effects()).hasSize(2);
        assertThatThrownBy(() -> quick().maxFeatures(0))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--max-features 0");
    }

    @Test
    void anExposureCountsAmongTheFeatures() {
        Examples claims = Rows.of("years,a,b,y", 800, 0, (random, at) -> {
            double years = 1 + random.nextInt(4);
            return row(
                    years,
                    at % 2,
                    at / 2 % 2,
                    Math.rint(years * (3 + 6 * (at % 2)) * (1 + at / 2 % 2 / 2.0) + random.nextInt(3)));
        });
        Model model =
                Lamina.learn(claims, quick().exposure("years").maxFeatures(2).setting("max-arity", 1));
        assertThat(model.columns()).containsExactlyInAnyOrder("years", "a");
    }

    @Test
    void hardKnowledgeHoldsInTheSimplerForms() {
        Model model = Experts.learn(
                clinic(1),
                Experts.stating(
                        "Rising(\"visits\", \"y\")",
                        "Cuts(\"dose\", [0.3333, 0.6667, 1.0001, 2.5])",
                        "Setting(\"max-regions\", 4)",
                        "Setting(\"least-rows\", 100)"));
        assertThat(model.columns()).contains("visits", "dose");
        assertThat(IntStream.range(0, 7).mapToObj(visits -> Rows.predict(model, HEADER, "t1", 1.0, visits, 0)))
                .isSorted();
        for (Effect effect : model.effects()) {
            assertThat(effect.utilities()).hasSizeLessThanOrEqualTo(4).allMatch(utility -> utility.rows() >= 100);
            if (effect.feature().columns().equals(Set.of("dose"))) {
                assertThat(new AxisBins(effect.feature().regions(), 0).cuts())
                        .satisfies(cuts ->
                                assertThat(Arrays.stream(cuts).boxed()).isSubsetOf(0.3333, 0.6667, 1.0001, 2.5));
            }
        }
    }

    @Test
    void correctionsKeepTheLimitsAndHaveNoLongThresholds() {
        Examples bumpy = Rows.of("a,b,c,y", 800, 1, (random, at) -> {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            double c = random.nextGaussian();
            return row(a, b, c, a + b + Math.sin(2 * a * b) + Math.signum(b * c) + random.nextGaussian() / 4);
        });
        Model model = Lamina.learn(
                bumpy,
                Rows.options()
                        .setting("max-rounds", 1)
                        .setting("sums", 0)
                        .setting("max-regions", 6)
                        .setting("least-rows", 30)
                        .setting("correction-digits", 2));
        assertThat(model.effects()).anyMatch(Effect::correction);
        assertThat(model.effects())
                .allMatch(effect -> effect.utilities().size() <= 6)
                .flatExtracting(Effect::utilities)
                .extracting(Utility::rows)
                .allMatch(rows -> rows >= 30);
        assertThat(Rows.rules(model)).contains("Shorten a correction's longest thresholds");
    }

    @Test
    void manyShapesCountOneByOne() {
        String places = IntStream.range(0, 32).mapToObj(at -> "s" + at).collect(Collectors.joining(","));
        Examples waves = Rows.of(places + ",y", 90, 0, (random, at) -> {
            double phase = 6 * random.nextDouble();
            return Stream.<Object>concat(
                            IntStream.range(0, 32)
                                    .mapToObj(place -> Math.sin(phase + place * (0.3 + 0.1 * (at % 3)))
                                            + random.nextGaussian() / 3),
                            Stream.of("c" + at % 3))
                    .toArray();
        });
        assertThat(Lamina.learn(waves, quick().layout("sequence")).effects()).hasSizeGreaterThan(7);
        assertThat(Lamina.learn(waves, quick().layout("sequence").maxFeatures(3))
                        .effects())
                .hasSizeBetween(1, 3);
    }

    @Test
    void withARareClassSizesAreJudgedByTheAuc() {
        Examples rare = Rows.of("a,b,y", 2000, 3, (random, at) -> {
            int a = random.nextInt(2);
            int b = random.nextInt(2);
            return row("a" + a, "b" + b, random.nextDouble() < 0.02 * (1 + 3 * a) * (1 + 2 * b));
        });
        List<SizeScore> sizes = Lamina.learn(rare, quick().estimate(true).setting("max-arity", 1))
                .provenance()
                .estimate()
                .sizes();
        assertThat(sizes).hasSize(2).allMatch(size -> size.measure().equals("AUC"));
        assertThat(sizes.get(1).score()).isGreaterThan(sizes.get(0).score() + 0.02);
    }
}
