package lamina;

import static lamina.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import lamina.explain.Summary;
import lamina.model.Model;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A plain, strong effect is found, and found exactly, whatever the targets and weights are like. */
class PlainEffectsTest {
    private static final String MOVE = "Move a leading candidate's thresholds to where the evidence changes";

    @Test
    void aCleanBoundaryIsOneExactThreshold() {
        Examples rows = Rows.of("x,z,y", 900, 2, (random, at) -> {
            double x = 2 * random.nextDouble();
            return row(x, random.nextDouble(), x > 1.3);
        });
        Model model = Rows.learn(rows);
        assertThat(Rows.score(model, rows)).isEqualTo(1);
        assertThat(model.parameters()).isEqualTo(2);
        assertThat(Rows.rules(model)).contains(MOVE);
    }

    @Test
    void aThresholdBetweenFewValuesNeedNotMove() {
        assertThat(Rows.rules(Rows.learn(Rows.of("x,y", 300, 2, (random, at) -> row(at % 9, at % 9 > 5)))))
                .isNotEmpty()
                .doesNotContain(MOVE);
    }

    @Test
    void bothCornersOfABoxAreExact() {
        Examples rows = Rows.of("a,b,y", 2000, 3, (random, at) -> {
            double a = random.nextDouble();
            double b = random.nextGaussian();
            return row(a, b, a > 0.37 && b < 0.21);
        });
        assertThat(Rows.score(Rows.learn(rows), rows)).isEqualTo(1);
    }

    @Test
    void aRareClassIsFoundInASampleOfTheRows() {
        Examples rows = Rows.of(
                "amount,b,y",
                12_000,
                1,
                (random, at) -> at % 1000 == 7
                        ? row(700 + random.nextDouble(), random.nextDouble(), true)
                        : row(random.nextDouble() * 500 + (at % 2) * 800, random.nextDouble(), false));
        assertThat(Rows.score(Lamina.learn(rows, Rows.options().setting("screened-rows", 2000)), rows))
                .isEqualTo(1);
    }

    @Test
    void everyCategoryHasItsOwnUtility() {
        Model model = Rows.learn(Rows.of(
                "brand,y",
                9000,
                1,
                (random, at) -> row("b" + at % 900, Math.sin(at % 900) * 3 + random.nextGaussian())));
        assertThat(IntStream.range(0, 900)
                        .mapToDouble(brand -> Math.abs(Rows.predict(model, "brand", "b" + brand) - 3 * Math.sin(brand)))
                        .limit(900)
                        .skip(880)
                        .average()
                        .orElseThrow())
                .isLessThan(0.45);
    }

    @Test
    void rareLargeAmountsCount() {
        Model model = Rows.learn(Rows.of(
                "vehicle,paid",
                4000,
                1,
                (random, at) -> row(
                        at % 2 == 0 ? "car" : "truck",
                        random.nextInt(10) > 0 ? 0 : -Math.log(random.nextDouble()) * (at % 2 == 0 ? 1000 : 10_000))));
        assertThat(Rows.predict(model, "vehicle", "car")).isBetween(60.0, 170.0);
        assertThat(Rows.predict(model, "vehicle", "truck")).isBetween(750.0, 1250.0);
        assertThat(model.provenance().mistyped()).isEmpty();
    }

    @Test
    void aHeavyTailAloneGivesNoFeature() {
        assertThat(IntStream.range(0, 10).filter(seed -> !Rows.learn(Rows.of(
                                "a,b,kind,y",
                                400,
                                seed,
                                (random, at) -> row(
                                        random.nextDouble(),
                                        random.nextGaussian(),
                                        "k" + random.nextInt(8),
                                        Math.exp(2 * random.nextGaussian()))))
                        .effects()
                        .isEmpty()))
                .hasSizeLessThan(2);
    }

    @ParameterizedTest
    @ValueSource(doubles = {99_999, -1e12, 800})
    void aMistypedTargetIsNamedAndLeftOut(double slip) {
        Model model = Rows.learn(Rows.of(
                "x,y", 500, 1, (random, at) -> row(at / 50.0, at == 40 ? slip : at / 5.0 + random.nextGaussian())));
        assertThat(Summary.of(model)).contains("Left out as mistyped");
        assertThat(model.provenance().mistyped()).containsExactly(slip);
        assertThat(Rows.predict(model, "x", 0.8)).isCloseTo(8, within(2.5));
    }

    @Test
    void andInAnUpdateToo() {
        IntFunction<Examples> batch = seed -> Rows.of(
                "x,y",
                300,
                seed,
                (random, at) -> row(at % 10, seed == 2 && at == 3 ? 5000 : at % 10 + random.nextGaussian()));
        Model first = Rows.learn(batch.apply(1));
        Model after = Rows.update(first, batch.apply(2), Rows.options());
        assertThat(after.provenance().mistyped()).containsExactly(5000.0);
        assertThat(Rows.predict(after, "x", 3)).isCloseTo(3, within(0.5));
        assertThat(Rows.update(first, batch.apply(3), Rows.options())
                        .provenance()
                        .mistyped())
                .isEmpty();
    }

    @Test
    void weightsThatUndoSamplingKeepTheEvidence() {
        Examples kept = Rows.of(
                "a,y", 1200, 1, (random, at) -> row(random.nextGaussian() + (at % 6 == 0 ? 1.5 : 0), at % 6 == 0));
        Model model = Rows.learn(Rows.weighted(kept, at -> at % 6 == 0 ? 1 : 50));
        // The log-odds are ln(200 / 50,000) + 1.5 a - 1.125.
        assertThat(Rows.predict(model, "a", 1.5)).isBetween(0.006, 0.024);
        assertThat(Rows.predict(model, "a", -1)).isLessThan(0.002);
    }

    @Test
    void oneVeryHeavyRowHidesNoEffectAndMakesNone() {
        IntToDoubleFunction heavy = at -> at == 5 ? 1e6 : 1;
        Examples rows = Rows.of("x,y", 400, 1, (random, at) -> row(at % 10, Made.draw(at % 10 > 4 ? 3 : -3, random)));
        assertThat(Rows.score(Rows.learn(Rows.weighted(rows, heavy)), rows)).isGreaterThan(0.9);
        assertThat(Rows.learn(Rows.weighted(Made.numbers(400, 4, 1, (x, random) -> random.nextBoolean()), heavy))
                        .effects())
                .isEmpty();
    }

    @Test
    void infinityIsBeyondAllOtherValues() {
        Model model = Rows.learn(Rows.of("x,z,y", 400, 1, (random, at) -> {
            double x = at % 20 == 0 ? Double.POSITIVE_INFINITY : random.nextGaussian();
            return row(x, random.nextGaussian(), x > 0);
        }));
        assertThat(Rows.predict(model, "x,z", Double.POSITIVE_INFINITY, 0)).isGreaterThan(0.9);
        assertThat(Rows.predict(model, "x,z", Double.NEGATIVE_INFINITY, 0)).isLessThan(0.1);
    }

    @Test
    void aSearchThatRanOutOfBudgetSaysSo() {
        Examples wide = Made.noise(100, 40, 1);
        assertThat(Summary.of(Lamina.learn(wide, Rows.options().setting("screening-work", 30_000)))
                        .replaceAll("\\s+", " "))
                .contains("No feature found", "ran out of budget", "pairs of columns were not tried", "sought briefly");
        assertThat(Rows.learn(Made.noise(100, 4, 1)).provenance().unfinished()).isEmpty();
        Examples plain = Rows.of("x,y", 100, 1, (random, at) -> row(at % 2, at % 2 == 0));
        assertThat(Lamina.learn(plain, Rows.options().setting("max-rounds", 1))
                        .provenance()
                        .unfinished())
                .singleElement()
                .asString()
                .contains("max-rounds");
        assertThat(Lamina.learn(plain, Rows.options().setting("max-rounds", 2))
                        .provenance()
                        .unfinished())
                .isEmpty();
    }
}
