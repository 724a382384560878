package lamina.engine;

import static lamina.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.Rows;
import lamina.engine.compile.Phases;
import lamina.fit.Block;
import lamina.fit.Curves;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.WholeTables;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.model.wording.Wording;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import lamina.simplify.Dropped;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;

/** The rules of simplify.drl, each on features that are put before it. */
class SimplifyRulesTest {
    private static final String SHORTER = "Prefer the shorter of two models that are as good within their error";
    private static final String MOST = "Drop the features that are missed least until max-features is met";
    private static final String UNTANGLE = "Say a list of else regions as plain conjunctions";
    private static final String LIMIT = "Join regions until a table is within the expert's limit";
    private static final String REFIT = "Refit the features under the expert's limit";
    private static final String JOIN = "Join regions that do not differ";
    private static final String LEVEL = "End a curve where it levels off";
    private static final String STEPS = "Say a curve over a few whole numbers as steps, if that takes no more numbers";
    private static final String ROUND = "Take the shortest threshold that parts the same rows, or nearly";
    private static final String EMPTY = "Leave no region without rows";

    private static final Term A = new Term.Input("a");
    private static final Term B = new Term.Input("b");

    /** What the rules left: the features with the rows of each region, and how often each rule fired. */
    private record Outcome(List<Feature> features, List<List<Long>> rows, Function<String, Long> fired, int dropped) {
        List<String> regions() {
            Feature only = features.get(0);
            return IntStream.range(0, only.cells())
                    .mapToObj(cell -> only.curve() == null
                            ? Wording.of(
                                    only.regions().get(cell),
                                    only.members().get(0).axes())
                            : "knot " + Wording.number(only.curve().knots().get(cell)))
                    .toList();
        }

        long firings(String rule) {
            return fired.apply(rule);
        }
    }

    /** Runs the phases of simplifying, but for that which chooses knots, on these features fitted together. */
    private static Outcome simplified(Trial trial, Function<Study, List<Proposal>> features) {
        try (Search search = trial.open()) {
            Study study = search.study();
            List<Proposal> proposals = features.apply(study);
            Evaluation evaluation = new Evaluation(study)
                    .fittedAs(study.start()
                            .plus(proposals.stream().map(study::block).toList(), block -> true)
                            .refitted());
            Session session = search.session();
            session.insert(evaluation);
            proposals.forEach(proposal -> session.insert(
                    new Accepted(Candidate.unpriced(proposal, Level.PATTERN, "pls0", evaluation), 10, 1)));
            Stream.concat(Phases.SHORTENING.stream(), Phases.CLOSING.stream())
                    .filter(phase -> !phase.equals("simplify"))
                    .forEach(session::fireBuiltIn);
            List<Block> blocks = session.facts(Evaluation.class).get(0).fit().blocks();
            assertThat(session.facts(Accepted.class))
                    .extracting(feature -> feature.candidate().proposal())
                    .containsExactlyInAnyOrderElementsOf(
                            blocks.stream().map(Block::proposal).toList());
            return new Outcome(
                    blocks.stream().map(block -> block.proposal().feature()).toList(),
                    blocks.stream()
                            .map(block -> Arrays.stream(block.design()
                                            .support(study.variables().counts()))
                                    .limit(block.design().regions())
                                    .boxed()
                                    .toList())
                            .toList(),
                    session.trace()::count,
                    session.facts(Dropped.class).stream()
                            .mapToInt(fact -> fact.features().size())
                            .sum());
        }
    }

    /** Every pair of whole numbers below 6 many times, with errors that cancel in each pair. */
    private static Trial grid(BiFunction<Integer, Integer, Double> mean) {
        return Trial.of(Rows.of(
                "a,b,y",
                720,
                0,
                (random, at) -> row(at % 6, at / 6 % 6, mean.apply(at % 6, at / 6 % 6) + (at / 36 % 2 - 0.5))));
    }

    /** Hundredths from 0 to 10, each twice, with errors that cancel. */
    private static Trial line(DoubleUnaryOperator mean) {
        return Trial.of(Rows.of(
                "a,y",
                2000,
                0,
                (random, at) -> row(at / 2 / 100.0, mean.applyAsDouble(at / 2 / 100.0) + (at % 2 - 0.5))));
    }

    private static Function<Study, List<Proposal>> table(Term... axes) {
        return study -> List.of(WholeTables.of(List.of(Member.of(axes)), study.variables(), 99, 0, false));
    }

    private static Function<Study, List<Proposal>> tables(Term... each) {
        return study -> Stream.of(each)
                .flatMap(axis -> table(axis).apply(study).stream())
                .toList();
    }

    private static Function<Study, List<Proposal>> curve(double... knots) {
        return study -> List.of(Curves.through(
                A, study.variables(), knots, IntStream.range(0, knots.length).toArray(), 0, false));
    }

    private static Function<Study, List<Proposal>> list(Member member, Region... regions) {
        return study -> List.of(Proposal.of(new Feature(List.of(regions), List.of(member)), 0));
    }

    private static Condition upTo(int axis, double most) {
        return new Condition.Between(axis, null, most, false);
    }

    @Test
    void ofTwoFeaturesThatSayTheSameOneGoes() {
        Examples twins = Rows.of(
                "a,b,y", 600, 1, (random, at) -> row("a" + at % 3, "b" + at % 3, at % 3 + random.nextGaussian()));
        Outcome same = simplified(Trial.of(twins), tables(A, B));
        assertThat(same.features()).hasSize(1);
        assertThat(same.firings(SHORTER)).isEqualTo(1);
        assertThat(same.dropped()).isEqualTo(1);
        assertThat(simplified(Trial.of(twins).with("simplify", "off"), tables(A, B))
                        .features())
                .hasSize(2);
    }

    @Test
    void aSlightEffectThatIsSureStays() {
        Outcome both = simplified(grid((a, b) -> a + 0.05 * b), tables(A, B));
        assertThat(both.features()).hasSize(2);
        assertThat(both.firings(SHORTER) + both.firings(MOST)).isZero();
    }

    @Test
    void maxFeaturesKeepsWhatWouldBeMissedMost() {
        Trial trial = grid((a, b) -> 0.5 * a + b);
        Outcome one = simplified(trial.with("max-features", 1), tables(A, B));
        assertThat(one.features()).singleElement().matches(feature -> feature.columns()
                .contains("b"));
        assertThat(one.firings(MOST)).isEqualTo(1);
        assertThat(simplified(trial.with("max-features", 2), tables(A, B)).firings(MOST))
                .isZero();
    }

    @Test
    void anElseListBecomesConjunctions() {
        Trial trial = grid((a, b) -> a > 2 ? 0.0 : b > 1 ? 2.0 : 5.0);
        Outcome plain = simplified(
                trial, list(Member.of(A, B), Region.of(upTo(0, 2), upTo(1, 1)), Region.of(upTo(0, 2)), Region.of()));
        assertThat(plain.regions())
                .containsExactly(
                        "a is at most 2 and b is at most 1", "a is at most 2 and b is above 1", "a is above 2");
        assertThat(plain.firings(UNTANGLE)).isEqualTo(1);
    }

    @Test
    void anElseStaysAfterAComparisonOrWhereConjunctionsWouldBeTooMany() {
        Trial trial = grid((a, b) -> a < b ? 5.0 : a <= 2 ? 2.0 : 0.0);
        assertThat(simplified(trial, list(Member.of(A, B), Region.of(new Condition.Less(0, 1)), Region.of(upTo(0, 2))))
                        .firings(UNTANGLE))
                .isZero();
        Function<Study, List<Proposal>> corner = list(Member.of(A, B), Region.of(upTo(0, 2), upTo(1, 1)), Region.of());
        Trial raised = grid((a, b) -> a <= 2 && b <= 1 ? 5.0 : 0.0);
        assertThat(simplified(raised.with("max-regions", 2), corner).firings(UNTANGLE))
                .isZero();
        assertThat(simplified(raised.with("max-regions", 3), corner).firings(UNTANGLE))
                .isEqualTo(1);
    }

    @Test
    void likeRegionsAreJoinedAndAnAxisThatMakesNoDifferenceGoes() {
        Outcome joined = simplified(grid((a, b) -> a > 3 ? 3.0 : 0.0), table(A, B));
        assertThat(joined.regions()).containsExactly("a is at most 3", "a is above 3");
        assertThat(joined.features().get(0).columns()).containsExactly("a");
        assertThat(joined.firings(JOIN)).isEqualTo(1);
        assertThat(joined.firings("Adopt the simpler forms")).isEqualTo(1);
    }

    @Test
    void regionsThatDifferALittleAreNotJoined() {
        Outcome apart = simplified(grid((a, b) -> 0.1 * a), table(A));
        assertThat(apart.regions()).hasSize(6);
        assertThat(apart.firings(JOIN) + apart.firings(EMPTY) + apart.firings(LIMIT) + apart.firings(REFIT))
                .isZero();
        assertThat(apart.firings("Adopt the simpler forms")).isZero();
    }

    @Test
    void aRegionOfOneClassIsNotJoinedToOneOfTheOther() {
        Examples sure =
                Rows.of("a,y", 300, 0, (random, at) -> row(at < 3 ? "rare" : "v" + at % 2, at < 3 || at % 2 == 0));
        assertThat(simplified(Trial.of(sure), table(A)).regions()).contains("a is v1");
    }

    @Test
    void aCurveEndsWhereItLevelsOff() {
        Outcome level = simplified(line(a -> Math.min(a, 4)), curve(0, 4, 10));
        assertThat(level.regions()).containsExactly("knot 0", "knot 4");
        assertThat(level.firings(LEVEL)).isEqualTo(1);
        assertThat(simplified(line(a -> Math.min(a, 4) + a / 50), curve(0, 4, 10))
                        .firings(LEVEL))
                .isZero();
    }

    @Test
    void aCurveOverCountsBecomesStepsOnlyIfThatIsNoLonger() {
        Outcome steps = simplified(grid((a, b) -> a == 2 ? 3.0 : 0.0), curve(0, 1, 2, 3, 5));
        assertThat(steps.regions()).containsExactly("a is at most 1", "a is above 1 up to 2", "a is above 2");
        assertThat(steps.firings(STEPS)).isEqualTo(1);
        assertThat(simplified(grid((a, b) -> 1.0 * a), curve(0, 5)).firings(STEPS))
                .isZero();
    }

    @Test
    void aSharpThresholdKeepsItsRowsAndASlightOneIsRounded() {
        Function<Study, List<Proposal>> cut = list(Member.of(A), Region.of(upTo(0, 5.129999999999995)));
        assertThat(simplified(line(a -> a < 5.125 ? 5 : 0), cut).regions()).containsExactly("a is at most 5.12");
        assertThat(simplified(line(a -> a < 5.125 ? 0.08 : 0), cut).regions()).containsExactly("a is at most 5.1");
        assertThat(simplified(line(a -> a < 5.125 ? 5 : 0), list(Member.of(A), Region.of(upTo(0, 5.12))))
                        .firings(ROUND))
                .isZero();
    }

    @Test
    void noRegionIsLeftWithoutRows() {
        Examples triangle = Rows.of("a,b,y", 900, 0, (random, at) -> {
            int a = random.nextInt(4);
            int b = random.nextInt(a + 1);
            return row("a" + a, "b" + b, 3.0 * a * a + 7 * b + 1 + random.nextGaussian());
        });
        Outcome full = simplified(Trial.of(triangle), table(A, B));
        assertThat(full.rows().get(0)).hasSize(10).doesNotContain(0L);
        assertThat(full.firings(EMPTY) + full.firings(JOIN)).isPositive();
        Outcome forced = simplified(Trial.of(triangle).with("loss-to-join", 0.0), table(A, B));
        assertThat(forced.rows().get(0)).hasSize(10).doesNotContain(0L);
        assertThat(forced.firings(EMPTY)).isEqualTo(1);
    }

    @Test
    void theLimitsHoldForTablesAndCurves() {
        Map<String, Object> limits = Map.of("max-regions", 4, "least-rows", 150);
        Trial grid = grid((a, b) -> 1.0 * a * b);
        Trial line = line(a -> a * a);
        for (Outcome limited : List.of(
                simplified(under(grid, limits), table(A, B)),
                simplified(under(grid, limits), curve(0, 1, 2, 3, 4, 5)),
                simplified(under(line, limits), curve(-50, 0.1, 1, 2, 4, 6, 8, 9.9, 50)))) {
            assertThat(limited.rows().get(0)).hasSizeBetween(2, 4).allMatch(rows -> rows >= 150);
            assertThat(limited.firings(LIMIT)).isEqualTo(1);
            assertThat(limited.firings(REFIT)).isEqualTo(1);
            assertThat(limited.firings("Hold both limits at once")).isEqualTo(1);
        }
    }

    private static Trial under(Trial trial, Map<String, Object> settings) {
        return new Trial(trial.examples(), trial.method(), trial.layout(), settings, trial.rules());
    }

    @Test
    void maxRegionsHoldsForAWholeTableOnlyIfTheExpertSetsIt() {
        Trial trial = grid((a, b) -> 1.0 * a * b + a + b);
        assertThat(simplified(trial, table(A, B)).regions()).hasSizeGreaterThan(8);
        Outcome set = simplified(trial.with("max-regions", 8), table(A, B));
        assertThat(set.regions()).hasSizeBetween(2, 8);
        assertThat(set.firings("An expert's max-regions holds for every table")).isEqualTo(1);
        assertThat(set.firings("An expert's least-rows holds for every table")).isZero();
    }

    @Test
    void aFeatureWithNoFormWithinTheLimitsIsDropped() {
        Function<Study, List<Proposal>> corner = list(Member.of(A, B), Region.of(upTo(0, 0), upTo(1, 0)));
        Trial trial = grid((a, b) -> a + b == 0 ? 9.0 : 0.0);
        assertThat(simplified(trial.with("least-rows", 20), corner).features()).hasSize(1);
        Outcome thin = simplified(trial.with("least-rows", 21), corner);
        assertThat(thin.features()).isEmpty();
        assertThat(thin.dropped()).isEqualTo(1);
    }

    @Test
    void aBidForTooFewRowsIsWithdrawn() {
        String rule = "Withdraw a bid for fewer rows than least-rows";
        Trial trial =
                grid((a, b) -> a + b == 0 ? 9.0 : 0.0).with("max-rounds", 1).with("sums", 0);
        assertThat(trial.with("least-rows", 21).firings(rule)).isPositive();
        assertThat(trial.firings(rule)).isZero();
    }

    @Test
    void aPatternsRegionsAreJoinedWithinTheirError() {
        String rule = "Join a pattern's few regions where they differ by less than their error";
        Function<Study, List<Proposal>> halves = list(
                Member.of(A, B),
                Region.of(upTo(0, 2), upTo(1, 2)),
                Region.of(upTo(0, 2), new Condition.Between(1, 2.0, null, false)));
        Outcome noise = simplified(grid((a, b) -> a > 2 ? 0 : b > 2 ? 3.045 : 3.0), halves);
        assertThat(noise.regions()).containsExactly("a is at most 2");
        assertThat(noise.firings(rule)).isEqualTo(1);
        assertThat(simplified(grid((a, b) -> a > 2 ? 0 : b > 2 ? 3.06 : 3.0), halves)
                        .firings(rule))
                .isZero();
    }

    /** A tree that tests a, then b, then c. */
    private static Function<Study, List<Proposal>> tree() {
        IntFunction<Condition> high = axis -> new Condition.Between(axis, 0.0, null, false);
        return list(
                Member.of(A, B, new Term.Input("c")),
                Region.of(high.apply(0), high.apply(1)),
                Region.of(high.apply(0), upTo(1, 0), high.apply(2)),
                Region.of(high.apply(0), upTo(1, 0), upTo(2, 0)),
                Region.of(upTo(0, 0), high.apply(1), high.apply(2)),
                Region.of(upTo(0, 0), high.apply(1), upTo(2, 0)),
                Region.of(upTo(0, 0), upTo(1, 0), high.apply(2)));
    }

    private static Trial bits(double... means) {
        return Trial.of(Rows.of(
                "a,b,c,y",
                800,
                0,
                (random, at) -> row(at / 4 % 2, at / 2 % 2, at % 2, means[at % 8] + (at / 8 % 2 - 0.5))));
    }

    @Test
    void aTreeComesApartOnlyWhereFewerConditionsSayTheSame() {
        String rule = "Take a tree of regions apart into plain conjunctions";
        Outcome apart = simplified(bits(0, 2, 0, 2, 0, 2, 5, 5), tree());
        assertThat(apart.firings(rule)).isEqualTo(1);
        assertThat(apart.features())
                .hasSizeLessThanOrEqualTo(3)
                .allMatch(feature -> feature.regions().size() == 1);
        assertThat(apart.features()).extracting(Wording::of).contains("a is above 0 and b is above 0");
        assertThat(simplified(bits(0, 2, 0, 2, 0, 2, 5, 5).by("pls1"), tree()).firings(rule))
                .isZero();
        Function<Study, List<Proposal>> plain = list(
                Member.of(A, B, new Term.Input("c")),
                Region.of(upTo(0, 0), upTo(1, 0), upTo(2, 0)),
                Region.of(new Condition.Between(0, 0.0, null, false)));
        assertThat(simplified(bits(9, 0, 0, 0, 3, 3, 3, 3), plain).firings(rule))
                .isZero();
    }

    @Test
    void blanksAreNamedOnlyWhereThereWereSome() {
        Function<Study, List<Proposal>> low = list(Member.of(A), Region.of(new Condition.Between(0, null, 2.0, true)));
        assertThat(simplified(grid((a, b) -> a > 2 ? 3.0 : 0.0), low).regions()).containsExactly("a is at most 2");
        Examples gaps = Rows.of(
                "a,y",
                300,
                0,
                (random, at) -> row(at % 6 == 0 ? null : (Object) (at % 6), at % 6 / 3 + random.nextGaussian()));
        assertThat(simplified(Trial.of(gaps), low).regions()).containsExactly("a is at most 2 or missing");
    }

    @Test
    void aKnotLosesTheDigitsOfItsArithmetic() {
        assertThat(simplified(line(a -> Math.abs(a - 4)), curve(0, 4.000000000000001, 10))
                        .regions())
                .contains("knot 4");
    }
}
