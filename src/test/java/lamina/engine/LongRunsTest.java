package lamina.engine;

import static lamina.engine.Concept.ones;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import lamina.engine.Concept.Outcome;
import org.junit.jupiter.api.Test;

/** Runs of one value grow longer on evidence. */
class LongRunsTest {
    static final String RULE = "Lengthen a run while that raises its assurance";
    private static final Concept FIVE_IN_A_ROW = Concept.onBits(
                    9, x -> IntStream.range(0, 5).anyMatch(first -> ones(x, first, first + 5) == 5))
            .on(600);

    @Test
    void lengthenARunWhileThatRaisesItsAssurance() {
        Outcome outcome = FIVE_IN_A_ROW.learn("pls0", "max-rounds", 1);
        assertThat(outcome.fired(RULE)).isGreaterThan(1);
        assertThat(outcome.definitions().get(0)).endsWith("that are 1, 1, 1, 1, 1");
        assertThat(FIVE_IN_A_ROW.learn("pls0", "max-rounds", 1, "max-arity", 3).fired(RULE))
                .isZero();
        assertThat(Concept.noise(9).learn("pls0").fired(RULE)).isZero();
    }
}
