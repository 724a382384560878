package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.Updater;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.wording.Wording;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;

/** The rules of regions.drl. */
class RegionSetTest {
    private final Batches batches = new Batches();

    private static Model learn(Examples examples) {
        return Lamina.learn(examples, Batches.options(LearnOptions.Method.PLS1));
    }

    private static List<String> regions(Model model) {
        Feature feature = model.effects().get(0).feature();
        return feature.regions().stream()
                .map(region -> Wording.of(region, feature.members().get(0).axes()))
                .toList();
    }

    /** A step on c0, high from this value up, and a far larger one on c1 that always stays. */
    private Examples steps(int rows, int from, double height) {
        return batches.rows(rows, 2, row -> (row[1] > 4 ? 30 : row[0] >= from ? height : 0) + batches.noise());
    }

    @Test
    void specialisesARegionWhoseUtilityDiverges() {
        Model model = learn(steps(400, 5, 3));
        assertThat(model.effects()).singleElement().satisfies(effect -> {
            assertThat(effect.origin().method()).isEqualTo("pls1");
            assertThat(Experts.lineage(effect))
                    .contains(
                            "Start a region set over the columns",
                            "Specialise a region whose utility diverges",
                            "Propose a region set");
        });
        assertThat(regions(model)).hasSize(3);
        assertThat(Batches.output(model, 5, 0) - Batches.output(model, 4, 0)).isCloseTo(3, within(0.4));
    }

    @Test
    void besideTheOtherMethodsItStartsOnlyOnceThereAreFeatures() {
        String rule = "Start a region set over the accepted features";
        for (int rounds = 1; rounds <= 2; rounds++) {
            LearnOptions options = Batches.options(LearnOptions.Method.AUTO).setting("max-rounds", rounds);
            try (Search search = new Learner(options).search(Batches.dataset(steps(200, 5, 3)))) {
                search.run();
                assertThat(search.session().trace().count(rule)).isEqualTo(rounds - 1);
                assertThat(search.session().trace().count("Start a region set over the columns"))
                        .isZero();
            }
        }
    }

    @Test
    void leavesNoiseAlone() {
        assertThat(learn(batches.rows(400, 6, row -> batches.drawn(0))).effects())
                .isEmpty();
    }

    @Test
    void dividesTextsAndRoutesMissingValuesForManyClasses() {
        Random random = new Random(2);
        List<Map<String, Object>> rows =
                Experts.rows(400, 2, () -> Arrays.asList("p", "q", "r", null).get(random.nextInt(4)));
        Examples examples = Experts.examples(
                rows,
                row -> "p".equals(row.get("c0"))
                        ? "one"
                        : row.get("c1") == null || "q".equals(row.get("c1")) ? "two" : "three");
        Model model = learn(examples);
        assertThat(regions(model)).hasSize(3);
        assertThat(Experts.accuracy(Batches.update(model, examples), examples)).isEqualTo(1);
    }

    @Test
    void specialisesARecalledRegionButOnlyWhereTheNewRowsDiverge() {
        Model model = learn(steps(200, 5, 0));
        assertThat(regions(Batches.update(model, steps(400, 5, 0)))).hasSize(2);
        assertThat(regions(Batches.update(model, steps(400, 5, 3)))).hasSize(3);
    }

    @Test
    void generalisesNeighboursOnlyWhenTheirUtilitiesHaveComeTogether() {
        Model model = learn(steps(120, 5, 1.5));
        assertThat(regions(model)).hasSize(3);
        assertThat(regions(Batches.update(model, steps(4000, 5, 1.5)))).isEqualTo(regions(model));
        assertThat(regions(Batches.update(model, steps(4000, 5, 0)))).hasSize(2);
    }

    @Test
    void reorganisesABoundaryThatHasMoved() {
        Model model = learn(steps(120, 5, 3));
        LearnOptions noSplits = new LearnOptions().setting("max-region-set", 3);
        Model moved = new Updater(model, noSplits).update(Batches.dataset(steps(2000, 6, 3)));
        assertThat(regions(moved)).hasSize(3);
        assertThat(Batches.output(moved, 5, 0)).isEqualTo(Batches.output(moved, 4, 0));
        assertThat(Batches.output(moved, 6, 0) - Batches.output(moved, 5, 0)).isCloseTo(3, within(0.3));
    }
}
