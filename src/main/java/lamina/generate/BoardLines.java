package lamina.generate;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Random boards of 7 rows and 6 columns, for measuring speed. Each open line of four counts for the side that has two or
 * more on it, and the better side tends to win.
 */
public final class BoardLines {
    private static final int HEIGHT = 7;
    private static final int WIDTH = 6;
    private static final int[][] STEPS = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    private static final int[] WORTH = {0, 0, 1, 4, 6};

    public static final List<String> HEADER = Stream.concat(
                    IntStream.range(0, HEIGHT * WIDTH).mapToObj(i -> (char) ('a' + i / WIDTH) + "" + (i % WIDTH + 1)),
                    Stream.of("result"))
            .toList();

    private BoardLines() {}

    /** An endless run of boards. */
    public static Stream<List<String>> boards(long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> row(random));
    }

    private static List<String> row(Random random) {
        List<String> board = random.ints(HEIGHT * WIDTH, 0, 8)
                .mapToObj(draw -> draw == 0 ? "x" : draw == 1 ? "o" : "-")
                .toList();
        double lead = 2 * random.nextGaussian();
        for (int square = 0; square < board.size(); square++) {
            for (int[] step : STEPS) {
                lead += worth(board, square / WIDTH, square % WIDTH, step);
            }
        }
        return Stream.concat(board.stream(), Stream.of(lead > 1 ? "win" : lead < -1 ? "loss" : "draw"))
                .toList();
    }

    private static int worth(List<String> board, int row, int column, int[] step) {
        int lastColumn = column + 3 * step[1];
        if (row + 3 * step[0] >= HEIGHT || lastColumn < 0 || lastColumn >= WIDTH) {
            return 0;
        }
        List<String> line = IntStream.range(0, 4)
                .mapToObj(i -> board.get((row + i * step[0]) * WIDTH + column + i * step[1]))
                .toList();
        int x = Collections.frequency(line, "x");
        int o = Collections.frequency(line, "o");
        return (o == 0 ? WORTH[x] : 0) - (x == 0 ? WORTH[o] : 0);
    }
}
