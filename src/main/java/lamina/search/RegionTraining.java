package lamina.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import lamina.model.Model;

/**
 * PLS1 and PLS2 on a puzzle whose primitives are features already. Each round's searches revise a region set, and their
 * rows are then forgotten. PLS1 keeps one region set. PLS2 keeps a population, and after each round replaces the one
 * whose searches did worst by a cross of the two best.
 *
 * @param induction must form a region set
 * @param report told of each round in one line
 */
public record RegionTraining<S>(Puzzle<S> puzzle, Induction induction, long seed, Consumer<String> report) {
    /** The weight at which region sets are trained, and so the one that suits them. */
    public static final double WEIGHT = 3;

    private static final int FIRST_WALK = 16;
    private static final int FULL_WALK = 300;
    private static final int NODE_LIMIT = 5000;
    private static final int EVERY = 5;

    private record Judged(Model model, long solved, long expanded, String summary) {}

    /**
     * The best region set of the last round.
     *
     * @param puzzles searches in each round, which the population shares
     * @param size 1 for PLS1
     */
    public Model train(int rounds, int puzzles, int size) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Sample<S>> near = Practice.nearGoal(puzzle, 4000);
        List<Model> population = new ArrayList<>();
        for (int member = 0; member < size; member++) {
            List<Sample<S>> own =
                    near.stream().filter(sample -> random.nextInt(size) == 0).toList();
            population.add(induction.learn(Sample.examples(puzzle, own, PuzzleTraining.TARGET)));
        }
        long work = 0;
        int walk = FIRST_WALK;
        for (int round = 1; round <= rounds; round++) {
            int moves = walk;
            long same = random.nextLong();
            List<Judged> judged = population.stream()
                    .map(model -> practise(model, (puzzles + size - 1) / size, moves, same))
                    .sorted(Comparator.comparingLong(Judged::expanded))
                    .toList();
            work += judged.stream().mapToLong(Judged::expanded).sum();
            population = judged.stream().map(Judged::model).collect(Collectors.toList());
            if (size > 2) {
                population.set(size - 1, Crossover.of(population.get(0), population.get(1), random));
            }
            report.accept(
                    "Scrambled by " + walk + " moves: " + judged.get(0).summary + "; " + work + " expansions so far");
            // A region set cannot see beyond its last boundary, so puzzles get harder only as fast as it keeps up.
            walk = judged.stream().mapToLong(Judged::solved).sum() >= 0.7 * puzzles
                    ? Math.min(FULL_WALK, walk * 7 / 5)
                    : walk;
        }
        return population.get(0);
    }

    private Judged practise(Model model, int puzzles, int walk, long puzzleSeed) {
        Practice<S> practice = Practice.of(
                new BestFirst<>(puzzle, new Tabulated<>(model, puzzle), WEIGHT, NODE_LIMIT), puzzles, walk, puzzleSeed);
        List<Sample<S>> samples = practice.solutions(EVERY);
        int regions = model.effects().stream()
                .mapToInt(effect -> effect.utilities().size())
                .sum();
        return new Judged(
                samples.isEmpty()
                        ? model
                        : induction.update(model, Sample.examples(puzzle, samples, PuzzleTraining.TARGET)),
                practice.solved(),
                practice.expanded(),
                regions + " regions " + practice);
    }
}
