package lamina.expert.constraint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import lamina.model.Op;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import org.junit.jupiter.api.Test;

class TrendTest {
    private static final Term X = Term.Apply.of(Op.POSITIVE, new Term.Input("x"));
    private static final Term Y = Term.Apply.of(Op.POSITIVE, new Term.Input("y"));
    private static final Term Z = new Term.Input("z");
    private static final List<Op> OPS = List.of(
            Op.ADD,
            Op.SUBTRACT,
            Op.MULTIPLY,
            Op.DIVIDE,
            Op.POWER,
            Op.MIN,
            Op.MAX,
            Op.ABS,
            Op.SQRT,
            Op.LOG,
            Op.FLOOR,
            Op.LESS);

    private static Trend trend(Term term, Term column) {
        return Trend.of(term, new Direction(column, Set.of(), 0, 1));
    }

    private static Term term(Random random, int depth) {
        Term constant = new Term.Constant((random.nextInt(13) - 6) / 2.0);
        if (depth == 0 || random.nextInt(5) == 0) {
            return List.of(X, X, Y, Z, constant).get(random.nextInt(5));
        }
        Op op = OPS.get(random.nextInt(OPS.size()));
        return op == Op.POWER
                ? Term.Apply.of(op, term(random, depth - 1), constant)
                : new Term.Apply(
                        op,
                        Stream.generate(() -> term(random, depth - 1))
                                .limit(op.takes(2) ? 2 : 1)
                                .toList());
    }

    @Test
    void aTermWithATrendNeitherTurnsRoundNorGoesMissing() {
        Random random = new Random(1);
        int certain = 0;
        for (int tried = 0; tried < 5000; tried++) {
            Term term = term(random, 3);
            Term column = tried % 2 == 0 ? X : Z;
            Trend trend = trend(term, column);
            if (trend != Trend.UP && trend != Trend.DOWN) {
                continue;
            }
            certain++;
            for (int row = 0; row < 30; row++) {
                double x = (1 + random.nextInt(8)) / 4.0;
                double y = (1 + random.nextInt(8)) / 4.0;
                double z = (random.nextInt(13) - 6) / 2.0;
                double step = (1 + random.nextInt(4)) / 2.0;
                Object before = PlainEvaluator.value(term, Map.of("x", x, "y", y, "z", z)::get);
                Object after = PlainEvaluator.value(
                        term,
                        Map.of("x", column.equals(X) ? x + step : x, "y", y, "z", column.equals(Z) ? z + step : z)
                                ::get);
                assertThat(after == null).as("%s", term).isEqualTo(before == null);
                if (before instanceof Double from && after instanceof Double to) {
                    assertThat(trend == Trend.UP ? to - from : from - to)
                            .as("%s", term)
                            .isGreaterThan(-1e-9);
                }
            }
        }
        assertThat(certain).isGreaterThan(700);
    }

    @Test
    void aLawOverPositiveColumnsHasATrendInEach() {
        Term law = Term.Apply.of(
                Op.LOG,
                Term.Apply.of(Op.DIVIDE, Term.Apply.of(Op.SQRT, X), Term.Apply.of(Op.POWER, Y, new Term.Constant(2))));
        assertThat(List.of(trend(law, X), trend(law, Y))).containsExactly(Trend.UP, Trend.DOWN);
        assertThat(trend(Term.Apply.of(Op.DIVIDE, Z, Y), Z)).isEqualTo(Trend.UP);
        assertThat(trend(Term.Apply.of(Op.DIVIDE, Z, Y), Y)).isEqualTo(Trend.UNKNOWN);
    }

    @Test
    void aDerivedColumnHasATrendOnlyWhereItIsReadWhole() {
        Term ratio = Term.Apply.of(Op.DIVIDE, X, Y);
        Term named = new Term.Named("ratio", ratio);
        assertThat(trend(Term.Apply.of(Op.SUBTRACT, Z, named), named)).isEqualTo(Trend.DOWN);
        assertThat(trend(ratio, named)).isEqualTo(Trend.UP);
        assertThat(trend(Term.Apply.of(Op.DIVIDE, Y, X), named)).isEqualTo(Trend.UNKNOWN);
    }
}
