package lamina.engine;

import static lamina.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import lamina.Made;
import lamina.Rows;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** For each rule of numeric.drl and target.drl, a search in which it fires and one in which it just misses. */
class NumericRulesTest {
    private static final Trial NOISE = numbers(300, (x, random) -> random.nextGaussian());
    private static final Trial PLANE = numbers(300, (x, random) -> x[0] + 3 * x[1] + 0.3 * random.nextGaussian());
    private static final Trial WAVES = numbers(
            1200,
            (x, random) -> Math.sin(1.5 * (x[0] + x[1])) + Math.cos(1.5 * (x[2] - x[0])) + 0.1 * random.nextGaussian());
    private static final Trial GATED = numbers(600, (x, random) -> x[0] + 2 * x[1] > 1 && x[2] > -0.5);
    private static final Trial LAW =
            positive(300, (x, random) -> x[0] * x[1] / (x[2] * x[2]) * Math.exp(0.03 * random.nextGaussian()));
    private static final Trial POSITIVE_NOISE = positive(300, (x, random) -> 50 + random.nextGaussian());
    private static final Trial LETTERS = Trial.of(Made.letters(200, 2, "ab", 1, (row, random) -> row.charAt(0) == 'a'));

    private static final Trial TRIPS = Trial.of(Rows.of("distance,speed,vehicle,y", 400, 1, (random, at) -> {
        double distance = random.nextDouble(1, 40);
        double speed = random.nextDouble(15, 80);
        double hours = distance / speed * (1 + at % 3) * Math.exp(0.05 * random.nextGaussian());
        return row(distance, speed, "v" + at % 3, hours);
    }));

    private record Case(String rule, Trial fires, Trial misses) {}

    private static Trial numbers(int rows, BiFunction<double[], Random, Object> target) {
        return Trial.of(Made.numbers(rows, 4, 1, target));
    }

    private static Trial positive(int rows, BiFunction<double[], Random, Object> target) {
        return Trial.of(Rows.of("a,b,c,y", rows, 1, (random, at) -> {
            double[] x = random.doubles(3, 1, 5).toArray();
            return row(x[0], 10 * x[1], 100 * x[2], target.apply(x, random));
        }));
    }

    private static Trial charges(String header) {
        return Trial.of(Rows.of(header, 300, 1, (random, at) -> {
            double[] x = random.doubles(3, 1, 2).toArray();
            return row(30 * x[0], 10 * x[1], 3 * x[2], 30 * x[0] + 10 * x[1] + 3 * x[2] > 65);
        }));
    }

    private static Trial times(String header) {
        return Trial.of(Rows.of(
                header,
                200,
                1,
                (random, at) ->
                        row(19_000 + random.nextInt(500), 19_600 + random.nextInt(500), random.nextGaussian())));
    }

    private static Trial slips(int every, double size, boolean bothWays) {
        return Trial.of(Rows.of(
                "x,y",
                600,
                1,
                (random, at) -> row(
                        at % 7,
                        at % 7
                                - 3
                                + 0.1 * random.nextGaussian()
                                + (at % every == 1 ? size * (bothWays && at / every % 2 == 0 ? -1 : 1) : 0))));
    }

    private static Stream<Case> cases() {
        Trial rare = Trial.of(Rows.of(
                "a,b,y",
                600,
                1,
                (random, at) ->
                        row(at < 4 ? "u" : "v", at % 2 == 0 ? "p" : "q", (at < 4 ? 6 : 0) + random.nextGaussian())));
        Trial scales = Trial.of(Rows.of("a,b,c,d,y", 300, 1, (random, at) -> {
            int[] x = random.ints(4, 1, 6).toArray();
            return row(x[0], x[1], x[2], x[3], "side " + Integer.signum(x[0] * x[1] - x[2] * x[3]));
        }));
        Trial ratios = positive(
                1200,
                (x, random) -> Math.sin(3 * Math.log(x[0] / x[1]))
                        + Math.cos(3 * Math.log(x[1] * x[2]))
                        + 0.1 * random.nextGaussian());

        return Stream.of(
                new Case(
                        "Read a time by its hour, weekday, month and day of the year",
                        times("time,b,y"),
                        times("a,b,y")),
                new Case("Read the days between two times", times("time1,time2,y"), times("time,b,y")),
                new Case("Fit the weighted sum that explains most", PLANE, PLANE.with("max-arity", 1)),
                new Case("Fit the power law that explains most", LAW, POSITIVE_NOISE),
                new Case(
                        "Multiply the two numbers whose slopes depend most on each other",
                        numbers(300, (x, random) -> x[0] * x[1] + 0.1 * random.nextGaussian()),
                        NOISE),
                new Case("Fit a formula for the whole target", LAW, LAW.with("sums", 0)),
                new Case("Fit several weighted sums together", WAVES, WAVES.with("sums", 1)),
                new Case("Fit several power laws together", ratios, WAVES),
                new Case(
                        "Sum up the numeric columns of one kind",
                        numbers(600, (x, random) -> Arrays.stream(x).max().orElseThrow()),
                        LAW),
                new Case(
                        "Add up the amounts whose names share a word",
                        charges("day charge,eveCharge,night_charge,y"),
                        charges("day charge,eveCharge,night_calls,y")),
                new Case("Keep an axis that the weak effects have outbid", TRIPS, TRIPS.with("earned-to-keep", 1e6)),
                new Case("Propose an outbid axis again", TRIPS, TRIPS.with("max-rounds", 1)),
                new Case("Cluster a constructed axis", PLANE, NOISE),
                new Case("Choose the strongest box of each size for a slanted boundary", GATED, GATED.with("sums", 0)),
                new Case(
                        "Draw one slanted boundary in place of a box's thresholds",
                        GATED,
                        numbers(600, (x, random) -> x[0] > 0 && x[1] > 0)),
                new Case("Propose a curve over a constructed axis", PLANE, NOISE),
                new Case("Propose a straight line over a constructed axis", PLANE, NOISE),
                new Case("Propose to compare the two sides of a ratio", scales, LAW),
                new Case(
                        "Withdraw a bid that gives a numeric target a region of very few rows",
                        rare,
                        rare.with("least-numeric-rows", 0)),
                new Case("Give each curve only the knots that pay", PLANE, LETTERS),
                new Case("A curve with fewer knots takes its feature's place", PLANE, LETTERS));
    }

    private static Stream<Case> targetCases() {
        return Stream.of(
                new Case(
                        "Leave out the few targets that are far from all others",
                        slips(600, 500, false),
                        slips(60, 500, false)),
                new Case("Try each loss that the target allows", LAW, LAW.with("loss", "squared")),
                new Case(
                        "Rule out a loss whose predictions are clearly further off",
                        positive(600, (x, random) -> Math.pow(x[0], 3) + Math.pow(x[1], 3) + random.nextDouble()),
                        LAW),
                new Case("Take the loss that gives the target the shortest code", LAW, POSITIVE_NOISE),
                new Case(
                        "Take a robust loss where gross errors fall on both sides",
                        slips(15, 4, true),
                        slips(15, 4, false)),
                new Case("Take the loss that was asked for", LAW.with("loss", "count"), LAW.with("loss", "squared")));
    }

    @TestFactory
    Stream<DynamicTest> eachRuleFiresAndJustMisses() {
        return Stream.concat(cases(), targetCases())
                .map(test -> DynamicTest.dynamicTest(test.rule, () -> {
                    assertThat(test.fires.firings(test.rule))
                            .as("%s: fires", test.rule)
                            .isPositive();
                    assertThat(test.misses.firings(test.rule))
                            .as("%s: misses", test.rule)
                            .isZero();
                }));
    }

    @Test
    void theDefaultsAreGivenOnce() {
        assertThat(LETTERS.firings("Defaults for numbers")).isOne();
        assertThat(LETTERS.firings("Defaults for a numeric target")).isOne();
    }
}
