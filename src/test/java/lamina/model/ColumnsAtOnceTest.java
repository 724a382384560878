package lamina.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What is computed for a whole column is what each row gives alone. */
class ColumnsAtOnceTest {
    private static final double[] NUMBERS = {0, -0.0, 1, -1, 2, 2.5, -7.25, 1e300, 20_000.5, Double.NaN};

    @Property(seed = "1", tries = 300)
    void anOperation(@ForAll Op op, @ForAll long seed) {
        Random random = new Random(seed);
        int count = random.ints(1, 5).filter(op::takes).findFirst().orElseThrow();
        double[][] columns = new double[count][];
        Arrays.setAll(columns, arg -> random.ints(40, 0, NUMBERS.length)
                .mapToDouble(i -> NUMBERS[i])
                .toArray());
        assertThat(op.applyToColumns(count, arg -> columns[arg]))
                .isEqualTo(IntStream.range(0, 40)
                        .mapToDouble(row -> op.apply(Arrays.stream(columns)
                                .mapToDouble(column -> column[row])
                                .toArray()))
                        .toArray());
    }

    @Property(seed = "2")
    void aCurve(@ForAll boolean runsBelow, @ForAll boolean runsAbove, @ForAll boolean straight) {
        Curve curve = new Curve(straight ? List.of(-1.0, 2.0) : List.of(-1.0, 0.0, 1.0, 2.5), runsBelow, runsAbove);
        short[] lines = new short[NUMBERS.length];
        double[] along = curve.place(NUMBERS, lines);
        for (int row = 0; row < lines.length - 1; row++) {
            assertThat((int) lines[row]).isEqualTo(curve.line(NUMBERS[row]));
            assertThat(along[row]).isEqualTo(curve.along(NUMBERS[row], lines[row]));
        }
    }
}
