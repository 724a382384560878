package lamina.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.table.InputException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
    @Property(tries = 400, seed = "1")
    void agreesWithThePlainEvaluator(@ForAll long seed) {
        RandomModels.Case sample = RandomModels.of(seed);
        Model model = sample.model();
        Evaluator evaluator = Evaluator.of(model);
        double[][] outputs = evaluator.outputs(sample.table());
        double[][] parts = evaluator.parts(sample.table());
        Scorer scorer = evaluator.scorer();
        for (int row = 0; row < outputs.length; row++) {
            assertThat(outputs[row])
                    .containsExactly(
                            PlainEvaluator.outputs(model, sample.table().row(row)),
                            within(1e-9 * (1 + Math.abs(outputs[row][0]))));
            assertThat(scorer.outputs(evaluator.encode(sample.table().row(row))))
                    .isEqualTo(outputs[row]);
            double[] sums = model.average();
            for (int part = 0; part < parts[row].length; part++) {
                sums[part % sums.length] += parts[row][part];
            }
            assertThat(Arrays.stream(sums).map(model.target().link()::output).toArray())
                    .isEqualTo(outputs[row]);
        }
    }

    @Test
    void textWhereANumberBelongsIsRefusedByColumn() {
        Evaluator evaluator = Evaluator.of(IntStream.range(0, 99)
                .mapToObj(seed -> RandomModels.of(seed).model())
                .filter(model -> model.columns().contains("n1"))
                .findFirst()
                .orElseThrow());
        assertThatThrownBy(() -> evaluator.encode(column -> "tall"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("n1", "tall");
    }

    @Test
    void aThresholdFavoursItsClassFromItsProbabilityUp() {
        Target target = new Target("y", List.of("a", "b", "c"), List.of(0.4, 0.3, 0.3), new Target.Threshold("a", 0.5));
        assertThat(Prediction.of(target, new double[] {0.2, 0, 0.1}).label()).isEqualTo("c");
        assertThat(Prediction.of(target, new double[] {0, 0, -1000}).label()).isEqualTo("a");
        assertThat(Prediction.of(target, new double[] {900, 0, 0}).probabilities())
                .containsExactly(1, 0, 0);
    }
}
