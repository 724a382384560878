package lamina.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import org.junit.jupiter.api.Test;

class CrossoverTest {
    /** Two regions, up to 5 and beyond it. */
    private static Model parent(String column, double base, double low, double high) {
        Feature regions = new Feature(
                List.of(
                        Region.of(new Condition.Between(0, null, 5.0, true)),
                        Region.of(new Condition.Between(0, 5.0, null, false))),
                List.of(Member.of(new Term.Input(column))));
        List<Utility> utilities = Stream.of(base, low, high)
                .map(value -> new Utility(List.of(value), List.of(1.0), 1))
                .toList();
        return new Model(
                new Target("y", List.of(), List.of(0.0), null),
                List.of(new InputColumn(column, InputColumn.Type.NUMBER, List.of(), null)),
                utilities.get(0),
                List.of(new Effect("f1", regions, utilities.subList(1, 3), null, 1, false)),
                null);
    }

    @Test
    void theChildIsItsMotherOnOneSideOfABoundaryAndItsFatherOnTheOther() {
        Model child = Crossover.of(parent("a", 10, 1, 2), parent("b", 20, 3, 4), new SplittableRandom(0));
        assertThat(child.effects().get(0).utilities()).hasSize(3);
        assertThat(Stream.of(Map.of("a", 5.0, "b", 9.0), Map.of("a", 6.0, "b", 5.0), Map.of("a", 6.0, "b", 6.0))
                        .map(row -> PlainEvaluator.outputs(child, row::get)[0]))
                .containsExactly(11.0, 23.0, 24.0);
    }
}
