package lamina.engine;

import static lamina.engine.Experts.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import lamina.LearnOptions;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.provenance.Firing;
import lamina.model.provenance.Level;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;

/** Right soft knowledge pays and is credited; wrong soft knowledge costs little and is named. */
class SoftKnowledgeTest {
    private final Random random = new Random(7);

    private static String each(String fact, IntStream columns) {
        return Experts.stating(columns.mapToObj(column -> fact.formatted("\"c" + column + "\""))
                .toArray(String[]::new));
    }

    private static void credited(Model model) {
        assertThat(Experts.verdicts(model).values()).containsOnly("adds");
        assertThat(Experts.lineage(model.effects().get(0))).contains("Known");
        List<Firing> lineage = model.effects().get(0).origin().lineage();
        assertThat(lineage.stream().flatMap(firing -> firing.parents().stream()).distinct())
                .as("one tree, with the knowledge in it")
                .hasSize(lineage.size() - 1);
    }

    private Examples weak(int rows) {
        return Experts.examples(Experts.rows(rows, 120, () -> random.nextInt(2)), row -> {
            double sum = IntStream.range(0, 24)
                    .mapToDouble(column -> number(row, "c" + 5 * column) - 0.5)
                    .sum();
            return random.nextDouble() < 1 / (1 + Math.exp(-0.6 * sum)) ? "yes" : "no";
        });
    }

    @Test
    void aRightAlikeSetGainsFivePointsAndAWrongOneLosesAtMostOne() {
        Examples train = weak(200);
        Examples test = weak(2000);
        double plain = Experts.accuracy(Experts.learn(train, ""), test);
        Model right = Experts.learn(
                train, each("Alike(\"set\", %s)", IntStream.range(0, 24).map(i -> 5 * i)));
        Model wrong = Experts.learn(
                train, each("Alike(\"set\", %s)", IntStream.range(0, 24).map(i -> 5 * i + 1)));
        assertThat(Experts.accuracy(right, test)).isGreaterThan(plain + 0.05);
        credited(right);
        assertThat(Experts.accuracy(wrong, test)).isGreaterThan(plain - 0.01);
        assertThat(Experts.verdicts(wrong)).containsEntry("set", "none");
    }

    @Test
    void aTogetherSetFindsAParityThatNoPartShows() {
        Examples examples = Experts.examples(
                Experts.rows(300, 30, () -> random.nextInt(2)),
                row -> IntStream.range(0, 5)
                                                .mapToDouble(column -> number(row, "c" + column))
                                                .sum()
                                        % 2
                                == 0
                        ? "even"
                        : "odd");
        LearnOptions options =
                new LearnOptions().method(LearnOptions.Method.PLS0).effort(LearnOptions.Effort.QUICK);
        Model model = Experts.learn(examples, each("Together(\"set\", %s)", IntStream.range(0, 5)), options);
        assertThat(Experts.accuracy(model, examples)).isEqualTo(1);
        credited(model);
    }

    @Test
    void aDerivedColumnIsKeptOnlyIfItCompressesBetter() {
        Examples examples = Experts.examples(
                Experts.rows(300, 4, () -> 1 + 9 * random.nextDouble()),
                row -> number(row, "c0") / Math.pow(number(row, "c1"), 2) > 0.2 ? "heavy" : "light");
        Model model = Experts.learn(examples, Experts.stating("Derived(\"index\", \"`c0` / c1 ** 2\")"));
        credited(model);
        assertThat(model.effects().get(0).origin().level()).isEqualTo(Level.DERIVED);
        assertThat(Experts.verdicts(
                        Experts.learn(examples, Experts.stating("Derived(\"noise\", \"c2 * c3\")", "Prefer(\"c2\")"))))
                .isEqualTo(Map.of("noise", "none", "c2", "none"));
        assertThat(Experts.findings(
                        Experts.learn(examples, Experts.stating("Derived(\"index\", \"c0 / c1\")", "Forbid(\"c1\")"))))
                .contains("not tried, since nothing reads \"c1\"");
    }

    @Test
    void aValueGroupIsReadInEveryColumn() {
        List<String> group = List.of("a", "d", "g", "k", "p");
        Examples examples = Experts.examples(
                Experts.rows(200, 6, () -> String.valueOf((char) ('a' + random.nextInt(16)))),
                row -> row.values().stream().filter(group::contains).count() > 1 ? "many" : "few");
        Model model = Experts.learn(
                examples,
                Experts.stating(group.stream()
                        .map(value -> "ValueGroup(\"g\", \"" + value + "\")")
                        .toArray(String[]::new)));
        credited(model);
        assertThat(model.effects().get(0).feature().specifiers()).hasSize(6);
    }

    @Test
    void aPreferredColumnIsCheaperToName() {
        Examples examples = Experts.examples(
                Experts.rows(100, 20, () -> random.nextInt(2)), row -> number(row, "c3") > 0 ? "yes" : "no");
        LearnOptions.Method method = LearnOptions.Method.PLS0;
        Model preferring =
                Experts.learn(examples, Experts.stating("Prefer(\"c3\")"), new LearnOptions().method(method));
        credited(preferring);
        assertThat(preferring.effects().get(0).origin().assurance())
                .isGreaterThan(Experts.learn(examples, "", new LearnOptions().method(method))
                                .effects()
                                .get(0)
                                .origin()
                                .assurance()
                        + 2);
    }

    /** Each pair of neighbours adds to the target. */
    private Examples neighbours() {
        return Experts.examples(
                Experts.rows(150, 12, () -> random.nextBoolean() ? "x" : "o"),
                row -> IntStream.range(0, 11)
                                .filter(at -> row.get("c" + at).equals("x")
                                        && row.get("c" + (at + 1)).equals("o"))
                                .count()
                        + random.nextGaussian());
    }

    @Test
    void positionsGiveALayoutWithItsShifts() {
        Model model = Experts.learn(
                neighbours(),
                "rule \"Known\" when $p : Primitive() then insert(new Position($p.name, Integer.parseInt($p.name.substring(1)), 0)); end");
        credited(model);
        assertThat(model.inputs().get(3).place()).isEqualTo(new InputColumn.Place(3, 0));
    }

    @Test
    void aShuffledLayoutIsNotBelieved() {
        Model model = Experts.learn(
                neighbours(),
                "rule \"Known\" when $p : Primitive() then insert(new Position($p.name, [7, 2, 11, 4, 0, 8, 5, 10, 3, 9, 1, 6].indexOf(Integer.parseInt($p.name.substring(1))), 0)); end");
        assertThat(Experts.verdicts(model)).containsEntry("layout", "none");
    }

    @Test
    void anOperatorClosesAPatternIfItPays() {
        Examples examples = neighbours();
        Model model = Experts.learn(
                examples,
                Experts.stating(IntStream.range(0, 11)
                        .mapToObj(at -> "Symmetry(\"next\", \"c" + at + "\", \"c" + (at + 1) + "\")")
                        .toArray(String[]::new)));
        credited(model);
        assertThat(model.effects().get(0).origin().operators()).contains("next");
        Examples lopsided = Experts.examples(
                Experts.rows(200, 4, () -> random.nextInt(2)), row -> number(row, "c0") > 0 ? "yes" : "no");
        assertThat(Experts.findings(Experts.learn(lopsided, Experts.stating("Symmetry(\"flip\", \"c0\", \"c1\")"))))
                .contains("contradicted: the operator \"flip\"");
    }
}
