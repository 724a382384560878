package lamina.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.RandomModels;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TabulatedTest {
    @Property(tries = 60, seed = "1")
    void agreesWithThePlainEvaluator(@ForAll long seed) {
        Model model = RandomModels.of(seed).model();
        List<Measure> primitives = model.inputs().stream()
                .map(input -> input.type() == InputColumn.Type.TEXT
                        ? Measure.text(
                                input.name(),
                                Stream.concat(input.values().stream(), Stream.of("never seen"))
                                        .toList())
                        : Measure.number(input.name(), 9))
                .toList();
        Domain<int[]> domain = new Domain<>() {
            @Override
            public List<int[]> successors(int[] state) {
                return List.of();
            }

            @Override
            public List<Measure> primitives() {
                return primitives;
            }

            @Override
            public void describe(int[] state, int[] values) {
                System.arraycopy(state, 0, values, 0, state.length);
            }
        };
        boolean usable = model.target().outputs() == 1
                && model.inputs().stream().noneMatch(input -> input.type() == InputColumn.Type.DATE);
        assertThat(Tabulated.fits(model, domain)).isEqualTo(usable);
        if (usable) {
            Tabulated<int[]> fast = new Tabulated<>(model, domain);
            Random random = new Random(seed);
            for (int row = 0; row < 20; row++) {
                int[] state = primitives.stream()
                        .mapToInt(primitive -> random.nextInt(primitive.size()))
                        .toArray();
                Map<String, Object> cells = new HashMap<>();
                IntStream.range(0, state.length)
                        .forEach(i -> cells.put(
                                primitives.get(i).name(), primitives.get(i).cell(state[i])));

                assertThat(fast.of(state)).isCloseTo(PlainEvaluator.outputs(model, cells::get)[0], within(1e-6));
            }
        }
    }
}
