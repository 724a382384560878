package lamina.generate;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table of any size, for measuring speed. Odd columns hold numbers and even ones letters. The class depends on a slope,
 * a bend, a few weak effects and two interactions among the first twelve; all further columns are noise.
 */
public final class WideTable {
    public static final int FEWEST_COLUMNS = 12;
    public static final int USUAL_COLUMNS = 40;

    private WideTable() {}

    public static List<String> header(int columns) {
        return Stream.concat(IntStream.rangeClosed(1, columns).mapToObj(i -> "c" + i), Stream.of("class"))
                .toList();
    }

    /** An endless run of rows. */
    public static Stream<List<String>> rows(int columns, long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> row(columns, random));
    }

    private static List<String> row(int columns, Random random) {
        int[] x = new int[columns];
        Arrays.setAll(x, i -> i % 2 == 0 ? (int) Math.round(100 * random.nextGaussian()) : random.nextInt(5));
        double logOdds = x[0] / 100.0
                - Math.abs(x[2]) / 80.0
                + (x[8] + x[10]) / 400.0
                + (x[9] - x[11]) / 6.0
                + (x[1] == 0 && x[3] == 1 ? 2.5 : 0)
                + (x[4] > 50 && x[5] < 2 ? 2 : 0);
        String label = random.nextDouble() < 1 / (1 + StrictMath.exp(-logOdds)) ? "yes" : "no";
        return Stream.concat(
                        IntStream.range(0, columns)
                                .mapToObj(i -> i % 2 == 0 ? String.valueOf(x[i]) : "pqrst".substring(x[i], x[i] + 1)),
                        Stream.of(label))
                .toList();
    }
}
