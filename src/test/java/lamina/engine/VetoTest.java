package lamina.engine;

import static lamina.engine.Experts.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;

/** A ban leaves the next best, not an empty model. */
class VetoTest {
    private final Random random = new Random(5);

    private static String banning(String condition) {
        return "rule \"Ban\" when $c : Candidate(" + condition + ") then insert(new Veto($c, \"banned\")); end";
    }

    private static boolean all(Map<String, Object> row, int... columns) {
        return Arrays.stream(columns).allMatch(column -> number(row, "c" + column) > 0);
    }

    @Test
    void aBannedColumnDoesNotStarveTheScreens() {
        Examples examples = Experts.examples(
                Experts.rows(500, 25, () -> random.nextInt(2)),
                row -> 6 * number(row, "c0") + (all(row, 5, 9, 14) ? 5 : 0) + random.nextGaussian());
        Model model = Experts.learn(examples, banning("columns contains \"c0\""));
        assertThat(model.columns()).doesNotContain("c0");
        assertThat(model.effects().get(0).feature().columns()).containsExactlyInAnyOrder("c5", "c9", "c14");
        assertThat(Experts.findings(model)).contains("refused", "(banned)");
        assertThat(model.provenance().rules().refusals().get(0).columns()).contains("c0");
    }

    @Test
    void aVetoedClassIsTriedAgainWithoutItsOffendingMembers() {
        Examples examples = Experts.examples(
                Experts.rows(300, 8, () -> random.nextInt(2)),
                row -> row.keySet().stream()
                                .mapToDouble(column -> number(row, column))
                                .sum()
                        + random.nextGaussian());
        Effect first = Experts.learn(
                        examples,
                        Experts.stating("Setting(\"max-weak-arity\", 0)")
                                + banning("columns contains \"c2\", columns.size > 1"))
                .effects()
                .get(0);
        assertThat(first.feature().specifiers()).hasSize(7);
        assertThat(first.feature().columns()).doesNotContain("c2");
    }

    @Test
    void aVetoOnArityLeavesTheSmallerPattern() {
        Examples examples = Experts.examples(
                Experts.rows(500, 12, () -> random.nextInt(2)),
                row -> (all(row, 1, 2, 3) ? 8 : 0) + (all(row, 7, 8) ? 2 : 0) + random.nextGaussian());
        Model model = Experts.learn(examples, banning("arity > 2"), new LearnOptions());
        assertThat(model.effects()).allMatch(effect -> effect.feature().specifiers().stream()
                .allMatch(member -> member.columns().size() <= 2));
        assertThat(model.columns()).contains("c1", "c7", "c8");
    }

    @Test
    void anExpertsSettingWinsOverAProgramsOwn() {
        Examples examples =
                Experts.examples(Experts.rows(40, 3, () -> random.nextInt(2)), row -> all(row, 1) ? "yes" : "no");
        LearnOptions options = new LearnOptions().setting("max-arity", 3).setting("max-layers", 1);
        assertThat(Experts.learn(examples, Experts.stating("Setting(\"max-arity\", 2)"), options)
                        .provenance()
                        .settings())
                .containsEntry("max-arity", "2")
                .containsEntry("max-layers", "1");
    }

    @Test
    void aVetoThatNeverFiresChangesNothing() {
        Examples examples =
                Experts.examples(Experts.rows(200, 6, () -> random.nextInt(2)), row -> all(row, 1, 2) ? "yes" : "no");
        Model model = Experts.learn(examples, banning("arity > 6"));
        assertThat(model.provenance().rules().outcomes().get(0).firings()).isZero();
        assertThat(model.effects())
                .isEqualTo(Lamina.learn(
                                examples,
                                new LearnOptions()
                                        .effort(LearnOptions.Effort.QUICK)
                                        .estimate(false))
                        .effects());
    }
}
