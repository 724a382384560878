package lamina.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.Random;
import java.util.stream.IntStream;
import lamina.fit.bins.Variable;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class MeasurementsTest {
    @Property(seed = "1", tries = 60)
    void theUnrolledSumsAreThePlainOnes(
            @ForAll @IntRange(min = 1, max = 11) int width, @ForAll @IntRange(min = 1, max = 11) int rows) {
        Random random = new Random(31L * width + rows);
        double[][] columns = IntStream.range(0, width)
                .mapToObj(j -> random.doubles(rows).toArray())
                .toArray(double[][]::new);
        Measurements inputs =
                new Measurements(Collections.<Variable>nCopies(width, null), false, new int[rows], columns, null, null);
        double[] ofAxes = random.doubles(width).toArray();
        double[] ofRows = random.doubles(rows).toArray();
        double[] along = new double[rows];
        double[] sums = new double[width];
        for (int j = 0; j < width; j++) {
            for (int row = 0; row < rows; row++) {
                along[row] += ofAxes[j] * columns[j][row];
                sums[j] += ofRows[row] * columns[j][row];
            }
        }
        assertThat(inputs.along(ofAxes)).containsExactly(along, within(1e-12));
        assertThat(inputs.sums(ofRows)).containsExactly(sums, within(1e-12));
    }
}
