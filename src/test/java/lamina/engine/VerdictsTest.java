package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.LearnOptions;
import lamina.cli.Run;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.provenance.Judgement;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of soft knowledge gets the verdict that its claim deserves, by the rules of verdicts.drl. */
class VerdictsTest {
    private static final String WITHDRAW = "Withdraw the knowledge that the data do not bear out";
    private static final String FORGET = "Forget a layer's column that reads withdrawn knowledge";
    private static final String REOPEN = "Open another round for what the withdrawn features leave";

    private final Random random = new Random(3);

    private String label(double logOdds) {
        return random.nextDouble() < 1 / (1 + Math.exp(-logOdds)) ? "yes" : "no";
    }

    private static Stream<String> set(String kind, String name, String... members) {
        return Stream.of(members).map(member -> kind + "(\"" + name + "\", \"" + member + "\")");
    }

    private static String stating(Stream<Stream<String>> facts) {
        return Experts.stating(facts.flatMap(some -> some).toArray(String[]::new));
    }

    /** c0 and c1 raise it alike, c2 lowers it, c3 and c4 matter only together, and the rest not at all. */
    private Examples mixed(double together) {
        return Experts.examples(
                Experts.rows(1200, 9, () -> random.nextInt(4)),
                row -> label(
                        0.8 * (Experts.number(row, "c0") + Experts.number(row, "c1") - Experts.number(row, "c2") - 1.5)
                                + (Experts.number(row, "c3") > 1 == Experts.number(row, "c4") > 1
                                        ? together
                                        : -together)));
    }

    @Test
    void aRedundantColumnIsExplainedAndNeverContradicted() {
        Model model = Experts.learn(
                mixed(0),
                Experts.stating(
                        "Derived(\"any\", \"c0 + c1 > 0\")",
                        "Derived(\"noise\", \"c5 * c6\")",
                        "Prefer(\"c2\")",
                        "Prefer(\"c7\")",
                        "Propose(\"signs\", [\"c0 > 1\", \"c1 > 1\"])",
                        "Propose(\"muddle\", [\"c0 > 1\", \"c2 > 1\"])"));
        assertThat(Experts.verdicts(model))
                .isEqualTo(Map.of(
                        "any",
                        "explained",
                        "noise",
                        "none",
                        "c2",
                        "adds",
                        "c7",
                        "none",
                        "signs",
                        "explained",
                        "muddle",
                        "contradicted"));
        assertThat(Experts.findings(model))
                .containsPattern(
                        "explained: the derived column \"any\".* the share of \"\\w+\" ranges from \\d+% to \\d+%");
    }

    @Test
    void aColumnThatOnlyRenamesAnInputAddsNothingEvenInAnInteraction() {
        Examples examples = Experts.examples(
                Experts.rows(900, 2, () -> random.nextInt(3)),
                row -> label(1.5 * Math.sin(1 + 2 * Experts.number(row, "c0") * (1 + Experts.number(row, "c1")))));
        Model model = Experts.learn(examples, Experts.stating("Derived(\"code\", \"c0 * 7919 % 13\")"));
        assertThat(Experts.verdicts(model)).containsEntry("code", "explained");
    }

    @Test
    void setsAndOperatorsAreJudgedByWhatTheyClaim() {
        Map<String, String> verdicts = Experts.verdicts(Experts.learn(
                mixed(1),
                stating(Stream.of(
                        set("Alike", "twins", "c0", "c1"),
                        set("Alike", "opposites", "c0", "c2"),
                        set("Alike", "idle", "c5", "c6"),
                        set("Together", "pair", "c3", "c4"),
                        set("Together", "additive", "c0", "c2"),
                        Stream.of("Symmetry(\"right\", \"c0\", \"c1\")", "Symmetry(\"wrong\", \"c2\", \"c8\")")))));
        assertThat(verdicts)
                .containsAllEntriesOf(Map.of(
                        "opposites",
                        "contradicted",
                        "idle",
                        "none",
                        "pair",
                        "adds",
                        "additive",
                        "none",
                        "wrong",
                        "contradicted"));
        assertThat(List.of(verdicts.get("twins"), verdicts.get("right"))).isSubsetOf("adds", "explained");
    }

    @Test
    void aGroupWhoseValuesDifferIsContradicted() {
        Examples examples = Experts.examples(
                Experts.rows(600, 1, () -> String.valueOf((char) ('a' + random.nextInt(8)))),
                row -> label(List.of("a", "b", "c").contains(row.get("c0")) ? 1.5 : -1.5));
        Map<String, String> verdicts = Experts.verdicts(Experts.learn(
                examples,
                stating(Stream.of(
                        set("ValueGroup", "right", "a", "b", "c"), set("ValueGroup", "wrong", "a", "d", "e")))));
        assertThat(verdicts.get("right")).isIn("adds", "explained");
        assertThat(verdicts).containsEntry("wrong", "contradicted");
    }

    /** Each of 60 mixtures is measured ten times and has an error of its own, which any function of its columns partly fits. */
    private Examples mixtures() {
        List<Map<String, Object>> mixtures = Experts.rows(60, 2, () -> random.nextInt(200));
        List<Map<String, Object>> rows = new ArrayList<>();
        mixtures.forEach(mixture -> rows.addAll(Collections.nCopies(10, mixture)));
        return Experts.examples(
                        rows,
                        row -> Experts.number(row, "c0") / 20
                                + 0.6 * new Random(7919L * mixtures.indexOf(row) << 20).nextGaussian()
                                + random.nextGaussian())
                .asTheyAre();
    }

    private static String hashes() {
        return Experts.stating(IntStream.range(0, 20)
                .mapToObj(at ->
                        "Derived(\"junk" + at + "\", \"(c0 * " + (7919 + 101 * at) + " + c1) % " + (11 + at) + "\")")
                .toArray(String[]::new));
    }

    @Test
    void aHashOfTheColumnsIsNotBelievedAndLeavesTheModel() {
        Model model = Experts.learn(mixtures(), hashes(), new LearnOptions());
        List<Judgement> knowledge = model.provenance().rules().knowledge();
        assertThat(knowledge).filteredOn(one -> one.verdict().equals("adds")).hasSizeLessThanOrEqualTo(1);
        assertThat(knowledge)
                .filteredOn(one -> one.verdict().equals("none"))
                .hasSizeGreaterThan(15)
                .allSatisfy(one -> assertThat(model.effects().stream()
                                .map(Effect::feature)
                                .toList()
                                .toString())
                        .doesNotContain("name=" + one.subject() + ","));
    }

    @Test
    void onlyWhatFailsIsWithdrawnAndOnlyALostFeatureOpensARound() {
        Examples mixed = mixed(0);
        Trial right = Trial.of(mixed).knowing(Experts.stating("Derived(\"sum\", \"c0 + c1 - c2\")"));
        Trial doubted = right.with("evidence-to-believe", 1e6);
        assertThat(List.of(doubted.firings(WITHDRAW), doubted.firings(FORGET), doubted.firings(REOPEN)))
                .containsOnly(1L);
        try (Search search = doubted.open()) {
            assertThat(search.run().effects())
                    .isNotEmpty()
                    .noneMatch(effect -> effect.feature().toString().contains("name=sum"));
        }
        assertThat(right.firings(WITHDRAW)).isZero();
        assertThat(right.firings("Propose a table over a derived column once its columns have features"))
                .isOne();
        Trial unused = Trial.of(mixed).knowing(stating(Stream.of(set("Alike", "idle", "c5", "c6"))));
        assertThat(List.of(unused.firings(WITHDRAW), unused.firings(FORGET), unused.firings(REOPEN)))
                .containsExactly(1L, 0L, 0L);
        assertThat(unused.firings("Propose a table over a derived column once its columns have features"))
                .isZero();
    }

    @Test
    void columnsThatShareATableAreTestedTogether() {
        Examples examples = Experts.examples(
                Experts.rows(300, 24, () -> random.nextInt(5) - 2),
                row -> label(0.5
                        * (row.values().stream()
                                        .filter(cell -> Math.abs((Integer) cell) > 1)
                                        .count()
                                - 9.6)));
        Model model = Experts.learn(
                examples,
                stating(IntStream.range(0, 24)
                        .mapToObj(at -> Stream.of(
                                "Derived(\"far" + at + "\", \"Math.abs(c" + at + ") > 1\")",
                                "Alike(\"far\", \"far" + at + "\")"))));
        assertThat(Experts.verdicts(model).values()).hasSize(25).containsOnly("adds");
    }

    @Test
    void aPlantedMotifAddsAndAnotherDoesNot(@TempDir Path folder) throws IOException {
        StringBuilder rows = new StringBuilder("s,y\n");
        for (int row = 0; row < 300; row++) {
            StringBuilder letters = new StringBuilder();
            random.ints(40, 0, 4).forEach(letter -> letters.append("ACGT".charAt(letter)));
            if (row % 2 == 0 && random.nextInt(3) > 0) {
                int at = random.nextInt(30);
                letters.replace(at, at + 7, "TGACTCA");
            }
            rows.append(letters).append(row % 2 == 0 ? ",yes\n" : ",no\n");
        }
        Path rules = Files.writeString(
                folder.resolve("sites.drl"),
                Experts.stating("Motif(\"site\", \"TGACTCA\")", "Motif(\"other\", \"CCGGA\")"));
        Path data = Files.writeString(folder.resolve("sites.csv"), rows);
        assertThat(Run.lamina(
                                "learn",
                                data,
                                "--sequence",
                                "s",
                                "--effort",
                                "quick",
                                "--rules",
                                rules,
                                "--out",
                                folder.resolve("m.json"))
                        .ok())
                .contains("adds: the motif \"site\"", "none: the motif \"other\"");
    }

    @Test
    void aRuleThatCollectsColumnsCanBeCheckedWithoutData(@TempDir Path folder) throws IOException {
        Path collecting = Files.writeString(folder.resolve("late.drl"), """
                rule "Count" when accumulate(Primitive($name : name); $all : collectList($name + " > 0"))
                then insert(new Propose("late", $all)); end
                """);
        assertThat(Run.lamina("check", "--rules", collecting).ok())
                .contains("depends on the table's columns", "No errors");
        Path empty = Files.writeString(folder.resolve("empty.drl"), Experts.stating("Propose(\"late\", [])"));
        assertThat(Run.lamina("check", "--rules", empty).refusal()).contains("no conditions to count");
    }
}
