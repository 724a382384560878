package example;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import lamina.LearnOptions;
import lamina.Trainer;
import lamina.model.Model;
import lamina.search.BestFirst;
import lamina.search.Measure;
import lamina.search.Puzzle;
import lamina.search.PuzzleTraining;
import lamina.search.Tabulated;

/** Sort a stack of eight pancakes by flipping its top few. */
public final class Pancakes implements Puzzle<List<Integer>> {
    @Override
    public List<Integer> goal() {
        return List.of(0, 1, 2, 3, 4, 5, 6, 7);
    }

    @Override
    public List<List<Integer>> successors(List<Integer> stack) {
        List<List<Integer>> flips = new ArrayList<>();
        for (int top = 2; top <= stack.size(); top++) {
            List<Integer> flipped = new ArrayList<>(stack);
            Collections.reverse(flipped.subList(0, top));
            flips.add(flipped);
        }
        return flips;
    }

    @Override
    public List<Measure> primitives() {
        return IntStream.range(0, 8)
                .mapToObj(i -> Measure.number("step" + i, 8))
                .toList();
    }

    /** How much each pancake differs in size from what lies under it. The plate has size 8. */
    @Override
    public void describe(List<Integer> stack, int[] values) {
        Arrays.setAll(values, i -> Math.abs(stack.get(i) - (i < 7 ? stack.get(i + 1) : 8)));
    }

    static BestFirst.Result<List<Integer>> trainAndSolve(List<Integer> stack) {
        Pancakes puzzle = new Pancakes();
        Trainer trainer = Trainer.narrowestFirst(LearnOptions::new);
        Model model = new PuzzleTraining<>(puzzle, trainer, 0, System.err::println).train(3, 40);
        return new BestFirst<>(puzzle, new Tabulated<>(model, puzzle), 2, 100_000).solve(stack);
    }

    public static void main(String[] args) {
        trainAndSolve(List.of(3, 6, 1, 5, 7, 0, 2, 4)).path().forEach(System.out::println);
    }
}
