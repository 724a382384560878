package lamina.explain;

import static lamina.explain.Samples.column;
import static lamina.explain.Samples.effect;
import static lamina.explain.Samples.intervals;
import static lamina.explain.Samples.utility;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import org.junit.jupiter.api.Test;

class SummaryTest {
    private static Model tables(int count, int regions, IntToDoubleFunction utility) {
        List<InputColumn> inputs = IntStream.range(0, count)
                .mapToObj(at -> Samples.number("column " + at))
                .toList();
        List<Effect> effects = IntStream.range(0, count)
                .mapToObj(at -> effect(
                        at + 1,
                        new Feature(intervals(regions), List.of(Member.of(column("column " + at)))),
                        region -> utility(utility.applyAsDouble(region))))
                .toList();
        return Samples.model(Samples.target("no", "yes"), inputs, effects);
    }

    @Test
    void aNewcomerReadsHowTheGameIsWon() {
        assertThat(Summary.of(Samples.game(Samples.lines(8))))
                .contains("number of these 8 triples that are x, x, x")
                .contains("with none: lost (98%)", "with one: won (98%)")
                .contains("(a, b, c), (d, e, f)", "(c, e, g)")
                .contains("\"Merge alike patterns\" (rules/merge.drl:14)")
                .contains("97.5%", "65.0%")
                .contains(
                        "(game/advice.drl:3): fired 2 times",
                        "supported by the data",
                        "(game/advice.drl:9): never fired");
    }

    @Test
    void noFeatureIsSaidPlainly() {
        assertThat(Summary.of(Samples.game())).contains("No feature found");
    }

    @Test
    void eightyFeaturesFitOneScreen() {
        String summary = Summary.of(tables(80, 128, region -> region));
        assertThat(summary.lines()).hasSizeLessThan(36).allMatch(line -> line.length() <= 100);
        assertThat(summary).contains("74 more");
    }

    @Test
    void aRegionWithNoRowsAndNoUtilityIsLeftOut() {
        Feature steps = new Feature(Samples.intervals(3), List.of(Member.of(Samples.column("age"))));
        Effect effect = Samples.effect(
                1, steps, region -> region == 1 ? new Utility(List.of(0.0), List.of(1.0), 0) : Samples.utility(0));
        assertThat(Summary.of(Samples.model(Samples.target(), List.of(Samples.number("age")), List.of(effect))))
                .contains("at most 1:", "above 2:")
                .doesNotContain("up to 2");
    }

    @Test
    void aTrendIsNamedOnlyWhereThereIsOne() {
        assertThat(Summary.of(tables(1, 20, region -> region)))
                .contains("    rises from 0 (at most 1) to +19 (above 19)");
        assertThat(Summary.of(tables(1, 20, region -> region == 5 ? -0.3 : -region / 10.0)))
                .contains("mostly falls from 0");
        assertThat(Summary.of(tables(1, 20, region -> region == 5 ? 0 : -region / 10.0)))
                .contains("falls and rises by turns", "; 0 (above 5 up to 6)");
        assertThat(Summary.of(tables(1, 20, region -> region == 19 ? 5 : region % 2 * 1e-15)))
                .contains("    rises from 0");
        assertThat(Summary.of(tables(1, 20, region -> Math.abs(region - 9))))
                .contains("falls, then rises", "; 0 (above 9 up to 10)");
    }

    @Test
    void aPieceCountsForBothSides() {
        Function<String, Member> against =
                square -> new Member(List.of(new Term.Swap(column(square), List.of("x", "o"), List.of("o", "x"))), -1);
        Feature material = new Feature(
                List.of(Region.of(Samples.is(0, "x")), Region.of(Samples.is(0, "o"))),
                List.of(Member.of(column("a")), Member.of(column("b")), against.apply("b"), against.apply("a")));
        Model game = Samples.game();
        assertThat(Summary.of(Samples.model(
                        game.target(),
                        game.inputs(),
                        List.of(effect(1, material, region -> utility(region == 0 ? 3 : 1))))))
                .contains("number of each of [x, o] in these 2 columns (a, b), minus the same with x/o exchanged")
                .contains("each x: +2; each o: -2");
    }

    @Test
    void namedPartsAreDefinedAndAGroupIsOneProduction() {
        Term part = new Term.Named("p1", new Term.Named("p2", Term.Apply.of(Op.EQUAL, column("a"), column("b"))));
        Feature formula = new Feature(List.of(Region.of(new Condition.Exactly(0, 1))), List.of(Member.of(part)));
        assertThat(Summary.of(Samples.game(formula))).contains("where p1 = p2; p2 = a equals b");

        Model game = Samples.game(Samples.lines(3));
        Effect rows = game.effects().get(0);
        Origin origin = new Origin(Level.GROUP, "pls0", List.of("shift down"), 9, Samples.MERGE, List.of());
        Effect group = new Effect("f1", rows.feature(), rows.utilities(), origin, 1, false);
        assertThat(Summary.of(Samples.model(game.target(), game.inputs(), List.of(group))))
                .contains("(a, b, c) + {shift down} -> 3 places");
    }
}
