package lamina.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.Rows;
import lamina.fit.Curves;
import lamina.fit.Studies;
import lamina.fit.Study;
import lamina.fit.sums.Design;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The passes over a curve's rows, and the merging of its knots, against the plain meaning of a curve. */
class CurvesTest {
    private static final int ROWS = 40;

    private static Study study(long seed) {
        return Studies.of(Rows.of(
                "a,b,y",
                ROWS,
                seed,
                (random, at) -> Rows.row(
                        random.nextInt(8) == 0 ? null : (Object) random.nextGaussian(),
                        random.nextGaussian(),
                        "c" + at % 3)));
    }

    @Property(tries = 30, seed = "1")
    void aDesignHoldsTheSharesOfThePlainEvaluator(@ForAll long seed, @ForAll boolean shared, @ForAll boolean runs) {
        Study study = study(seed);
        Feature one = Curves.smooth(new Term.Input("a"), study.variables(), 8, 0, false)
                .feature();
        Feature feature = new Feature(
                one.regions(),
                shared ? List.of(one.members().get(0), new Member(List.of(new Term.Input("b")), -1)) : one.members(),
                new Curve(one.curve().knots().subList(1, 6), runs, !runs));
        Design design = Design.of(feature, study.variables());
        double[] values = new Random(seed).doubles(ROWS).toArray();
        for (int cell = 0; cell < feature.cells(); cell++) {
            int at = cell;
            double[] plain = IntStream.range(0, ROWS)
                    .mapToDouble(row -> feature.members().stream()
                            .mapToDouble(member -> member.sign()
                                    * feature.shares(PlainEvaluator.point(
                                            member, study.examples().inputs().row(row)))[at])
                            .sum())
                    .toArray();
            assertThat(design.counts(cell, ROWS)).containsExactly(plain, within(1e-4));
            assertThat(design.gather(values, 1)[cell]).isCloseTo(Vectors.dot(plain, values), within(1e-3));
        }
    }

    @Property(tries = 30, seed = "1")
    void mixingAHessianEqualsCountingTheFewerKnots(@ForAll long seed) {
        Study study = study(seed);
        Term term = new Term.Input("b");
        double[] knots = Curves.knots(study.variables().numbers(term), 8);
        int[] kept = {0, 1 + Math.floorMod(seed, 6), 7};
        int[] first = IntStream.range(0, 8).map(knot -> knot < kept[1] ? 0 : 1).toArray();
        double[] next = IntStream.range(0, 8)
                .mapToDouble(knot -> (knots[knot] - knots[kept[first[knot]]])
                        / (knots[kept[first[knot] + 1]] - knots[kept[first[knot]]]))
                .toArray();
        Function<int[], Hessian> counted = some -> Design.of(
                        Curves.through(term, study.variables(), knots, some, 0, false)
                                .feature(),
                        study.variables())
                .curvature(study.start().evidence());
        double[] utilities = new Random(seed).doubles(9).toArray();
        assertThat(counted.apply(IntStream.range(0, 8).toArray())
                        .mixed(first, next, 3)
                        .times(utilities))
                .containsExactly(counted.apply(kept).times(utilities), within(1e-9));
    }
}
