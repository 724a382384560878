package lamina.search;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import lamina.model.Model;
import lamina.table.Examples;

/**
 * Learns how many moves are left from the search's own solutions to ever harder puzzles.
 *
 * @param report told of each round in one line
 */
public record PuzzleTraining<S>(Puzzle<S> puzzle, Induction induction, long seed, Consumer<String> report) {
    public static final String TARGET = "moves left";

    /** The weight to solve at. A little more than in practice saves an eighth of the search, for a move's length. */
    public static final double WEIGHT = 1.15;

    private static final double PRACTICE_WEIGHT = 1.1;

    /** While the estimates are poor, only a greedier search finds solutions. */
    private static final double EARLY_WEIGHT = 2;

    private static final int[] EARLY_WALKS = {20, 40, 100};
    private static final int FULL_WALK = 300;
    private static final int NODE_LIMIT = 5000;
    private static final int EVERY = 5;

    /** Rows are kept for about three rounds: older solutions are longer than today's, and would hold learning back. */
    private static final int ROWS_KEPT_A_PUZZLE = 50;

    /**
     * Forms features in the early rounds and the first two full ones, and only refits them after that.
     *
     * @param rounds on fully scrambled puzzles
     * @param puzzles in each of those rounds
     */
    public Model train(int rounds, int puzzles) {
        SplittableRandom seeds = new SplittableRandom(seed);
        List<Sample<S>> samples = Practice.nearGoal(puzzle, Math.max(2000, puzzles));
        report.accept("Breadth-first from the goal: " + samples.size() + " states");
        Model model = induction.learn(Sample.examples(puzzle, samples, TARGET));
        for (int round = -EARLY_WALKS.length; round < rounds; round++) {
            int walk = round < 0 ? EARLY_WALKS[EARLY_WALKS.length + round] : FULL_WALK;
            BestFirst<S> search = new BestFirst<>(
                    puzzle, new Tabulated<>(model, puzzle), round < 2 ? EARLY_WEIGHT : PRACTICE_WEIGHT, NODE_LIMIT);
            Practice<S> practice =
                    Practice.of(search, round <= 0 ? (puzzles + 3) / 4 : puzzles, walk, seeds.nextLong());
            report.accept("Scrambled by " + walk + " moves, guided by "
                    + model.effects().size() + " features: " + practice);
            samples = Sample.latest(samples, practice.solutions(EVERY), Math.max(2000, ROWS_KEPT_A_PUZZLE * puzzles));
            Examples examples = Sample.examples(puzzle, samples, TARGET);
            model = round < 2 ? induction.learn(examples) : induction.refit(model, examples);
        }
        return model;
    }
}
