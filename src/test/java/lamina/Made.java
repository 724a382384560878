package lamina;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.generate.Poker;
import lamina.generate.TicTacToe;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/** Tables with a known concept, the same for the same seed. */
public final class Made {
    public static final int[][] SCATTERED_PAIRS = {
        {3, 17}, {20, 1}, {8, 12}, {5, 22}, {14, 0}, {10, 7}, {23, 16}, {19, 11}
    };

    private Made() {}

    /** Columns c0, c1 and so on, each cell a random one of the letters, with the target that the concept gives a row. */
    public static Examples letters(
            int rows, int columns, String letters, long seed, BiFunction<String, Random, Object> concept) {
        Random random = new Random(seed);
        List<List<String>> table = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            List<String> cells = random.ints(columns, 0, letters.length())
                    .mapToObj(i -> letters.substring(i, i + 1))
                    .collect(Collectors.toList());
            cells.add(String.valueOf(concept.apply(String.join("", cells), random)));
            table.add(cells);
        }
        return of(names(columns), table);
    }

    /** The same with columns of normal numbers. */
    public static Examples numbers(int rows, int columns, long seed, BiFunction<double[], Random, Object> concept) {
        Random random = new Random(seed);
        List<List<String>> table = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            double[] x =
                    DoubleStream.generate(random::nextGaussian).limit(columns).toArray();
            table.add(Stream.concat(Arrays.stream(x).boxed(), Stream.of(concept.apply(x, random)))
                    .map(String::valueOf)
                    .toList());
        }
        return of(names(columns), table);
    }

    private static List<String> names(int columns) {
        return Stream.concat(IntStream.range(0, columns).mapToObj(i -> "c" + i), Stream.of("class"))
                .toList();
    }

    /** The last column is the target. A column whose first cell is a number holds numbers; "?" is missing. */
    public static Examples of(List<String> header, List<List<String>> rows) {
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < header.size(); i++) {
            int at = i;
            List<String> cells = rows.stream()
                    .map(row -> row.get(at).equals("?") ? null : row.get(at))
                    .toList();
            columns.add(
                    rows.get(0).get(i).matches("-?\\d.*")
                            ? new NumberColumn(
                                    header.get(i),
                                    cells.stream()
                                            .mapToDouble(cell -> cell == null ? Double.NaN : Double.parseDouble(cell))
                                            .toArray())
                            : TextColumn.of(header.get(i), cells));
        }
        return Examples.of(columns.subList(0, columns.size() - 1), columns.get(columns.size() - 1));
    }

    /** True with the probability that these log-odds give. */
    public static boolean draw(double logOdds, Random random) {
        return random.nextDouble() < 1 / (1 + Math.exp(-logOdds));
    }

    public static Examples ticTacToe() {
        return of(TicTacToe.HEADER, TicTacToe.endings(0).toList());
    }

    /** The rows of a shuffled table from one place up to another. */
    public static Examples part(Examples examples, int from, int to, long seed) {
        List<Integer> order = IntStream.range(0, examples.rows()).boxed().collect(Collectors.toList());
        Collections.shuffle(order, new Random(seed));
        return examples.select(
                order.subList(from, to).stream().mapToInt(Integer::intValue).toArray());
    }

    public static Examples poker(int rows, long seed) {
        return of(Poker.HEADER, Poker.hands(seed).limit(rows).toList());
    }

    public static Examples noise(int rows, int columns, long seed) {
        return letters(rows, columns, "abc", seed, (row, random) -> random.nextBoolean());
    }

    /** The more of the scattered pairs read a, b, the likelier the class. */
    public static Examples pairs(int rows, long seed) {
        return letters(
                rows,
                24,
                "abc",
                seed,
                (row, random) -> draw(
                        1.5
                                        * Arrays.stream(SCATTERED_PAIRS)
                                                .filter(pair ->
                                                        row.charAt(pair[0]) == 'a' && row.charAt(pair[1]) == 'b')
                                                .count()
                                - 1.3,
                        random));
    }

    /** How many places of a square grid hold a, with b to the right of it and a below it. */
    public static long corners(String row, int side) {
        return IntStream.range(0, side * (side - 1))
                .filter(i -> i % side < side - 1
                        && row.charAt(i) == 'a'
                        && row.charAt(i + 1) == 'b'
                        && row.charAt(i + side) == 'a')
                .count();
    }

    /** Three causes, and their majority: it says most alone, and nothing beside them. */
    public static Examples proxied() {
        Random random = new Random(1);
        int[] causes = random.ints(3000, 0, 8).toArray();
        List<Column> columns = IntStream.range(0, 4)
                .<Column>mapToObj(column -> TextColumn.of(
                        "c" + column,
                        Arrays.stream(causes)
                                .mapToObj(bits ->
                                        column + ":" + (column < 3 ? bits >> column & 1 : Integer.bitCount(bits) / 2))
                                .toList()))
                .toList();
        return Examples.of(
                columns,
                TextColumn.of(
                        "y",
                        Arrays.stream(causes)
                                .mapToObj(bits -> String.valueOf(draw(2 * Integer.bitCount(bits) - 3, random)))
                                .toList()));
    }
}
