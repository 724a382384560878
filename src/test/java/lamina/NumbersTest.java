package lamina;

import static lamina.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Target;
import lamina.model.wording.Wording;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.Reading;
import org.junit.jupiter.api.Test;

/** What is constructed from measurements, on rows that it was not learned from. */
class NumbersTest {
    private static final String STEP = "Propose a step where the target jumps along a curve";
    private static final String THRESHOLD = "Say a curve that imitates a jump as a threshold";
    private static final String ASSURED = "A feature that took the place of others is assured by all that it explains";

    private static Examples law(int rows, long seed, double noise, ToDoubleFunction<double[]> law) {
        return Rows.of("a,b,c,idle,y", rows, seed, (random, at) -> {
            double[] x = random.doubles(4, 1, 5).toArray();
            return row(
                    7 * x[0],
                    0.03 * x[1],
                    400 * x[2],
                    x[3],
                    law.applyAsDouble(x) * (1 + noise * random.nextGaussian()));
        });
    }

    private static String axis(Model model) {
        return Wording.of(
                model.effects().get(0).feature().members().get(0).axes().get(0));
    }

    @Test
    void aPowerLawIsOneFeatureWithExactExponentsAndGoesOn() {
        Model model = Rows.learn(law(200, 1, 0.03, x -> x[0] * Math.pow(x[1], 3) / Math.sqrt(x[2])));
        assertThat(model.effects()).hasSize(1);
        assertThat(axis(model)).contains("a * b^3 / sqrt(c)");
        assertThat(Rows.predict(model, "a,b,c", 7 * 20, 0.03 * 10, 400 * 4)).isCloseTo(10_000, withinPercentage(2));
    }

    @Test
    void aSumOrADifferenceMayBeAFactor() {
        for (ToDoubleFunction<double[]> law : List.<ToDoubleFunction<double[]>>of(
                x -> x[0] / (x[1] + 2 * x[2]),
                x -> (x[0] - x[1]) * x[2],
                x -> Math.hypot(x[0], x[1]),
                x -> x[0] * x[1] / (x[0] + x[1]))) {
            Model model = Rows.learn(law(300, 1, 0.02, law));
            assertThat(Rows.score(model, law(500, 2, 0, law))).isGreaterThan(0.9995);
            assertThat(model.columns()).doesNotContain("idle");
        }
    }

    @Test
    void twoProductsAreComparedExactly() {
        IntFunction<Examples> scales = seed -> Rows.of("a,b,c,d,y", 200, seed, (random, at) -> {
            int[] x = random.ints(4, 1, 6).toArray();
            return row(x[0], x[1], x[2], x[3], "side " + Integer.signum(x[0] * x[1] - x[2] * x[3]));
        });
        Model model = Rows.learn(scales.apply(1));
        assertThat(model.effects()).hasSize(1);
        assertThat(Wording.of(model.effects().get(0).feature())).contains("a * b", "c * d");
        assertThat(Rows.score(model, scales.apply(2))).isOne();
    }

    @Test
    void aColumnsUnitChangesNoPrediction() {
        double[][] predictions = Stream.of(0, 3, -2)
                .map(power -> {
                    IntFunction<Examples> rows = seed -> Rows.of("a,b,c,y", 300, seed, (random, at) -> {
                        int a = random.nextInt(3000);
                        int b = random.nextInt(80);
                        double c = random.nextGaussian();
                        return row(
                                BigDecimal.valueOf(a).scaleByPowerOfTen(power),
                                b,
                                c,
                                Math.abs(a / 1000.0 - b / 30.0) + c * c + 0.2 * random.nextGaussian());
                    });
                    return Lamina.predict(
                                    Rows.learn(rows.apply(1)), rows.apply(2).inputs())
                            .stream()
                            .mapToDouble(Prediction::value)
                            .toArray();
                })
                .toArray(double[][]::new);
        assertThat(predictions[1]).containsExactly(predictions[0], within(1e-6));
        assertThat(predictions[2]).containsExactly(predictions[0], within(1e-6));
    }

    @Test
    void aLineHasTwoKnotsAndABendFewMore() {
        Model line = Rows.learn(
                Rows.of("x,y", 500, 1, (random, at) -> row(at * 0.37, at - 250 + 20 * random.nextGaussian())));
        assertThat(line.effects().get(0).utilities()).hasSizeLessThan(4);
        assertThat(Rows.predict(line, "x", 370)).isCloseTo(750, withinPercentage(8));
        Model bend = Rows.learn(Rows.of(
                "x,y", 500, 1, (random, at) -> row(at * 0.37, Math.min(0, at - 200) + 5 * random.nextGaussian())));
        assertThat(bend.effects().get(0).utilities()).hasSizeBetween(3, 6);
        assertThat(Rows.predict(bend, "x", 900)).isCloseTo(0, within(4.0));
    }

    @Test
    void aLawThatTookTheWeakEffectsPlaceIsNotTentative() {
        Examples prices = Rows.of("area,rooms,zone,age,y", 300, 1, (random, at) -> {
            double area = 30 + 170 * random.nextDouble();
            double rooms = 1 + 5 * random.nextDouble();
            int age = random.nextInt(80);
            return row(
                    area,
                    rooms,
                    "z" + at % 3,
                    age,
                    area / rooms * Math.exp(0.8 * (at % 3) - 0.01 * age + 0.15 * random.nextGaussian()));
        });
        Model model = Lamina.learn(prices, Rows.options().setting("assurance-to-confirm", 50.0));
        assertThat(Rows.rules(model)).contains(ASSURED);
        assertThat(model.effects()).noneMatch(Effect::tentative);
        assertThat(Rows.rules(Rows.learn(law(200, 1, 0.03, x -> x[0] * x[1]))))
                .isNotEmpty()
                .doesNotContain(ASSURED);
    }

    @Test
    void aJumpStaysAJump() {
        Model model = Rows.learn(Rows.of(
                "x,y",
                600,
                1,
                (random, at) -> row(at * 0.37, at / 60.0 - 20 + (at > 333 ? 30 : 0) + random.nextGaussian())));
        assertThat(Rows.predict(model, "x", 334 * 0.37) - Rows.predict(model, "x", 333 * 0.37))
                .isCloseTo(30, within(2.0));
        assertThat(model.effects()).hasSize(2);
        assertThat(Rows.rules(model)).contains(STEP);
    }

    private static Examples ages(DoubleUnaryOperator effect) {
        return Rows.of("age,x,kind,y", 600, 1, (random, at) -> {
            int age = 18 + random.nextInt(63);
            double x = 10 * random.nextDouble();
            return row(
                    age,
                    x,
                    "k" + at % 3,
                    effect.applyAsDouble(age) + 0.12 * x + 0.5 * (at % 3) + 0.3 * random.nextGaussian());
        });
    }

    @Test
    void aJumpAmongOtherEffectsIsAThresholdAndASlopeIsNone() {
        Model level = Rows.learn(ages(age -> age < 30 ? 1.1 : 0));
        assertThat(Rows.rules(level)).contains(THRESHOLD);
        assertThat(level.effects()).hasSize(3);
        assertThat(rise(level, 29, 30)).isCloseTo(-1.1, within(0.1));
        assertThat(rise(level, 30, 80)).isZero();

        Model sloping = Rows.learn(ages(age -> (age > 60 ? 1.1 : 0) - 0.02 * age));
        assertThat(rise(sloping, 60, 61)).isCloseTo(1.08, within(0.15));
        assertThat(rise(sloping, 20, 60)).isCloseTo(-0.8, within(0.15));

        assertThat(Rows.rules(Rows.learn(ages(age -> 1.1 / (1 + Math.exp((age - 40) / 4))))))
                .isNotEmpty()
                .doesNotContain(THRESHOLD);
    }

    private static double rise(Model model, int from, int to) {
        return Rows.predict(model, "age,x,kind", to, 5, "k1") - Rows.predict(model, "age,x,kind", from, 5, "k1");
    }

    @Test
    void aBendIsNoJump() {
        assertThat(Rows.rules(Rows.learn(Rows.of(
                        "x,y",
                        600,
                        1,
                        (random, at) -> row(at * 0.37, Math.abs(at - 333) / 9.0 - 20 + random.nextGaussian())))))
                .isNotEmpty()
                .doesNotContain(STEP);
    }

    @Test
    void theLargestOfAlikeColumnsIsFound() {
        assertThat(axis(Rows.learn(Made.numbers(
                        800, 5, 1, (x, random) -> Arrays.stream(x).max().orElseThrow() + 0.2 * random.nextGaussian()))))
                .isEqualTo("max(c0, c1, c2, c3, c4)");
    }

    @Test
    void anAmountIsNeverPredictedNegativeAndAddsUp() {
        Examples amounts = Rows.of("x,z,y", 800, 1, (random, at) -> {
            double x = random.nextGaussian();
            double z = random.nextGaussian();
            return row(x, z, Math.exp(x + 0.5 * z + 0.7 * random.nextGaussian()));
        });
        Model model = Rows.learn(amounts);
        assertThat(model.target().link()).isEqualTo(Target.Link.LOG);
        assertThat(Lamina.predict(model, amounts.inputs()).stream()
                        .mapToDouble(Prediction::value)
                        .sum())
                .isCloseTo(
                        Arrays.stream(((NumberColumn) amounts.target()).numbers())
                                .sum(),
                        withinPercentage(0.1));
        Model plain = Rows.learn(
                Rows.of("x,y", 300, 1, (random, at) -> row(at * 0.37, 100 + at + 10 * random.nextGaussian())));
        assertThat(Rows.predict(plain, "x", -500)).isZero();
    }

    @Test
    void aLawSurvivesAnUpdate() {
        ToDoubleFunction<double[]> law = x -> x[0] * x[1] / x[2];
        Model model = Rows.update(Rows.learn(law(200, 1, 0.05, law)), law(200, 2, 0.05, law), Rows.options());
        assertThat(model.effects()).hasSize(1);
        assertThat(Rows.score(model, law(500, 3, 0, law))).isGreaterThan(0.9995);
    }

    @Test
    void noiseInPositiveColumnsAndTimesGivesNoFeature() {
        assertThat(IntStream.range(0, 20).filter(seed -> {
                    Examples rows = Rows.of(
                            "a,b,c,start,end,y",
                            150 + 20 * seed,
                            seed,
                            (random, at) -> row(
                                    Math.exp(random.nextGaussian()),
                                    1 + random.nextDouble(),
                                    50 * random.nextDouble(),
                                    19_000 + 800 * random.nextDouble(),
                                    20_000 + random.nextInt(800),
                                    seed % 3 == 0
                                            ? (Object) random.nextBoolean()
                                            : (Object)
                                                    (seed % 3 == 1
                                                            ? random.nextGaussian()
                                                            : Math.exp(random.nextGaussian()))));
                    return !new Learner(Rows.options())
                            .learn(new Dataset(rows, Reading.PLAIN, List.of("start", "end"), List.of(), List.of()))
                            .effects()
                            .isEmpty();
                }))
                .hasSizeLessThan(2);
    }
}
