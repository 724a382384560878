package lamina.explain.difficulty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;

class ConceptVariationTest {
    private static final int ROWS = 30;

    @Property(tries = 60, seed = "1")
    void equalsMeasuringEveryDistanceWhole(@ForAll long seed, @ForAll @IntRange(min = 1, max = 150) int width) {
        Random random = new Random(seed);
        List<Column> inputs = IntStream.range(0, width)
                .mapToObj(at -> column("c" + at, random))
                .toList();
        int[] classes = random.ints(ROWS, 0, 3).toArray();
        List<double[]> scaled = inputs.stream().map(ConceptVariation::scaled).toList();

        assertThat(new ConceptVariation(inputs, classes, Examples.ones(ROWS)).share())
                .isCloseTo(
                        IntStream.range(0, ROWS)
                                .mapToDouble(row -> around(row, scaled, classes))
                                .average()
                                .orElseThrow(),
                        within(1e-12));
    }

    /** Text, bits or a few numbers, with some missing. */
    private static Column column(String name, Random random) {
        double[] values = random.ints(ROWS, -1, 2 + random.nextInt(2) * random.nextInt(9))
                .mapToDouble(value -> value < 0 ? Double.NaN : value)
                .toArray();
        return random.nextBoolean()
                ? new NumberColumn(name, values)
                : TextColumn.of(
                        name,
                        Arrays.stream(values)
                                .<@Nullable String>mapToObj(value -> Double.isNaN(value) ? null : "v" + value)
                                .toList());
    }

    private static double around(int row, List<double[]> columns, int[] classes) {
        double[] distances = IntStream.range(0, ROWS)
                .mapToDouble(other -> columns.stream()
                        .mapToDouble(column -> gap(column[row], column[other]))
                        .sum())
                .toArray();
        double least = Arrays.stream(distances).filter(gap -> gap > 0).min().orElseThrow();
        return IntStream.range(0, ROWS)
                .filter(other -> Math.abs(distances[other] - least) < 1e-9)
                .mapToDouble(other -> classes[other] == classes[row] ? 0 : 1)
                .average()
                .orElseThrow();
    }

    private static double gap(double one, double other) {
        return Double.isNaN(one) || Double.isNaN(other)
                ? Double.isNaN(one) == Double.isNaN(other) ? 0 : 1
                : Math.min(1, Math.abs(one - other));
    }
}
