package lamina.search.fifteen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.search.BestFirst;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FifteenPuzzleTest {
    private static final FifteenPuzzle PUZZLE = FifteenPuzzle.DISTANCES;

    private static String text(List<Integer> tiles) {
        return tiles.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    /** The fewest tiles to take out of a line, by trying every subset. */
    private static int plainLeaving(List<Integer> line) {
        return IntStream.range(0, 1 << line.size())
                .mapToObj(kept -> IntStream.range(0, line.size())
                        .filter(i -> (kept >> i & 1) == 1)
                        .mapToObj(line::get)
                        .toList())
                .filter(rest -> rest.equals(rest.stream().sorted().toList()))
                .mapToInt(rest -> line.size() - rest.size())
                .min()
                .orElseThrow();
    }

    @Property(tries = 200, seed = "1")
    void linearConflictAgreesWithItsDefinition(@ForAll long seed) {
        Board board = PUZZLE.scramble(60, new SplittableRandom(seed));
        int leaving = 0;
        for (int i = 0; i < 4; i++) {
            int line = i;
            leaving += plainLeaving(IntStream.range(0, 4)
                    .map(at -> board.tile(4 * line + at))
                    .filter(tile -> tile > 0 && tile / 4 == line)
                    .boxed()
                    .toList());
            leaving += plainLeaving(IntStream.range(0, 4)
                    .map(at -> board.tile(4 * at + line))
                    .filter(tile -> tile > 0 && tile % 4 == line)
                    .boxed()
                    .toList());
        }
        int[] distances = new int[15];
        PUZZLE.describe(board, distances);
        assertThat(Baseline.LINEAR_CONFLICT.of(board))
                .isEqualTo(Arrays.stream(distances).sum() + 2.0 * leaving);
    }

    @Property(tries = 15, seed = "1")
    void atWeightOneTheBaselinesAreAsShortAsBreadthFirst(@ForAll long seed) {
        Board board = PUZZLE.scramble(12, new SplittableRandom(seed));
        int shortest =
                new BestFirst<>(PUZZLE, state -> 0, 1, 100_000).solve(board).length();
        for (Baseline baseline : Baseline.values()) {
            List<Board> path =
                    new BestFirst<>(PUZZLE, baseline, 1, 100_000).solve(board).path();
            assertThat(path).hasSize(shortest + 1).startsWith(board).endsWith(Board.GOAL);
            IntStream.range(1, path.size())
                    .forEach(i -> assertThat(PUZZLE.successors(path.get(i - 1))).contains(path.get(i)));
        }
    }

    @Property(tries = 50, seed = "1")
    void exchangingTwoTilesMakesAPuzzleUnsolvable(@ForAll long seed) {
        Board board = PUZZLE.scramble(40 + (int) (seed & 1), new SplittableRandom(seed));
        List<Integer> tiles =
                new ArrayList<>(IntStream.range(0, 16).map(board::tile).boxed().toList());
        assertThat(Board.parse(text(tiles))).isEqualTo(board);
        Collections.swap(tiles, tiles.indexOf(3), tiles.indexOf(12));
        assertThatThrownBy(() -> Board.parse(text(tiles))).hasMessageContaining("cannot be solved");
    }
}
