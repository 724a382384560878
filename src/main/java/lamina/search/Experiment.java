package lamina.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import lamina.model.Model;
import lamina.table.Examples;
import lamina.table.TextColumn;

/**
 * The experiment of Rendell's 1985 paper. A state's utility is the chance that it lies on the solution, given that the
 * search expanded it. Features are formed first from breadth-first searches, and then from searches that they guide.
 *
 * @param breadthFirst the model after the first phase
 * @param guided the model after the second
 */
public record Experiment(Model breadthFirst, Model guided) {
    private static final int NEAR_WALK = 10;
    private static final int FAR_WALK = 30;
    private static final int NODE_LIMIT = 20_000;

    /** Nearly all states are off the solution, so a search gives about this many that are on it and as many that are not. */
    private static final int ROWS_A_PUZZLE = 12;

    /** Runs the second phase on so many puzzles, and the first, whose data are far less noisy, on a third as many. */
    public static <S> Experiment run(
            Puzzle<S> puzzle, Induction induction, int puzzles, long seed, Consumer<String> report) {
        SplittableRandom random = new SplittableRandom(seed);
        BestFirst<S> blind = new BestFirst<>(puzzle, state -> 0, 1, NODE_LIMIT);
        Model first = induction.learn(
                gather(blind, puzzles / 3, NEAR_WALK, random, line -> report.accept("Breadth-first, " + line)));
        Tabulated<S> odds = new Tabulated<>(first, puzzle);
        BestFirst<S> guided = new BestFirst<>(puzzle, state -> -odds.of(state), Double.POSITIVE_INFINITY, NODE_LIMIT);
        Examples biased = gather(guided, puzzles, FAR_WALK, random, line -> report.accept("Guided by it, " + line));
        return new Experiment(first, induction.update(first, biased));
    }

    private static <S> Examples gather(
            BestFirst<S> search, int puzzles, int walk, SplittableRandom random, Consumer<String> report) {
        List<Sample<S>> samples = new ArrayList<>();
        List<BestFirst.Result<S>> results = new ArrayList<>();
        for (int episode = 0; episode < puzzles; episode++) {
            List<S> expanded = new ArrayList<>();
            BestFirst.Result<S> result =
                    search.solve(search.puzzle().scramble(walk + episode % 2, random), expanded::add);
            results.add(result);
            Set<S> solution = new HashSet<>(result.path());
            for (S state : expanded) {
                if (random.nextInt(solution.contains(state) ? solution.size() : expanded.size()) < ROWS_A_PUZZLE) {
                    samples.add(new Sample<>(state, solution.contains(state) ? 1 : 0));
                }
            }
        }
        report.accept("scrambled by " + walk + " moves: " + new Practice<>(results));
        int[] codes =
                samples.stream().mapToInt(sample -> (int) sample.utility()).toArray();
        return Sample.examples(
                search.puzzle(), samples, new TextColumn("on the solution", List.of("no", "yes"), codes));
    }
}
