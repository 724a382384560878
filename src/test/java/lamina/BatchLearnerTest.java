package lamina;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.batch.LocalBatches;
import lamina.batch.Policies;
import lamina.batch.rows.Census;
import lamina.batch.rows.RowBatch;
import lamina.batch.rows.SamplePlan;
import lamina.engine.AllRows;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.RuleFile;
import lamina.explain.Certainty;
import lamina.explain.Lineage;
import lamina.explain.Summary;
import lamina.explain.report.Report;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Evaluator;
import lamina.model.Metrics;
import lamina.model.Model;
import lamina.model.Utility;
import lamina.model.file.ModelFile;
import lamina.table.Column;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.NumberColumn;
import lamina.table.Reading;
import lamina.table.Table;
import lamina.table.TextColumn;
import lamina.table.prepare.Codes;
import org.junit.jupiter.api.Test;

/** Learning from a sample and then from all rows, with the rules of batches.drl. */
class BatchLearnerTest {
    private static final BatchLearner.Columns COLUMNS =
            new BatchLearner.Columns("claim", null, List.of(), Reading.PLAIN);
    private static final Examples RARE = Policies.of(60_000, 400, 1).classes(-1);

    private static LearnOptions quick(String... rules) {
        List<RuleFile> files = new ArrayList<>(BuiltInRules.FILES);
        Stream.of(rules).forEach(rule -> files.add(new RuleFile("own.drl", rule, true)));
        return new LearnOptions()
                .effort(LearnOptions.Effort.QUICK)
                .estimate(false)
                .ruleFiles(files);
    }

    private static String saying(String facts) {
        return "rule \"Mine\" when then " + facts + " end";
    }

    private static Model learn(Examples rows, LearnOptions options) {
        return learn(LocalBatches.of(rows, 5000, 4), options);
    }

    /** By way of its file, which checks it. */
    private static Model learn(LocalBatches<RowBatch> batches, LearnOptions options) {
        return ModelFile.parse(
                ModelFile.text(new BatchLearner(options, 2000).learn(batches, COLUMNS, note -> {})), "model");
    }

    private static double output(Model model, double age, String branch) {
        Evaluator evaluator = Evaluator.of(model);
        return evaluator.scorer()
                .outputs(evaluator.encode(
                        Map.<String, Object>of("age", age, "area", "town", "branch", branch, "years", 1.0)::get))[0];
    }

    private static double rareEffect(Model model) {
        return output(model, 50, Policies.RARE) - output(model, 50, "b3");
    }

    private static List<Effect> singledOut(Model model) {
        return model.effects().stream()
                .filter(effect -> effect.origin().rule().file().endsWith("batches.drl"))
                .toList();
    }

    private static double mean(Model model, Examples rows) {
        return Lamina.predict(model, rows.inputs()).stream()
                .mapToDouble(each -> model.target().numeric() ? each.value() : each.probabilities()[1])
                .average()
                .orElseThrow();
    }

    @Test
    void aRareTextGetsItsUtilityFromAllRows() {
        LocalBatches<RowBatch> batches = LocalBatches.of(RARE, 5000, 4);
        Model model = learn(batches, quick().estimate(true));

        assertThat(rareEffect(model)).isCloseTo(Policies.RARE_EFFECT, within(0.3));
        assertThat(singledOut(model)).singleElement().satisfies(effect -> {
            assertThat(effect.utilities()).singleElement().satisfies(utility -> {
                assertThat(utility.rows()).isEqualTo(400);
                assertThat(utility.error(0)).isBetween(0.08, 0.15);
            });
            assertThat(effect.tentative()).isFalse();
            assertThat(Certainty.of(model, effect)).isEmpty();
            assertThat(Lineage.of(model, effect.name()).text()).contains("weighed on all 60,000 rows");
        });
        assertThat(model.target().classes()).containsExactly("no", "yes");
        assertThat(mean(model, RARE)).isCloseTo(model.target().baseline().get(1), within(1e-6));
        assertThat(Summary.of(model).replaceAll("\\s+", " "))
                .contains("learned from 60,000 rows. The search saw a sample of 2,", "within the sample");
        assertThat(batches.passes()).hasSizeLessThan(18);
        assertThat(Report.of(model, null)).contains(Policies.RARE);

        Model whole = learn(LocalBatches.whole(RARE), quick());
        assertThat(whole.provenance().dataHash()).isEqualTo(model.provenance().dataHash());
        assertThat(Vectors.of(whole.effects(), effect -> Vectors.list(Vectors.of(effect.utilities(), Utility::values))))
                .containsExactly(
                        Vectors.of(
                                model.effects(),
                                effect -> Vectors.list(Vectors.of(effect.utilities(), Utility::values))),
                        within(1e-9));
    }

    @Test
    void aTextThatDiffersByChanceIsNotSingledOut() {
        assertThat(singledOut(learn(Policies.of(60_000, 0, 2).classes(-1), quick())))
                .isEmpty();
    }

    @Test
    void theExpertsLimitsAndVetoesHoldForSuchATable() {
        assertThat(singledOut(learn(RARE, quick(saying("insert(new Forbid(\"branch\"));")))))
                .isEmpty();
        assertThat(learn(RARE, quick().maxFeatures(2)).effects()).hasSize(2);
        assertThat(singledOut(learn(RARE, quick().setting("least-rows", 401)))).isEmpty();

        Model vetoed = learn(
                RARE,
                quick("rule \"No\" when $c : Candidate(support < 100) then insert(new Veto($c, \"too rare\")); end"));
        assertThat(singledOut(vetoed)).isEmpty();
        assertThat(vetoed.provenance().rules().refusals())
                .anyMatch(refusal -> refusal.reason().endsWith("it was refused: too rare"));
    }

    @Test
    void aFeatureOfTheSampleAloneIsDroppedByItsRule() {
        Examples rows = Policies.of(40_000, 0, 3).classes(-1);
        Examples echoed = echoing(rows);
        Model model = learnEchoed(rows, echoed, quick());
        assertThat(model.columns()).containsExactlyInAnyOrder("age", "area");
        assertThat(model.provenance().rules().refusals())
                .anyMatch(refusal -> refusal.reason().contains("do not bear it out")
                        && refusal.columns().contains("years"));

        Model kept = learnEchoed(
                rows,
                echoed,
                quick().ruleFiles(BuiltInRules.FILES.stream()
                        .map(file -> new RuleFile(
                                file.path(),
                                file.text().replaceAll("(?s)rule \"Drop a feature that all rows.*?\nend", ""),
                                false))
                        .toList()));
        assertThat(kept.effects())
                .filteredOn(effect -> effect.feature().columns().contains("years"))
                .isNotEmpty()
                .allMatch(Effect::tentative);
    }

    /** Some of the rows, with a column that gives the class away in these alone. */
    private static Examples echoing(Examples rows) {
        Examples some = rows.select(IntStream.range(0, 1500).toArray());
        List<Column> columns = new ArrayList<>(some.inputs().columns());
        double[] years = ((NumberColumn) columns.remove(3)).numbers().clone();
        Arrays.setAll(
                years,
                row -> row % 4 == 0 && "yes".equals(some.target().value(row)) ? 1.8 + years[row] / 10 : years[row]);
        columns.add(new NumberColumn("years", years));
        return some.with(new Table(columns, some.rows()), some.target());
    }

    private static Model learnEchoed(Examples rows, Examples sample, LearnOptions options) {
        LocalBatches<RowBatch> batches = LocalBatches.of(rows, 5000, 4);
        return new Learner(options)
                .learn(Dataset.of(sample), (found, search) -> new AllRows(found, search, Census.of(batches, null))
                        .fittedTo(batches));
    }

    @Test
    void aDirectionHoldsWhereAllRowsGoAgainstIt() {
        Policies policies = Policies.of(40_000, 0, 4);
        double[] age = ((NumberColumn) policies.inputs().get(0)).numbers();
        Examples rows = policies.amounts(row -> policies.risk()[row]
                - (age[row] > 65 ? (age[row] - 65) / 15 : 0)
                + policies.random().nextGaussian() / 2);
        Model free = learn(rows, quick());
        Model held = learn(rows, quick(saying("insert(new Rising(\"age\", \"claim\"));")));

        assertThat(output(free, 79, "b3")).isLessThan(output(free, 66, "b3"));
        assertThat(IntStream.range(15, 90)
                        .mapToDouble(years -> output(held, years, "b3"))
                        .toArray())
                .isSorted();
        assertThat(output(held, 60, "b3") - output(held, 30, "b3")).isCloseTo(1.5, within(0.15));
        assertThat(mean(held, rows)).isCloseTo(held.target().baseline().get(0), within(1e-6));
    }

    @Test
    void aMistypedTargetIsLeftOutWhereverItLies() {
        Policies policies = Policies.of(20_000, 0, 4);
        Examples rows = policies.amounts(row -> row == 7001
                ? 999_999
                : 10 + policies.risk()[row] + policies.random().nextGaussian() / 2);
        Model model = learn(rows, quick());

        assertThat(model.provenance().mistyped()).containsExactly(999_999.0);
        assertThat(output(model, 50, "b3")).isCloseTo(10, within(0.05));
        assertThat(output(model, 70, "b3")).isCloseTo(11, within(0.05));
    }

    @Test
    void anInvariantHolds() {
        Random random = new Random(9);
        double[] home = random.ints(20_000, 0, 5).asDoubleStream().toArray();
        double[] away = random.ints(20_000, 0, 5).asDoubleStream().toArray();
        List<String> winners = IntStream.range(0, 20_000)
                .mapToObj(row -> 1 + home[row] - away[row] / 2 > 2 * random.nextGaussian() + 1 ? "home" : "away")
                .toList();
        Model model = learn(
                Examples.of(
                        List.of(
                                new NumberColumn("home", home),
                                new NumberColumn("away", away),
                                new NumberColumn("rain", random.doubles(20_000).toArray())),
                        TextColumn.of("claim", winners)),
                quick(
                        saying(
                                "insert(new Symmetry(\"sides\", \"home\", \"away\")); insert(new Invariant(\"sides\", \"home\", \"away\"));")));

        double[][] odds = Evaluator.of(model)
                .outputs(new Table(
                        List.of(
                                new NumberColumn("home", new double[] {4, 1}),
                                new NumberColumn("away", new double[] {1, 4}),
                                new NumberColumn("rain", new double[2])),
                        2));
        assertThat(odds[0][0]).isGreaterThan(1).isCloseTo(-odds[1][0], within(1e-12));
    }

    @Test
    void anInvariantHoldsForATextThatAllRowsSetApart() {
        Model model = learn(
                RARE,
                quick(saying("insert(new Swap(\"twins\", \"b-rare\", \"b3\")); insert(new Invariant(\"twins\"));")));

        assertThat(rareEffect(model)).isCloseTo(0, within(1e-12));
    }

    @Test
    void anExposureStaysGiven() {
        Examples rows = Policies.of(30_000, 100, 5).claims();
        Model model = learn(rows, quick().exposure("years"));

        Evaluator evaluator = Evaluator.of(model);
        double twice = evaluator.scorer()
                .outputs(evaluator.encode(
                        Map.<String, Object>of("age", 50.0, "area", "town", "branch", "b3", "years", 2.0)::get))[0];
        assertThat(twice).isCloseTo(2 * output(model, 50, "b3"), within(1e-9)).isCloseTo(2, within(0.15));
        assertThat(Math.log(output(model, 50, Policies.RARE))).isCloseTo(Policies.RARE_EFFECT, within(0.2));
        assertThat(mean(model, rows)).isCloseTo(model.target().baseline().get(0), within(1e-6));
        assertThat(model.provenance().errors()).isNotNull();
    }

    @Test
    void correctionsAreFittedAfterTheFeatures() {
        Random random = new Random(6);
        List<NumberColumn> inputs = Stream.of("a", "b", "c")
                .map(name -> new NumberColumn(name, random.doubles(20_000).toArray()))
                .toList();
        double[] target = new double[20_000];
        Arrays.setAll(
                target,
                row -> 3 * inputs.get(0).numbers()[row]
                        + Math.sin(12
                                * inputs.get(1).numbers()[row]
                                * inputs.get(2).numbers()[row])
                        + random.nextGaussian() / 4);
        Examples rows = Examples.of(inputs, new NumberColumn("claim", target));
        Model model = learn(rows, quick().setting("corrections", 5).setting("max-rounds", 1));

        assertThat(model.effects()).anyMatch(Effect::correction);
        assertThat(Metrics.of(model, rows).r2())
                .isGreaterThan(Metrics.of(model.withoutCorrections(), rows).r2() + 0.03);
        assertThat(mean(model, rows)).isCloseTo(model.target().baseline().get(0), within(1e-6));
    }

    @Test
    void oneGroupCannotSingleOutAText() {
        int[] groups = IntStream.range(0, RARE.rows())
                .map(row -> row < 396 ? 0 : row < 400 ? row : 400 + row / 8)
                .toArray();
        assertThat(singledOut(learn(RARE.withGroups(groups), quick()))).isEmpty();
    }

    @Test
    void theSampleKeepsRareClassesAndWholeGroups() {
        Examples rows = Policies.of(60_000, 6, 7).classes(-8);
        long positives = IntStream.range(0, rows.rows())
                .filter(row -> "yes".equals(rows.target().value(row)))
                .count();
        Examples sample = sample(rows);
        assertThat(IntStream.range(0, sample.rows())
                        .filter(row -> "yes".equals(sample.target().value(row))))
                .hasSize((int) positives);
        assertThat(IntStream.range(0, sample.rows())
                        .filter(row -> Policies.RARE.equals(
                                sample.inputs().column("branch").value(row))))
                .hasSize(6);
        assertThat(Arrays.stream(sample.weights()).sum()).isCloseTo(60_000, within(4000.0));

        Examples grouped = sample(rows.withGroups(
                IntStream.range(0, rows.rows()).map(row -> row / 6).toArray()));
        assertThat(Codes.of(grouped.groups()).sizes()).hasSizeBetween(280, 450).containsOnly(6);
    }

    private static Examples sample(Examples rows) {
        LocalBatches<RowBatch> batches = LocalBatches.of(rows, 5000, 4);
        return new SamplePlan(Census.of(batches, null), List.of("no", "yes"), 2000, 0)
                .draw(batches)
                .searched();
    }

    @Test
    void aFaultInAnyRowIsRefused() {
        Policies policies = Policies.of(9000, 0, 8);
        assertThatThrownBy(() -> learn(policies.amounts(row -> row == 8000 ? Double.POSITIVE_INFINITY : row), quick()))
                .isInstanceOf(InputException.class)
                .hasMessage("the target \"claim\" is infinite in 1 row. Correct or remove such rows.");
        assertThatThrownBy(() -> learn(policies.amounts(row -> row == 8000 ? -1 : row), quick().loss("count")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("never negative");
        assertThatThrownBy(() -> learn(policies.claims(), quick().exposure("age")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("the exposure \"age\" is missing");
    }
}
