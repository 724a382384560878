package lamina.regions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import lamina.Made;
import lamina.fit.Studies;
import lamina.fit.Study;
import lamina.fit.sums.SingleDesign;
import lamina.table.Examples;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TreeGrowerTest {
    @Property(seed = "1", tries = 12)
    void rowsThatATreeNeverSawFallWhereItsFeaturePutsThem(@ForAll long seed) {
        Examples rows = seed % 2 == 0
                ? Made.letters(300, 4, "abcdefg", seed, (row, random) -> random.nextBoolean())
                : Made.numbers(300, 3, seed, (x, random) -> x[0] * x[1] + random.nextGaussian());
        Study study = Studies.of(rows);
        BoostedTrees.Correction correction = new BoostedTrees(
                        study,
                        study.loss(),
                        new BoostedTrees.Axes(study.variables().primitives(), List.of()),
                        study.start().scores(),
                        IntStream.range(0, 100).toArray(),
                        seed)
                .grow()
                .orElseThrow();
        assertThat(correction.tree().design(300).regionOfRow())
                .isEqualTo(((SingleDesign) study.counted(correction.proposal()).design()).regionOfRow());
    }
}
