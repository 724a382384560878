package lamina.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import lamina.LearnOptions;
import lamina.Trainer;
import lamina.model.Model;
import org.junit.jupiter.api.Test;

/** The example of docs/adding-a-domain.md. */
class OwnDomainTest {
    /** Sort a stack of eight pancakes by flipping its top few. */
    static final class Pancakes implements Puzzle<List<Integer>> {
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

        /** How much each pancake differs in size from what lies under it. */
        @Override
        public void describe(List<Integer> stack, int[] values) {
            Arrays.setAll(values, i -> Math.abs(stack.get(i) - (i < 7 ? stack.get(i + 1) : 8)));
        }
    }

    @Test
    void aTrainedSearchExpandsFarFewerStatesThanABlindOne() {
        Pancakes pancakes = new Pancakes();
        Induction learner = Trainer.narrowestFirst(LearnOptions::new);
        Model model = new PuzzleTraining<>(pancakes, learner, 0, line -> {}).train(3, 40);
        BestFirst<List<Integer>> search = new BestFirst<>(pancakes, new Tabulated<>(model, pancakes), 2, 100_000);
        BestFirst.Result<List<Integer>> result = search.solve(List.of(3, 6, 1, 5, 7, 0, 2, 4));

        assertThat(result.solved()).isTrue();
        assertThat(100 * result.expanded())
                .isLessThan(new BestFirst<>(pancakes, stack -> 0, 1, 100_000)
                        .solve(result.path().get(0))
                        .expanded());
    }
}
