package lamina.explain;

import static lamina.Rows.row;
import static lamina.explain.Samples.column;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Rows;
import lamina.model.Condition;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.wording.Wording;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Titles that say what a feature is, and summaries that can be said aloud. */
class TitlesTest {
    private static final Term A = column("a");
    private static final Term B = column("b");

    private static String summary(Feature feature, IntFunction<Utility> utility) {
        return Summary.of(Samples.model(
                        Samples.target(),
                        List.of(Samples.number("a"), Samples.number("b")),
                        List.of(Samples.effect(1, feature, utility))))
                .replaceAll("\\s+", " ");
    }

    private static LearnOptions quick() {
        return Rows.options().effort(LearnOptions.Effort.QUICK);
    }

    @Test
    void aTableOverSeveralColumnsIsTheirCombinationsOrTheirComparison() {
        Member three = Member.of(A, B, column("c"));
        assertThat(Wording.of(new Feature(Samples.intervals(2), List.of(three))))
                .isEqualTo("combinations of a, b and c");
        List<Region> sides = List.of(Region.of(new Condition.Less(0, 1)), Region.of(new Condition.Same(0, 1)));
        assertThat(Wording.of(new Feature(sides, List.of(Member.of(A, B))))).isEqualTo("a compared with b");
    }

    @Test
    void aSharedTableNamesItsValuesAndOneOfItsPlaces() {
        List<Member> runs = IntStream.range(0, 9)
                .mapToObj(at -> Member.of(column("p" + at), column("p" + (at + 1))))
                .toList();
        List<Region> patterns = IntStream.range(0, 9)
                .mapToObj(
                        at -> Region.of(Samples.is(0, "xo-".split("")[at / 3]), Samples.is(1, "xo-".split("")[at % 3])))
                .toList();
        assertThat(Wording.of(new Feature(patterns, runs)))
                .isEqualTo("a score for each pattern of -, o and x, added up over these 9 pairs like (p0, p1)");
    }

    @Test
    void aCountOfTruthValuesGivesTheConditionsThemselves() {
        IntFunction<Member> member = at -> Member.of(
                new Term.OneOf(column("s" + at), List.of("x")), new Term.OneOf(column("t" + at), List.of("y")));
        List<Region> pattern = List.of(Region.of(new Condition.Exactly(0, 1), new Condition.Exactly(1, 0)));
        assertThat(Wording.of(new Feature(
                        pattern, IntStream.range(0, 2).mapToObj(member).toList())))
                .isEqualTo("how many of these hold: s0 is x and t0 is not y; s1 is x and t1 is not y");
        assertThat(Wording.of(new Feature(
                        pattern, IntStream.range(0, 7).mapToObj(member).toList())))
                .isEqualTo("how many of 7 conditions like this one hold: s0 is x and t0 is not y");
    }

    @Test
    void aLongCurveShowsEveryPeakAndSaysWhereRowsAreFew() {
        double[] rush = {0, -1, 0, 3, 1, 1.1, 1.2, 4, 2, 1};
        Curve hours = new Curve(IntStream.range(0, 10).asDoubleStream().boxed().toList(), false, false);
        Feature feature = new Feature(List.of(Region.of(Curve.ANY_NUMBER)), List.of(Member.of(A)), hours);
        Effect effect =
                Samples.effect(1, feature, knot -> new Utility(List.of(rush[knot]), List.of(1.0), knot == 9 ? 3 : 100));
        Model model = Samples.model(Samples.target(), List.of(Samples.number("a")), List.of(effect));
        assertThat(Summary.of(model.with(new Utility(List.of(0.0), List.of(1.0), 903), model.effects()))
                        .replaceAll("\\s+", " "))
                .contains("falls and rises by turns: 0 at 0; -1 at 1; +3 at 3; +1 at 4; +4 at 7; +1 at 9 (3 rows)");
    }

    @Test
    void anEmptyRegionIsNeverTheHighestAndALongFormulaIsSaidOnce() {
        Term sum = Term.Apply.of(Op.ADD, column("a rather long name"), column("another long name"));
        List<Region> cells = IntStream.range(0, 12)
                .mapToObj(at -> Region.of(new Condition.Exactly(0, at % 3), new Condition.Exactly(1, at / 3)))
                .toList();
        assertThat(summary(
                        new Feature(cells, List.of(Member.of(A, sum))),
                        cell -> new Utility(List.of(cell + 0.0), List.of(1.0), cell == 11 ? 0 : 10)))
                .contains("varies over 11 regions; highest +10 (a is 1 and the sum is 3)")
                .doesNotContain("+11");
    }

    @Test
    void wholeNumbersAreListedOnlyWhereTheColumnHasNoOthers() {
        for (double step : new double[] {1, 1.25}) {
            Model model = Lamina.learn(
                    Rows.of(
                            "rank,flag,y",
                            300,
                            0,
                            (random, at) -> row(
                                    at % 3 == 2 ? 2 + step : 1 + at % 3,
                                    at % 2,
                                    3 * (at % 3 % 2) + at % 3 + 2 * (at % 2) + random.nextGaussian())),
                    quick().setting("sums", 0));
            Wording wording = Wording.in(model);
            Term rank = column("rank");
            assertThat(wording.region(Region.of(new Condition.Between(0, 1.0, 2.0, false)), List.of(rank)))
                    .isEqualTo(step == 1 ? "rank is 2" : "rank is above 1 up to 2");
            assertThat(wording.region(Region.of(new Condition.Between(0, 0.0, null, false)), List.of(column("flag"))))
                    .isEqualTo("flag is 1");
            assertThat(wording.region(Region.of(new Condition.Between(0, 0.0, null, false)), List.of(rank)))
                    .isEqualTo("rank is above 0");
        }
    }

    @Test
    void theExpertsNamesStandForWholeGroups(@TempDir Path folder) throws IOException {
        Path rules = Files.writeString(folder.resolve("names.drl"), """
                rule "Names" when then
                    insert(new Alike("the months", "a")); insert(new Alike("the months", "b"));
                    insert(new ValueGroup("late", "30")); insert(new ValueGroup("late", "60"));
                end
                """);
        List<String> states = List.of("paid", "30", "60");
        Examples bills = Rows.of(
                "a,b,c,y",
                90,
                0,
                (random, at) -> row(
                        states.get(at % 3),
                        states.get(at / 3 % 3),
                        states.get(at / 9 % 3),
                        at % 3 + random.nextGaussian()));
        Wording wording = Wording.in(Lamina.learn(bills, quick().rules(rules)));
        List<Region> late = List.of(Region.of(Samples.is(0, "60", "30")));
        assertThat(wording.feature(new Feature(late, List.of(Member.of(A), Member.of(B)))))
                .isEqualTo("number of these 2 columns among the months (a, b) that are late (60 or 30)");
        List<Region> mixed = List.of(Region.of(Samples.is(0, "paid", "30")));
        assertThat(wording.feature(new Feature(mixed, List.of(Member.of(A), Member.of(column("c"))))))
                .isEqualTo("number of these 2 columns (a, c) that are paid or 30");
    }

    @Test
    void anExposureIsSaidToBeOne() {
        Examples claims = Rows.of("years,a,y", 300, 0, (random, at) -> {
            double years = 1 + random.nextInt(9);
            return row(years, at % 2, years * (1 + at % 2) + random.nextInt(2));
        });
        Model model = Lamina.learn(claims, quick().exposure("years"));
        Effect line = model.effects().stream()
                .filter(effect -> effect.feature().columns().contains("years"))
                .findFirst()
                .orElseThrow();
        for (String words : List.of(Summary.of(model), Listing.of(model), new Lineage(model, line).text())) {
            assertThat(words)
                    .contains("years, the exposure  [given]", "given by --exposure, not learned")
                    .doesNotContain("max(", "assurance of 0");
        }
        assertThat(Summary.of(model)).contains("the prediction is in proportion to years");
    }
}
