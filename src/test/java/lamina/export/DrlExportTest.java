package lamina.export;

import java.util.stream.IntStream;
import lamina.model.RandomModels;
import org.junit.jupiter.api.Test;

class DrlExportTest {
    private final Engine session = new PlainSession();

    @Test
    void theRulesPredictWhatLaminaDoes() throws Exception {
        int seed = IntStream.iterate(0, next -> next + 1)
                .filter(next -> RandomModels.of(next).model().target().threshold() != null)
                .findFirst()
                .orElseThrow();
        Trials.randomModel(session, seed, 25);
        Trials.operations(session);
        Trials.cells(session);
        Trials.reading(session);
        Trials.unreadable(session);
    }

    @Test
    void aLargeFeatureIsSpreadOverMethodsThatJavaAccepts() throws Exception {
        Trials.large(session, 1);
    }
}
