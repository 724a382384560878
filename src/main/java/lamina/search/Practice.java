package lamina.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Searches on scrambled puzzles, and what they showed.
 *
 * @param results one for each puzzle
 * @param expansions for each puzzle, the states that its search expanded, in order; none if it failed or was not watched
 */
record Practice<S>(List<BestFirst.Result<S>> results, List<List<S>> expansions) {
    private static final double WASTED_A_PAIR = 4;

    /** One long wait must not outweigh all the others. */
    private static final int MOST_PAIRS = 12;

    Practice(List<BestFirst.Result<S>> results) {
        this(results, Collections.nCopies(results.size(), List.of()));
    }

    /** Searches from the ends of random walks, half of this length and half one longer. */
    static <S> Practice<S> of(BestFirst<S> search, int puzzles, int walk, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<S> starts = IntStream.range(0, puzzles)
                .mapToObj(i -> search.puzzle().scramble(walk + i % 2, random))
                .toList();
        List<Map.Entry<BestFirst.Result<S>, List<S>>> searches = starts.parallelStream()
                .map(start -> {
                    List<S> expanded = new ArrayList<>();
                    BestFirst.Result<S> result = search.solve(start, expanded::add);
                    return Map.entry(result, result.solved() ? expanded : List.<S>of());
                })
                .toList();
        return new Practice<>(
                searches.stream().map(Map.Entry::getKey).toList(),
                searches.stream().map(Map.Entry::getValue).toList());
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

    /**
     * States of each solution, each with a target between the moves that were left and the estimates along the way. A
     * search wastes most of its work near the goal, so all states of a solution's last half are taken, and a third of the rest.
     *
     * @param lambda 1 for the moves that were left, and 0 for one more than the next state's estimate
     */
    List<Sample<S>> backedUp(Heuristic<S> estimate, double lambda) {
        List<Sample<S>> samples = new ArrayList<>();
        for (int episode = 0; episode < results.size(); episode++) {
            List<S> path = results.get(episode).path();
            double target = 0;
            for (int left = 0; left < path.size(); left++) {
                int at = path.size() - 1 - left;
                target = left < 2 ? left : 1 + lambda * target + (1 - lambda) * estimate.of(path.get(at + 1));
                if (2 * left <= path.size() || (left + episode / 2) % 3 == 0) {
                    samples.add(new Sample<>(path.get(at), target));
                }
            }
        }
        return samples;
    }

    /**
     * Pairs of rows that teach the order of states. Wherever a solution's next state had to wait while others were
     * expanded in vain, it gets a target below its estimate, and one of those a target above its own.
     *
     * @param push how far, in moves
     */
    List<Sample<S>> waits(Heuristic<S> estimate, double push, SplittableRandom random) {
        List<Sample<S>> samples = new ArrayList<>();
        for (int episode = 0; episode < results.size(); episode++) {
            Set<S> solution = new HashSet<>(results.get(episode).path());
            List<S> wasted = new ArrayList<>();
            for (S state : expansions.get(episode)) {
                if (!solution.contains(state)) {
                    wasted.add(state);
                    continue;
                }
                int pairs = Math.min(MOST_PAIRS, (int) (wasted.size() / WASTED_A_PAIR + random.nextDouble()));
                for (int pair = 0; pair < pairs; pair++) {
                    S rival = wasted.get(random.nextInt(wasted.size()));
                    samples.add(new Sample<>(rival, estimate.of(rival) + push));
                    samples.add(new Sample<>(state, Math.max(0, estimate.of(state) - push)));
                }
                wasted.clear();
            }
        }
        return samples;
    }

    /**
     * The logarithm of the mean expansions, plus that of the mean length at a price. A search that gave up counts as
     * three times as long as it ran, and as finding the longest solution, or giving up on hard puzzles would pay.
     */
    double cost(double priceOfLength) {
        int longest = results.stream().mapToInt(BestFirst.Result::length).max().orElse(-1);
        double search = 0;
        double length = 0;
        for (BestFirst.Result<S> result : results) {
            search += (result.solved() ? 1.0 : 3.0) * result.expanded() / results.size();
            length += (result.solved() ? result.length() : longest) / (double) results.size();
        }
        return longest < 0
                ? Double.POSITIVE_INFINITY
                : StrictMath.log(1 + search) + priceOfLength * StrictMath.log(1 + length);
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
