package lamina.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Searches on scrambled puzzles, and what they showed.
 *
 * @param results one for each puzzle
 */
record Practice<S>(List<BestFirst.Result<S>> results) {
    /** Searches from the ends of random walks, half of this length and half one longer. */
    static <S> Practice<S> of(BestFirst<S> search, int puzzles, int walk, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<S> starts = IntStream.range(0, puzzles)
                .mapToObj(i -> search.puzzle().scramble(walk + i % 2, random))
                .toList();
        return new Practice<>(starts.parallelStream().map(search::solve).toList());
    }

    /** States near the goal with their exact distances, by one breadth-first search from it. */
    static <S> List<Sample<S>> nearGoal(Puzzle<S> puzzle, int states) {
        List<Sample<S>> found = new ArrayList<>(List.of(new Sample<>(puzzle.goal(), 0)));
        Set<S> seen = new HashSet<>(List.of(puzzle.goal()));
        for (int next = 0; next < found.size() && found.size() < states; next++) {
            for (S state : puzzle.successors(found.get(next).state())) {
                if (seen.add(state)) {
                    found.add(new Sample<>(state, found.get(next).utility() + 1));
                }
            }
        }
        return found;
    }

    /** Every so many states of each solution, with the moves that were left. Neighbours would say much the same. */
    List<Sample<S>> solutions(int every) {
        List<Sample<S>> samples = new ArrayList<>();
        for (int episode = 0; episode < results.size(); episode++) {
            List<S> path = results.get(episode).path();
            for (int left = episode / 2 % every; left < path.size(); left += every) {
                samples.add(new Sample<>(path.get(path.size() - 1 - left), left));
            }
        }
        return samples;
    }

    long solved() {
        return results.stream().filter(BestFirst.Result::solved).count();
    }

    long expanded() {
        return results.stream().mapToLong(BestFirst.Result::expanded).sum();
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "solved %d of %d, mean length %.1f, mean expansions %.0f",
                solved(),
                results.size(),
                results.stream()
                        .filter(BestFirst.Result::solved)
                        .mapToInt(BestFirst.Result::length)
                        .average()
                        .orElse(0),
                expanded() / (double) results.size());
    }
}
