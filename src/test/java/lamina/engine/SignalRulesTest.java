package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.Stream;
import lamina.signal.Signals;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** For each rule of signals.drl, a search in which it fires and one in which it just misses. */
class SignalRulesTest {
    private static final Trial FOUND = quick(Trial.of(Signals.notches(24, 80, 1)));
    private static final Trial NOTCH = FOUND.on("sequence");
    private static final Trial WAVES =
            quick(Trial.of(Signals.waves(32, 3, 45, 1))).on("sequence");
    private static final Trial NOISE = chain(0, 0).on("sequence");
    private static final Trial SUM = chain(0.8, 1);

    private record Case(String rule, Trial fires, Trial misses) {}

    private static Trial quick(Trial trial) {
        return trial.with("max-rounds", 1)
                .with("sums", 0)
                .with("rows-with-variants", 90)
                .with("most-shapes", 12);
    }

    private static Trial chain(double correlation, double slope) {
        return quick(Trial.of(Signals.of(16, 80, 1, (random, at) -> {
            double[] x = Signals.chain(16, correlation, random);
            return new Signals.Drawn(x, slope * (x[2] - x[11]) + 0.2 * random.nextGaussian());
        })));
    }

    private static Stream<Case> cases() {
        Trial bits = quick(Trial.of(Signals.of(
                8,
                40,
                1,
                (random, at) ->
                        new Signals.Drawn(random.ints(8, 0, 5).asDoubleStream().toArray(), at % 2 == 0))));
        Trial survey = quick(Trial.of(Signals.of(16, 80, 1, (random, at) -> {
            double mood = random.nextGaussian();
            return new Signals.Drawn(
                    Arrays.stream(Signals.chain(16, 0, random))
                            .map(own -> own + mood)
                            .toArray(),
                    mood > 0);
        })));
        Trial few = quick(Trial.of(Signals.notches(24, 20, 1))).on("sequence");
        Trial apart = WAVES.knowing(Experts.stating("Apart(\"t1\", \"t32\")"));
        return Stream.of(
                new Case("Numbers that are laid out in a sequence are a signal", NOISE, bits.on("sequence")),
                new Case(
                        "A grid of numbers whose neighbours move together is an image",
                        quick(Trial.of(Signals.strokes(30, 1))).on("grid:6x6"),
                        NOISE.on("grid:4x4")),
                new Case("Neighbouring columns that plainly are a signal need no layout", SUM, survey),
                new Case(
                        "Neighbouring columns that plainly are a signal need no layout",
                        FOUND,
                        SUM.with("signals", "laid-out")),
                new Case(
                        "Measure rises, bends and short shapes of the signals at every stride",
                        NOISE,
                        NOISE.with("max-arity", 2)),
                new Case("Try the few shapes that each pay for their name", NOISE, survey),
                new Case(
                        "Try all shapes together, tied more or less to their places",
                        NOISE,
                        NOISE.with("most-shapes", 0)),
                new Case("Try the places as they are", NOISE, survey),
                new Case(
                        "Give up the shapes of a signal that was only found, unless they clearly beat its places",
                        SUM,
                        SUM.on("sequence")),
                new Case("Give up a few shapes that may be lucky, if all together come near them", few, NOTCH),
                new Case("Give up all shapes together, if a few that are beyond luck come near them", NOTCH, few),
                new Case("Keep the best shapes if they beat a table for each place", NOTCH, NOISE),
                new Case("Propose a line over each shape", WAVES, SUM),
                new Case("Refuse a shape that breaks hard knowledge", apart, WAVES),
                new Case("Choose again without the shapes that a rule refuses", apart, WAVES),
                new Case("A few shapes that no rule refuses are primitives", NOTCH, WAVES),
                new Case("Take many shapes together, if no rule refuses one", WAVES, NOTCH),
                new Case("Clear the lines that were shown at the gate", NOTCH, NOISE),
                new Case("Put the lines of many shapes in their stand-in's place", WAVES, NOTCH),
                new Case("Each of many shapes is a feature of the model", WAVES, NOTCH));
    }

    @TestFactory
    Stream<DynamicTest> eachRuleFiresAndJustMisses() {
        return cases().map(test -> DynamicTest.dynamicTest(test.rule, () -> {
            assertThat(test.fires.firings(test.rule)).as("%s: fires", test.rule).isPositive();
            assertThat(test.misses.firings(test.rule))
                    .as("%s: misses", test.rule)
                    .isZero();
        }));
    }

    @Test
    void theDefaultsAreGivenOnce() {
        assertThat(NOISE.firings("Defaults for signals")).isOne();
    }
}
