package lamina.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import lamina.model.Model;
import lamina.table.Examples;

/**
 * PLS1 and PLS2 on a puzzle whose primitives are features already. Each round's searches revise a region set, and their
 * rows are then forgotten. PLS1 keeps one region set. PLS2 keeps a population, whose members all learn from each other's
 * solutions, and after each round replaces the one whose searches did worst by a cross of the two best.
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

    private record Judged<S>(Model model, Practice<S> practice) {}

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
            List<Judged<S>> judged = population.stream()
                    .map(model -> practise(model, (puzzles + size - 1) / size, moves, random.nextLong()))
                    .sorted(Comparator.comparingLong(member -> member.practice.expanded()))
                    .toList();
            Practice<S> all = new Practice<>(judged.stream()
                    .flatMap(member -> member.practice.results().stream())
                    .toList());
            work += all.expanded();
            List<Sample<S>> samples = all.solutions(EVERY);
            Examples examples = Sample.examples(puzzle, samples, PuzzleTraining.TARGET);
            population = judged.stream()
                    .map(member -> samples.isEmpty() ? member.model : induction.update(member.model, examples))
                    .collect(Collectors.toList());
            if (size > 2) {
                population.set(size - 1, Crossover.of(population.get(0), population.get(1), random));
            }
            report.accept("Scrambled by " + walk + " moves: " + all + "; " + work + " expansions so far");
            // A region set cannot see beyond its last boundary, so puzzles get harder only as fast as it keeps up.
            walk = all.solved() >= 0.7 * puzzles ? Math.min(FULL_WALK, walk * 7 / 5) : walk;
        }
        return population.get(0);
    }

    private Judged<S> practise(Model model, int puzzles, int walk, long puzzleSeed) {
        BestFirst<S> search = new BestFirst<>(puzzle, new Tabulated<>(model, puzzle), WEIGHT, NODE_LIMIT);
        return new Judged<>(model, Practice.of(search, puzzles, walk, puzzleSeed));
    }
}
