package lamina.regions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import lamina.Made;
import lamina.fit.Studies;
import lamina.fit.Study;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;

class CorrectionsTest {
    @Test
    void manyRowsInFewGroupsAreJudgedOnMoreThanOneGroup() {
        Examples rows = Made.numbers(8000, 2, 1, (x, random) -> x[0] * x[1] + random.nextGaussian());
        int[] sites = IntStream.range(0, rows.rows()).map(row -> row % 4).toArray();
        Study study = Studies.of(new Examples(rows.inputs(), rows.target(), rows.weights(), sites, Map.of()));
        BoostingValidation tried = BoostingValidation.tried(study, study.start(), 2);
        assertThat(tried.error()).isBetween(0.1, tried.gain());
    }
}
