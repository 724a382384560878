package lamina.model;

import static lamina.cli.Run.lamina;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WeightedScoresTest {
    private static final List<String> KINDS = List.of("a,1", "a,0", "b,1", "b,0", "c,1", "c,0", "c,1");
    private static final int[] TIMES = {90, 10, 45, 55, 5, 95, 0};

    @ParameterizedTest
    @CsvSource({
        "--count,classify,accuracy logLoss auc rows",
        "--weight,classify,accuracy logLoss auc",
        "--count,regress,r2 rmse"
    })
    void aGroupedFileScoresAsItsRowsWrittenOutDo(String option, String task, String scores, @TempDir Path folder)
            throws IOException {
        StringBuilder grouped = new StringBuilder("n,kind,y\n");
        StringBuilder plain = new StringBuilder("kind,y\n");
        for (int at = 0; at < TIMES.length; at++) {
            grouped.append(TIMES[at] + "," + KINDS.get(at) + "\n");
            plain.append((KINDS.get(at) + "\n").repeat(TIMES[at]));
        }
        Path rows = Files.writeString(folder.resolve("grouped.csv"), grouped);
        Path all = Files.writeString(folder.resolve("plain.csv"), plain);
        Path training = Files.writeString(
                folder.resolve("train.csv"), grouped + grouped.substring(9).repeat(9));
        Path model = folder.resolve("model.json");
        lamina("learn", training, option, "n", "--task", task, "--effort", "quick", "--out", model)
                .ok();
        JsonNode got = new ObjectMapper()
                .readTree(lamina("evaluate", model, rows, "--json").ok());
        JsonNode expected = new ObjectMapper()
                .readTree(lamina("evaluate", model, all, "--json").ok());
        for (String score : scores.split(" ", -1)) {
            assertThat(got.get(score).asDouble()).isCloseTo(expected.get(score).asDouble(), within(1e-9));
        }
        Files.writeString(rows, "n,kind,y\n-1,a,1\n");
        assertThat(lamina("evaluate", model, rows).refusal()).contains("\"n\" is \"-1\"");
    }
}
