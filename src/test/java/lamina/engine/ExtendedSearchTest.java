package lamina.engine;

import static lamina.engine.Experts.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import lamina.LearnOptions;
import lamina.cli.Run;
import lamina.model.Effect;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.model.wording.Wording;
import lamina.table.Examples;
import lamina.table.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules that add knowledge during the search, and counts of the expert's own. */
class ExtendedSearchTest {
    private static final String QUOTIENTS = """
            rule "Quotient"
            when
                Accepted(arity == 2, level == "pattern", method == "pls0", round >= 0, $both : columns)
                not Primitive(name memberOf $both, numeric == false)
            then
                insert(new Derived($both[0] + " over " + $both[1], "`" + $both[0] + "` / `" + $both[1] + "`"));
            end
            """;
    private static final String SIGNS = "Propose(\"signs\", [\"c2 > 7\", \"c0 > 5\", \"c1 <= 2\", \"c3 > c4\"])";

    private final Random random = new Random(3);

    @TempDir
    Path folder;

    private Examples quotient() {
        return Experts.examples(
                Experts.rows(500, 4, () -> 1 + 5 * random.nextDouble()),
                row -> number(row, "c0") / number(row, "c1") + 0.2 * random.nextGaussian());
    }

    private static long signs(Map<String, Object> row) {
        return List.of(
                        number(row, "c0") > 5,
                        number(row, "c1") <= 2,
                        number(row, "c2") > 7,
                        number(row, "c3") > number(row, "c4"))
                .stream()
                .filter(holds -> holds)
                .count();
    }

    private Examples checklist() {
        return Experts.examples(
                Experts.rows(300, 6, () -> random.nextInt(10)), row -> signs(row) * signs(row) + random.nextGaussian());
    }

    private static String late(String fact) {
        return "rule \"Late\" when Accepted() then insert(new " + fact + "); end\n";
    }

    private static String first(Model model) {
        return Wording.of(model.effects().get(0).feature());
    }

    @Test
    void aLateRatioTakesThePlaceOfTheTablesOnItsColumnsAndCreditsTheRule() {
        // With both signs above the line, the ratio is none of the learner's own laws.
        List<Map<String, Object>> rows = Experts.rows(500, 4, () -> 1 + 5 * random.nextDouble());
        rows.forEach(row -> row.put("c0", 2 * number(row, "c0") - 7));
        Model model = Experts.learn(
                Experts.examples(rows, row -> number(row, "c0") / number(row, "c1") + 0.2 * random.nextGaussian()),
                QUOTIENTS.replace("level == \"pattern\", ", ""));
        Effect ratio = model.effects().get(0);
        assertThat(first(model)).isIn("c0 over c1", "c1 over c0");
        assertThat(ratio.share()).isGreaterThan(0.85);
        assertThat(ratio.origin().level()).isEqualTo(Level.DERIVED);
        assertThat(Experts.lineage(ratio)).contains("Quotient");
        assertThat(Experts.findings(model))
                .contains("adds: the derived column", "(in f1")
                .doesNotContain("not tried");
    }

    @Test
    void aRoundOpensForLateKnowledgeThoughTheLastGainedTooLittle() {
        String rules = late(SIGNS) + Experts.stating("Setting(\"least-progress\", 1000.0)");
        assertThat(first(Experts.learn(checklist(), rules))).isEqualTo("signs");
    }

    @Test
    void theSummarySaysWhatTheLastRoundLeftUntried() {
        Model model = Experts.learn(checklist(), late(SIGNS) + Experts.stating("Setting(\"max-rounds\", 1)"));
        assertThat(Experts.findings(model))
                .contains("\"signs\" counts", "not tried, since max-rounds, which is 1, ended the search first");
    }

    @Test
    void aLateTogetherSetFindsWhatNoScreenShows() {
        Examples examples = Experts.examples(
                Experts.rows(400, 40, () -> random.nextInt(2)),
                row -> 3 * number(row, "c0")
                        + (number(row, "c5")
                                        + number(row, "c11")
                                        + number(row, "c23")
                                        + number(row, "c30")
                                        + number(row, "c37"))
                                % 2
                        + 0.3 * random.nextGaussian());
        String rules = """
                rule "Late" when Accepted(columns contains "c0") $name : String() from ["c5", "c11", "c23", "c30", "c37"]
                then insert(new Together("five", $name)); end
                """;
        Model model = Experts.learn(
                examples,
                rules,
                new LearnOptions().method(LearnOptions.Method.PLS0).effort(LearnOptions.Effort.QUICK));
        assertThat(model.effects().get(1).feature().columns()).containsExactly("c5", "c11", "c23", "c30", "c37");
        assertThat(Experts.lineage(model.effects().get(1))).contains("Late");
    }

    @Test
    void aLateSetMayStillBeGrowingAndALateColumnMayBeOfNoUse() {
        Model model = Experts.learn(quotient(), """
                rule "Late" when Accepted() then
                    insert(new Alike("lonely", "c0"));
                    insert(new Prefer("c1"));
                    insert(new Derived("void", "c0 / (c1 - c1)"));
                end
                """);
        assertThat(Experts.findings(model))
                .contains(
                        "\"lonely\": not tried, since it holds only one column",
                        "\"void\": not tried, since it is the same in every row",
                        "\"c1\" is relevant");
    }

    @Test
    void aProposalMayComeAgainWithOtherConditions() {
        Model model = Experts.learn(
                checklist(), late(SIGNS) + Experts.stating("Propose(\"signs\", [\"c0 > 5\", \"c5 > 5\"])"));
        assertThat(Experts.findings(model)).contains("\"signs\" of 4 conditions (in f1)", "\"signs\" of 2 conditions");
    }

    @Test
    void aCountTakesAMissingConditionAsFalseAndMixesUnits() {
        Model model =
                Experts.learn(checklist(), Experts.stating(SIGNS, "Unit(\"c0\", \"kg\")", "Unit(\"c1\", \"year\")"));
        assertThat(first(model)).isEqualTo("signs");
        Term count = model.effects().get(0).feature().members().get(0).axes().get(0);
        assertThat(PlainEvaluator.value(count, Map.<String, Object>of("c0", 9.0, "c2", 9.0, "c3", 1.0)::get))
                .isEqualTo(2.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            Forbid("c3")                            # nothing reads "c3"
            Apart("c0", "c2")                       # no feature reads both
            Cuts("c0", [4])                         # is cut only at [4]
            Unit("c3", "kg")); insert(new Unit("c4", "m") # is in
            """)
    void hardKnowledgeKeepsLateColumnsOut(String hard, String reason) {
        String both = late(SIGNS + "); insert(new Derived(\"sum\", \"c0 + c2 + c3 + c4\")");
        Model model = Experts.learn(checklist(), both + Experts.stating(hard));
        assertThat(model.effects())
                .noneMatch(effect -> Wording.of(effect.feature()).matches(".*(signs|sum\\b).*"));
        assertThat(Experts.findings(model).lines())
                .anyMatch(line ->
                        line.contains("\"signs\"") && line.contains("not tried, since") && line.contains(reason));
    }

    @Test
    void aVetoRefusesALateProposal() {
        Model model = Experts.learn(
                checklist(),
                late(SIGNS) + "rule \"Ban\" when $c : Candidate(arity > 4) then insert(new Veto($c, \"long\")); end");
        assertThat(model.effects())
                .noneMatch(effect -> Wording.of(effect.feature()).contains("signs"));
        assertThat(Experts.findings(model)).contains("(long)");
    }

    @Test
    void aVetoThatDependsOnTheModelIsNotForecast() {
        Examples examples = Experts.examples(
                Experts.rows(400, 12, () -> random.nextInt(2)),
                row -> 2 * number(row, "c0")
                        + 3 * number(row, "c3") * number(row, "c5") * number(row, "c7")
                        + 0.3 * random.nextGaussian());
        Model model = Experts.learn(examples, """
                declare Begun end
                rule "Begin" when exists Accepted() then insert(new Begun()); end
                rule "Simple things first" when not Begun() $c : Candidate(columns.size > 1)
                then insert(new Veto($c, "too early")); end
                """);
        assertThat(model.effects())
                .anyMatch(effect -> effect.feature().columns().equals(Set.of("c3", "c5", "c7")));
    }

    @Test
    void aDirectionAndAnInvariantHoldThroughALateCount() {
        Model model = Experts.learn(
                checklist(),
                late(SIGNS)
                        + Experts.stating(
                                "Falling(\"c0\", \"y\")", "Symmetry(\"s\", \"c2\", \"c5\")", "Invariant(\"s\")"));
        for (Map<String, Object> row : Experts.rows(100, 6, () -> random.nextInt(10))) {
            Map<String, Object> higher = new LinkedHashMap<>(row);
            higher.put("c0", number(row, "c0") + 3);
            Map<String, Object> exchanged = new LinkedHashMap<>(row);
            exchanged.putAll(Map.of("c2", row.get("c5"), "c5", row.get("c2")));
            double[][] outputs = Evaluator.of(model).outputs(Experts.table(List.of(row, higher, exchanged)));
            assertThat(outputs[1][0]).isLessThanOrEqualTo(outputs[0][0] + 1e-9);
            assertThat(outputs[2][0]).isCloseTo(outputs[0][0], within(1e-9));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            Accepted() $d : Derived()    # Derived($d.name + "x", "c0 + 2")                        # has added more than
            $d : Derived()               # Derived($d.name + $d.name, "c0 + 2")                    # loops
            $d : Derived() $e : Derived() # Derived("(" + $d.name + $e.name + ")", "c0 + 2")       # loops
            Round($n : number)           # Derived("d" + $n, "c2 * " + $n + " + c3")               # keeps feeding itself
            """)
    void aRuleThatFeedsItselfIsNamed(String when, String fact, String message) {
        String rules = Experts.stating("Derived(\"d\", \"c0 + 1\")", "Setting(\"max-rounds\", 100000)")
                + "rule \"Feed\" when " + when + " then insert(new " + fact + "); end";
        assertThatThrownBy(() -> Experts.learn(quotient(), rules))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(message, "in rule \"Feed\"");
    }

    @Test
    void everyCommandTakesLateColumnsAndCounts() throws IOException {
        Path rules = Files.writeString(
                folder.resolve("mine.drl"),
                QUOTIENTS
                        + late(
                                "Propose(\"flags\", [\"f1\", \"f2 > 0\", \"kind == 'b'\"])); insert(new Derived(\"odd\", \"`net pay` % 2\")"));
        Path data = table("first.csv");
        Path model = folder.resolve("model.json");
        String summary = Run.lamina("learn", data, "--rules", rules, "--effort", "quick", "--out", model)
                .ok();
        assertThat(summary)
                .contains(
                        "flags = number of {f1 is above 0, f2 is above 0, kind is b}",
                        "total debt over net pay = total debt / net pay");
        assertThat(Run.lamina("check", data, "--rules", rules).ok()).contains("No errors in 2 rules");
        for (String name : List.of("flags", "total debt over net pay")) {
            assertThat(Run.lamina("why-not", model, data, name, "--rules", rules)
                            .ok())
                    .contains("They do form a pattern", name);
        }
        assertThat(Run.lamina("why-not", model, data, "odd", "--rules", rules).ok())
                .contains("Too little evidence");
        Path updated = folder.resolve("updated.json");
        Run.lamina("update", model, table("second.csv"), "--rules", rules, "--out", updated)
                .ok();
        assertThat(Run.lamina("show", updated).ok()).contains("flags = number of", "total debt / net pay");
        Path report = folder.resolve("report.html");
        Run.lamina("report", updated, "--out", report).ok();
        assertThat(Files.readString(report)).contains("flags", "f1 is above 0");
    }

    @Test
    void anUpdateShowsTheRulesTheFeaturesThatTheModelHas() throws IOException {
        Path rules = Files.writeString(
                folder.resolve("mine.drl"),
                "rule \"Old\" when Accepted(round == 0) then insert(new Propose(\"flags\", [\"f1\", \"f3\"])); end");
        Path model = folder.resolve("model.json");
        Run.lamina("learn", table("first.csv"), "--rules", rules, "--effort", "quick", "--out", model)
                .ok();
        assertThat(Run.lamina("update", model, table("second.csv"), "--rules", rules, "--out", model)
                        .refusal())
                .contains("mine.drl:1", "there is no input column \"f3\"");
    }

    /** Some divisors are 0. */
    private Path table(String name) throws IOException {
        StringBuilder text = new StringBuilder("total debt,net pay,f1,f2,kind,y\n");
        for (int row = 0; row < 600; row++) {
            int debt = 10 + random.nextInt(90);
            int pay = row % 50 == 0 ? 0 : 10 + random.nextInt(50);
            int[] flags = random.ints(3, 0, 2).toArray();
            double y = (pay == 0 ? 3 : debt / (double) pay)
                    + (flags[0] + flags[1] + flags[2] == 2 ? 1.5 : 0)
                    + 0.3 * random.nextGaussian();
            text.append(
                    debt + "," + pay + "," + flags[0] + "," + flags[1] + "," + "ab".charAt(flags[2]) + "," + y + "\n");
        }
        return Files.writeString(folder.resolve(name), text);
    }
}
