package lamina.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The unboxed sort and the branchless search against plain ones. */
class SortingTest {
    private static double[] numbers(long seed) {
        Random random = new Random(seed);
        double[] odd = {0.0, -0.0, 1, -1, Double.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.MIN_VALUE};
        return IntStream.range(0, random.nextInt(60))
                .mapToDouble(i -> seed % 2 == 0
                        ? random.nextInt(9)
                        : random.nextBoolean() ? odd[random.nextInt(odd.length)] : random.nextGaussian())
                .toArray();
    }

    @Property(seed = "1", tries = 200)
    void theOrderIsThatOfAStableSort(@ForAll long seed) {
        double[] numbers = numbers(seed);
        assertThat(Sorting.order(numbers))
                .isEqualTo(IntStream.range(0, numbers.length)
                        .boxed()
                        .sorted(Comparator.comparingDouble(i -> numbers[i] + 0.0))
                        .mapToInt(i -> i)
                        .toArray());
    }

    @Property(seed = "2", tries = 200)
    void belowCountsTheSmallerNumbers(@ForAll long seed) {
        double[] sorted = Sorting.within(numbers(seed), 5);
        assertThat(sorted)
                .isEqualTo(Arrays.stream(numbers(seed))
                        .filter(x -> Math.abs(x) <= 5)
                        .sorted()
                        .toArray());
        for (double number : numbers(seed + 2)) {
            assertThat(Sorting.below(sorted, number))
                    .isEqualTo(Arrays.stream(sorted).filter(x -> x < number).count());
        }
    }
}
