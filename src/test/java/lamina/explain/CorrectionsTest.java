package lamina.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.explain.diff.Difference;
import lamina.explain.report.Report;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import org.junit.jupiter.api.Test;

/** Corrections are shown as one group, after the features. */
class CorrectionsTest {
    private static Model model(int corrections) {
        List<Effect> effects = new ArrayList<>();
        for (int at = 0; at <= corrections; at++) {
            Feature steps =
                    new Feature(Samples.intervals(2), List.of(Member.of(Samples.column(at == 0 ? "age" : "dose"))));
            Effect plain = Samples.effect(at + 1, steps, region -> Samples.utility(region + 1));
            Origin boosted = new Origin(
                    Level.PATTERN,
                    Origin.BOOSTING,
                    List.of(),
                    12,
                    Samples.SPLIT,
                    plain.origin().lineage());
            effects.add(at == 0 ? plain : new Effect(plain.name(), steps, plain.utilities(), boosted, 0.05, false));
        }
        return Samples.model(Samples.target(), List.of(Samples.number("age"), Samples.number("dose")), effects);
    }

    @Test
    void theScoreIsAlsoGivenWithoutThem() {
        Random random = new Random(1);
        double[] a = random.doubles(900).toArray();
        double[] b = random.doubles(900).toArray();
        double[] c = random.doubles(900).toArray();
        double[] y = IntStream.range(0, 900)
                .mapToDouble(row -> a[row] + Math.sin(9 * a[row] * b[row] + 7 * c[row] * c[row] * b[row]))
                .toArray();
        Model model = Lamina.learn(
                Examples.of(
                        List.of(new NumberColumn("a", a), new NumberColumn("b", b), new NumberColumn("c", c)),
                        new NumberColumn("y", y)),
                new LearnOptions().setting("max-rounds", 1));
        assertThat(model.provenance().heldOut().orElseThrow().withoutCorrections())
                .isLessThan(model.provenance().estimate().score() - 0.02);
        assertThat(Summary.of(model).replace('\n', ' ')).contains("Without the corrections: R2 0.");
    }

    @Test
    void theSummaryAndTheReportOnlyCountThem() {
        String count = "1 feature, and 3 small corrections (15% of the gain).";
        assertThat(Summary.of(model(3))).contains(count).doesNotContain("dose");
        assertThat(Report.of(model(3), null))
                .contains(count, "<h2>3 small corrections (15% of the gain)</h2>", "They read dose.")
                .doesNotContain("feature-2");
        assertThat(Report.of(model(0), null)).doesNotContain("orrection");
    }

    @Test
    void showAndWhyGiveEachWhole() {
        assertThat(Listing.of(model(3)))
                .containsSubsequence("f1  age", "Corrections are", "f4  dose", "a correction, by rule");
        assertThat(Lineage.of(model(3), "f2").text())
                .contains("Corrections are")
                .doesNotContain("cost of naming");
    }

    @Test
    void aPredictionHasOneLineForTheirSum() {
        assertThat(new RowExplanation(model(3), new double[] {0, 5}, 1).text())
                .containsPattern("\\+6 +3 small corrections")
                .containsPattern("\\+3 +sum");
    }

    @Test
    void diffHasOneLineForThem() {
        assertThat(Difference.of(model(0), model(3)))
                .startsWith("Corrections: none -> 3 small corrections (15% of the gain)")
                .doesNotContain("dose");
        assertThat(Difference.of(model(3), model(3))).startsWith("The models have the same");
    }
}
