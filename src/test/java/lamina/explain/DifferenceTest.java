package lamina.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lamina.explain.diff.Difference;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.RandomModels;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.Utility;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** diff says what changed in meaning, wherever the thresholds lie. */
class DifferenceTest {
    private static final Term AGE = Samples.column("age");

    /** A step up at a threshold, above which lie so many of 1,000 rows. */
    private static Model step(double threshold, long above, double rise, double error, String... classes) {
        Feature feature = new Feature(
                List.of(
                        Region.of(new Condition.Between(0, null, threshold, false)),
                        Region.of(new Condition.Between(0, threshold, null, false))),
                List.of(Member.of(AGE)));
        Model model = Samples.model(
                Samples.target(classes),
                List.of(Samples.number("age")),
                List.of(Samples.effect(
                        1,
                        feature,
                        at -> new Utility(
                                List.of(at * rise), List.of(1.0), at == 0 ? 1000 - above : above, List.of(error)))));
        return model.with(new Utility(List.of(0.0), List.of(1.0), 1000), model.effects());
    }

    private static String from(Model after) {
        return Difference.of(step(30, 500, 1, 0.05, "no", "yes"), after);
    }

    @Test
    void aThresholdThatMovesPastFewRowsChangesNoMeaning() {
        assertThat(from(step(30.5, 485, 1, 0.05, "no", "yes")))
                .contains("much the same meaning", "f1 in another form")
                .doesNotContain("30.5");
        assertThat(from(step(50, 150, 1, 0.05, "no", "yes")))
                .contains(
                        "Features changed",
                        "another shape",
                        "most where age is above 30 up to 50: +0.5 -> -0.15 for yes");
    }

    @Test
    void strengthAndDirectionAreToldUnlessTheErrorsCoverThem() {
        assertThat(from(step(30, 500, 2, 0.05, "no", "yes"))).contains("the same shape, but 2 times as strong");
        assertThat(from(step(30, 500, 2, 0.5, "no", "yes")))
                .contains("f1 by up to 1")
                .doesNotContain("Features changed");
        assertThat(from(step(30, 500, -1, 0.05, "no", "yes"))).contains("it now works the other way");
    }

    @Test
    void theOrderOfTheClassesMeansNothing() {
        assertThat(from(step(30, 500, -1, 0.05, "yes", "no"))).doesNotContain("Features changed");
    }

    @Property(seed = "1", tries = 60)
    void anyTwoModelsCanBeCompared(@ForAll long seed) {
        Model model = RandomModels.of(seed).model();
        Model other = RandomModels.of(seed + 1).model();
        // With each curve made a plain region, and each table's first region dropped, the features pair up in other
        // forms.
        Model reformed = model.with(
                model.base(),
                model.effects().stream()
                        .map(effect -> {
                            List<Region> regions = effect.feature().regions();
                            Feature feature = new Feature(
                                    regions.subList(regions.size() > 1 ? 1 : 0, regions.size()),
                                    effect.feature().members());
                            return new Effect(
                                    effect.name(),
                                    feature,
                                    effect.utilities().subList(0, feature.cells()),
                                    effect.origin(),
                                    effect.share(),
                                    false);
                        })
                        .toList());
        assertThat(Difference.of(model, model)).startsWith("The models have the same");
        assertThat(List.of(Difference.of(model, other), Difference.of(model, reformed), Difference.of(reformed, model)))
                .allSatisfy(text -> assertThat(text).isNotBlank().doesNotContain("NaN"));
    }
}
