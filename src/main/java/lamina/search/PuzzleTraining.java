package lamina.search;

import java.util.ArrayList;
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

    /** The weight to solve at. Less than in practice gives solutions a move shorter, for an eighth more search. */
    public static final double WEIGHT = 1.08;

    private static final double PRACTICE_WEIGHT = 1.15;

    /** While the estimates are poor, only a greedier search finds solutions. */
    private static final double EARLY_WEIGHT = 2;

    private static final double FIRST_WEIGHT = 1.7;

    private static final int[] EARLY_WALKS = {20, 40, 100};
    private static final int FULL_WALK = 300;
    private static final int NODE_LIMIT = 5000;
    private static final int EVERY = 5;
    private static final int FEWEST_ROWS = 2000;

    /** A solution's later detours say little of a state, so its target trusts each further move this much less: TD(lambda). */
    private static final double LAMBDA = 0.8;

    /** As many rows as a utility's present value counts for. It grows in the last rounds, so that the noise settles. */
    private static final double INERTIA = 100;

    private static final double FIRST_RANKING_INERTIA = 400;
    private static final double LAST_INERTIA = 2500;

    /** How far, in moves, a state is pushed that a search took in the wrong order. */
    private static final double PUSH = 1.5;

    /**
     * Forms features in the early rounds and the first full one, and adds the widest two fifths of the way on. The other
     * rounds revise the utilities, each by its own searches alone: first by their solutions, and then by their waste too.
     *
     * @param rounds on fully scrambled puzzles
     * @param puzzles in each of those rounds
     */
    public Model train(int rounds, int puzzles) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Sample<S>> samples = new ArrayList<>(Practice.nearGoal(puzzle, FEWEST_ROWS));
        report.accept("Breadth-first from the goal: " + samples.size() + " states");
        Model model = induction.learn(examples(samples));
        for (int walk : EARLY_WALKS) {
            samples.addAll(practise(new Tabulated<>(model, puzzle), EARLY_WEIGHT, (puzzles + 9) / 10, walk, random)
                    .solutions(EVERY));
            model = induction.learn(examples(samples));
        }
        List<Sample<S>> first = practise(
                        new Tabulated<>(model, puzzle), FIRST_WEIGHT, (puzzles + 1) / 2, FULL_WALK, random)
                .solutions(2);
        model = induction.learn(examples(Sample.latest(samples, first, Math.max(FEWEST_ROWS, first.size()))));
        int widening = 2 + 2 * (rounds - 2) / 5;
        for (int round = 2; round <= rounds; round++) {
            Heuristic<S> estimate = new Tabulated<>(model, puzzle);
            Practice<S> practice = practise(estimate, PRACTICE_WEIGHT, puzzles, FULL_WALK, random);
            List<Sample<S>> rows = new ArrayList<>(practice.backedUp(estimate, LAMBDA));
            if (rows.isEmpty()) {
                continue;
            }
            if (round < widening) {
                model = induction.revise(model, examples(rows), INERTIA);
            } else if (round == widening) {
                model = induction.widen(model, examples(rows), INERTIA);
            } else {
                rows.addAll(practice.waits(estimate, PUSH, random));
                double along = (round - widening) / (double) (rounds - widening);
                double inertia = FIRST_RANKING_INERTIA * StrictMath.pow(LAST_INERTIA / FIRST_RANKING_INERTIA, along);
                model = induction.revise(model, examples(rows), inertia);
            }
        }
        return model;
    }

    private Practice<S> practise(Heuristic<S> estimate, double weight, int puzzles, int walk, SplittableRandom random) {
        Practice<S> practice =
                Practice.of(new BestFirst<>(puzzle, estimate, weight, NODE_LIMIT), puzzles, walk, random.nextLong());
        report.accept("Scrambled by " + walk + " moves: " + practice);
        return practice;
    }

    private Examples examples(List<Sample<S>> samples) {
        return Sample.examples(puzzle, samples, TARGET);
    }
}
