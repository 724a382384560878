package lamina.fit.sums;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.Made;
import lamina.fit.BestLiteral;
import lamina.fit.Guidance;
import lamina.fit.Proposal;
import lamina.fit.Screening;
import lamina.fit.Studies;
import lamina.fit.Study;
import lamina.fit.bins.Grid;
import lamina.fit.bins.Layout;
import lamina.fit.bins.QuantileCuts;
import lamina.fit.bins.Variable;
import lamina.fit.bins.Variables;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.PlainEvaluator;
import lamina.model.RandomModels;
import lamina.pls0.Superposition;
import lamina.pls0.cluster.CellTally;
import lamina.pls0.cluster.ConjunctionScreen;
import lamina.pls0.cluster.RowTally;
import lamina.pls0.overlay.Recruitment;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.Table;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Each fast way of counting against a plain one. */
class CountingTest {
    private static Examples graded(long seed) {
        return Made.letters(
                150,
                6,
                "0123",
                seed,
                (row, random) ->
                        "g" + (row.charAt(0) + row.charAt(1) + random.nextInt(3)) / 2 % (2 + Math.floorMod(seed, 2)));
    }

    private static void assertCountsArePlain(Feature feature, Variables variables, Table table) {
        Design design = Design.of(feature, variables);
        if (feature.curve() != null) {
            for (int cell = 0; cell < design.regions(); cell++) {
                int at = cell;
                assertThat(design.counts(cell, table.rows()))
                        .containsExactly(
                                IntStream.range(0, table.rows())
                                        .mapToDouble(row -> feature.members().stream()
                                                .mapToDouble(member -> member.sign()
                                                        * feature.shares(PlainEvaluator.point(member, table.row(row)))[
                                                                at])
                                                .sum())
                                        .toArray(),
                                within(1e-6));
            }
            return;
        }
        for (int region = 0; region < design.regions(); region++) {
            int at = region;
            assertThat(design.counts(region, table.rows()))
                    .isEqualTo(IntStream.range(0, table.rows())
                            .mapToDouble(row -> PlainEvaluator.counts(feature, table.row(row))[at])
                            .toArray());
            assertThat(design.support(variables.counts())[region])
                    .isEqualTo(IntStream.range(0, table.rows())
                            .filter(row -> feature.members().stream()
                                    .anyMatch(member -> PlainEvaluator.region(feature, member, table.row(row)) == at))
                            .count());
        }
    }

    @Property(seed = "1", tries = 60)
    void aDesignCountsWhatTheLanguageMeans(@ForAll long seed) {
        RandomModels.Case random = RandomModels.of(seed);
        Table table = random.table();
        Variables variables = Variables.of(
                Examples.of(table.columns(), new NumberColumn("y", new double[table.rows()])),
                Guidance.NONE,
                Layout.NONE,
                List.of());
        random.model().effects().stream().forEach(effect -> assertCountsArePlain(effect.feature(), variables, table));
    }

    @Property(seed = "2", tries = 10)
    void binnedNumbersCountAsTheirPrintedThresholdsDo(@ForAll long seed) {
        Examples examples = Made.numbers(300, 3, seed, (x, random) -> x[0] > 0.3 && x[1] < x[2]);
        Study study = Studies.of(examples);
        Screening survey = Studies.first(study);
        Stream.concat(
                        study.weakTables().stream().map(Proposal::feature),
                        ConjunctionScreen.strongest(survey, survey.axes()).stream()
                                .map(Superposition::feature))
                .forEach(feature -> assertCountsArePlain(feature, study.variables(), examples.inputs()));
    }

    @Property(seed = "3", tries = 30)
    void theBestLiteralIsTheBestOfAllTriedOneByOne(@ForAll long seed) {
        Screening survey = Studies.first(Studies.of(graded(seed)));
        Variable axis = survey.axes().get(0);
        double[] sums = new double[(axis.scale().size() + 1) * survey.width()];
        survey.tally(axis.codes(), IntStream.range(0, survey.rows()).toArray(), survey.rows(), sums);
        double plain = axis.scale().literals().stream()
                .mapToDouble(literal -> {
                    double[] sides = new double[2 * survey.width()];
                    short[] side = new short[survey.rows()];
                    IntStream.range(0, side.length)
                            .forEach(row -> side[row] = (short) (literal.holds(axis.codes()[row]) ? 0 : 1));
                    survey.tally(side, sides);
                    return survey.gain(sides, survey.totals(), Double.NEGATIVE_INFINITY) - literal.cost();
                })
                .max()
                .orElseThrow();
        assertThat(BestLiteral.best(survey, axis.scale(), sums, survey.totals()).assurance())
                .isCloseTo(plain, within(1e-6));
    }

    @Property(seed = "4", tries = 30)
    void anOverlayOfOneMemberIsTheGroundCase(@ForAll long seed) {
        Screening survey = Studies.first(Studies.of(graded(seed)));
        Member member = Superposition.member(survey.axes().subList(0, 2));
        Grid grid = Grid.of(survey.axes(member).stream().map(Variable::scale).toList(), 4, List.of());
        int[] all = IntStream.range(0, grid.cells()).toArray();
        int[] some = new Random(seed).ints(0, grid.cells()).distinct().limit(5).toArray();
        assertThat(RowTally.of(survey, grid, List.of(member))
                        .within(all)
                        .assurance(some, 5, 0, Double.NEGATIVE_INFINITY))
                .isCloseTo(
                        CellTally.of(survey, grid, member).within(all).assurance(some, 5, 0, Double.NEGATIVE_INFINITY),
                        within(1e-6));
    }

    private static Recruitment finished(Recruitment recruitment) {
        return Stream.concat(recruitment.tryRecruiting().stream(), recruitment.tryShedding().stream())
                .filter(change -> change.gain() > 0)
                .findFirst()
                .map(change -> finished(change.result()))
                .orElse(recruitment);
    }

    @Property(seed = "5", tries = 20)
    void noSingleMemberAddedOrShedImprovesARecruitedClass(@ForAll long seed) {
        Examples examples = Made.letters(
                400,
                7,
                "ab",
                seed,
                (row, random) ->
                        Made.draw(2.0 * row.substring(0, 4).replace("b", "").length() - 4, random));
        Screening survey = Studies.first(Studies.of(examples));
        Superposition first = Superposition.unsplit(survey, survey.axes().subList(0, 1));
        Superposition recruited = Recruitment.around(first.after(first.trySplit())).stream()
                .map(CountingTest::finished)
                .max(Comparator.comparingDouble(Recruitment::assurance))
                .orElseThrow()
                .overlay()
                .superposition();
        for (Variable axis : survey.axes()) {
            List<Member> changed = new ArrayList<>(recruited.members());
            if (!changed.remove(Member.of(axis.term()))) {
                changed.add(Member.of(axis.term()));
            }
            assertThat(recruited
                            .over(changed, 1 + Recruitment.cost(7, changed.size()))
                            .assurance())
                    .isLessThan(recruited.assurance());
        }
    }

    @Property(seed = "6")
    void aCutPartsItsNeighbours(@ForAll double one, @ForAll double other) {
        double low = Math.min(one, other);
        double high = one == other ? Math.nextUp(low) : Math.max(one, other);
        if (Double.isFinite(high)) {
            assertThat(QuantileCuts.between(low, high))
                    .isGreaterThanOrEqualTo(low)
                    .isLessThan(high);
        }
    }
}
