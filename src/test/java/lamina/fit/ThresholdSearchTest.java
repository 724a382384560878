package lamina.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import lamina.Made;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ThresholdSearchTest {
    @Property(seed = "1", tries = 12)
    void aSampleLeadsToTheCleanBoundaryThatAllRowsShow(
            @ForAll long seed, @ForAll @IntRange(min = -20, max = 20) int tenths) {
        double boundary = tenths / 10.0;
        Study study = Studies.of(Made.numbers(6000, 1, seed, (x, random) -> x[0] > boundary));
        Proposal blurred = Proposal.of(
                new Feature(
                        List.of(Region.of(new Condition.Between(0, boundary + 0.1, null, false))),
                        List.of(Member.of(study.variables().primitives().get(0).term()))),
                0);
        Proposal exact = ThresholdSearch.of(blurred, study.start(), Guidance.NONE, Integer.MAX_VALUE)
                .orElseThrow();
        Proposal sampled =
                ThresholdSearch.of(blurred, study.start(), Guidance.NONE, 150).orElseThrow();
        assertThat(sampled.feature()).isEqualTo(exact.feature());
        assertThat(sampled.cost()).isEqualTo(exact.cost());
        assertThat(((Condition.Between)
                                exact.feature().regions().get(0).conditions().get(0))
                        .above())
                .isCloseTo(boundary, within(0.02));
    }
}
