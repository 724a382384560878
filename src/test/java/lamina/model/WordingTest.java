package lamina.model;

import static lamina.explain.Samples.column;
import static lamina.explain.Samples.is;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lamina.explain.Samples;
import lamina.model.wording.Wording;
import lamina.table.Row;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class WordingTest {
    private static final Term A = column("a");
    private static final Term B = column("b");
    private static final Feature EQUAL_PAIRS = new Feature(
            List.of(Region.of(new Condition.Same(0, 1))),
            List.of(Member.of(A, B), Member.of(A, column("c")), Member.of(B, column("c")), Member.of(B, column("d"))));
    private static final Term PAIRS = new Term.Count(EQUAL_PAIRS, 0);

    private static String at(Term axis, Condition condition) {
        return Wording.of(Region.of(condition), List.of(axis));
    }

    private static Condition between(Double above, Double atMost) {
        return new Condition.Between(0, above, atMost, false);
    }

    @Test
    void aThresholdIsPrintedToTheLastDigit() {
        assertThat(at(A, between(2.0, 0.1 + 0.2))).isEqualTo("a is above 2 up to 0.30000000000000004");
        assertThat(at(A, new Condition.Between(0, null, 1e7, true))).isEqualTo("a is at most 10000000 or missing");
        assertThat(at(A, new Condition.Among(0, List.of(), true))).isEqualTo("a is missing");
    }

    @Property(seed = "1", tries = 200)
    void aPrintedNumberReadsBackAsItself(@ForAll long bits) {
        double value = Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L);
        if (Double.isFinite(value)) {
            assertThat(Double.parseDouble(Wording.number(value))).isEqualTo(value);
        }
    }

    @Test
    void aCountIsAWholeNumber() {
        assertThat(at(PAIRS, between(2.0, 3.0))).isEqualTo("exactly 3 of {(a, b), (a, c), (b, c), (b, d)} are equal");
        assertThat(at(PAIRS, between(null, 0.5))).startsWith("none of");
        assertThat(at(PAIRS, between(0.5, 3.0))).startsWith("1 to 3 of");
        assertThat(at(PAIRS, between(2.5, null))).startsWith("at least 3 of");
        assertThat(at(Term.Apply.of(Op.MODULO, PAIRS, new Term.Constant(3)), between(null, 0.5)))
                .endsWith("modulo 3) is 0");
    }

    @Test
    void aModelNamesItsCountsAndDates() {
        Wording wording = Wording.in(Samples.model(
                Samples.target(),
                List.of(new InputColumn("a", InputColumn.Type.DATE, List.of(), null)),
                List.of(Samples.effect(1, EQUAL_PAIRS, region -> Samples.utility(1)))));
        assertThat(wording.region(Region.of(between(1.0, 2.0)), List.of(PAIRS))).isEqualTo("f1's count is 2");
        assertThat(wording.region(Region.of(between(19_000.0, 19_001.5)), List.of(A)))
                .isEqualTo("a is after 2022-01-08 up to 2022-01-09 12:00");
    }

    @Test
    void swapsRanksAndGroupsAreSaidInTheColumnsOwnValues() {
        Feature graded = new Feature(
                List.of(Region.of(between(null, 1.0)), Region.of(between(1.0, null))),
                List.of(Member.of(new Term.Rank(A, List.of("low", "mid", "high")))));
        assertThat(Wording.of(graded)).isEqualTo(Wording.of(A));
        assertThat(Wording.in(RandomModels.of(1).model()).step(graded, 1)).isEqualTo("mid or high");
        Term swapped = new Term.Swap(A, List.of("x", "o", "b"), List.of("o", "b", "x"));
        assertThat(at(swapped, is(0, "x"))).isEqualTo("a is b");
        assertThat(at(new Term.Rank(A, List.of("low", "mid", "high")), between(1.0, null)))
                .isEqualTo("a is mid or high");
        assertThat(at(new Term.OneOf(A, List.of("x")), new Condition.Exactly(0, 0)))
                .isEqualTo("a is not x");
    }

    @Test
    void formulasKeepTheirBracketsAndTheirNamedParts() {
        Term part = new Term.Named("p1", Term.Apply.of(Op.AND, A, B));
        Term either = Term.Apply.of(Op.OR, Term.Apply.of(Op.NOT, part), Term.Apply.of(Op.LESS, A, B));
        assertThat(Wording.of(Term.Apply.of(Op.AND, either, A)))
                .isEqualTo("(not p1 or a is less than b) and a is not 0");
        assertThat(Wording.of(Term.Apply.of(Op.SUBTRACT, A, Term.Apply.of(Op.SUBTRACT, A, B))))
                .isEqualTo("a - (a - b)");
        assertThat(at(Term.Apply.of(Op.PARITY, A, B), new Condition.Exactly(0, 0)))
                .startsWith("parity of 2: an even number");
    }

    @Test
    void aUsersTextCannotPassForPartOfTheSentence() {
        assertThat(at(A, is(0, "missing", "this or that", "line\nbreak", "-")))
                .isEqualTo("a is \"missing\", \"this or that\", line\\x0abreak or -");
    }

    @Property(seed = "1", tries = 150)
    void aRegionThatAnEarlierOneTakesPointsFromSaysSo(@ForAll @IntRange(max = 9999) int seed) {
        RandomModels.Case random = RandomModels.of(seed);
        Wording wording = Wording.in(random.model());
        for (Effect effect : random.model().effects()) {
            Feature feature = effect.feature();
            assertThat(wording.feature(feature)).isNotBlank();
            for (int row = 0; row < random.table().rows(); row++) {
                Row cells = random.seen(row);
                Object[] point = feature.members().get(0).axes().stream()
                        .map(axis -> PlainEvaluator.value(axis, cells))
                        .toArray();
                for (int region = feature.regionAt(point) + 1;
                        region < Math.min(4, feature.regions().size());
                        region++) {
                    if (feature.regions().get(region).holds(point)) {
                        assertThat(wording.unless(feature, region)).contains("unless");
                    }
                }
            }
        }
    }

    @Test
    void aWeightedSumHasNoNeedlessBrackets() {
        Term day = new Term.Input("day");
        Term product = Term.Apply.of(Op.MULTIPLY, new Term.Constant(0.5), new Term.Input("eve"));
        assertThat(Wording.of(Term.Apply.of(Op.ADD, day, product))).isEqualTo("day + 0.5 * eve");
        assertThat(Wording.of(Term.Apply.of(Op.SUBTRACT, day, Term.Apply.of(Op.ADD, day, day))))
                .isEqualTo("day - (day + day)");
    }
}
