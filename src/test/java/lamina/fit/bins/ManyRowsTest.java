package lamina.fit.bins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Quantiles of very many rows come from a sample. */
class ManyRowsTest {
    @Test
    void theSampleKeepsTheEndsAndTheQuantiles() {
        double[] numbers = new Random(1).doubles(100_000).toArray();
        numbers[5] = -9;
        numbers[6] = 77;
        numbers[7] = Double.NaN;
        numbers[8] = 1000;
        double[] sorted = QuantileCuts.sorted(numbers, 100);
        assertThat(sorted).hasSizeLessThan(50_000).startsWith(-9).endsWith(77).isSorted();
        assertThat(QuantileCuts.of(sorted, 4)).containsExactly(new double[] {0.25, 0.5, 0.75}, within(0.01));
    }

    @Test
    void aColumnOfFewValuesLosesNoRareOne() {
        double[] numbers = new double[100_000];
        Arrays.setAll(numbers, row -> row < 20 ? row : 0);
        assertThat(QuantileCuts.distinct(QuantileCuts.sorted(numbers, 100))).isEqualTo(20);
    }
}
