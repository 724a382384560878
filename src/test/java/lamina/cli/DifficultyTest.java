package lamina.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DifficultyTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("data.csv"), text);
    }

    private static JsonNode json(Run run) throws IOException {
        return new ObjectMapper().readTree(run.ok());
    }

    @Test
    void parityOnEightOfTwelveBitsVariesAtTwoThirdsOfTheNeighboursAndCompressesToTwoValues() throws IOException {
        Path model = folder.resolve("model.json");
        assertThat(Run.lamina("learn", "--domain", "domains/boolean", "--out", model)
                        .ok())
                .contains("1 feature.", "parity of 8: an odd number of ");
        Path all = file(Run.lamina("generate", "boolean", "--rows", 4096).ok());
        JsonNode result = json(Run.lamina("difficulty", all, "--model", model, "--json"));
        assertThat(result.get("entropy").asDouble()).isCloseTo(1, within(1e-9));
        assertThat(result.get("variation").asDouble()).isCloseTo(8.0 / 12, within(1e-9));
        assertThat(result.get("distinctRows").asInt()).isEqualTo(4096);
        assertThat(result.get("featureValues").asInt()).isEqualTo(2);
        assertThat(result.get("utilityClasses").asInt()).isEqualTo(2);
        assertThat(result.at("/compression/features").asDouble()).isCloseTo(11, within(1e-9));
    }

    @Test
    void aMultiplexerVariesAtItsChosenBitAndAtHalfOfItsAddress() throws IOException {
        Path all = file(Run.lamina("generate", "multiplexer", "--rows", 4096).ok());
        assertThat(json(Run.lamina("difficulty", all, "--json"))
                        .get("variation")
                        .asDouble())
                .isCloseTo(2.5 / 12, within(1e-9));
    }

    @Test
    void numbersCountByTheirRangeAndRepeatedRowsAreNotNeighbours() throws IOException {
        Path data = file("size,colour,y\n0,red,a\n0,red,a\n400,red,b\n1000,red,b\n1000,blue,c\n");
        JsonNode result = json(Run.lamina("difficulty", data, "--json"));
        assertThat(result.get("variation").asDouble()).isCloseTo(4.0 / 5, within(1e-9));
        assertThat(result.get("distinctRows").asInt()).isEqualTo(4);
        assertThat(result.get("entropy").asDouble()).isCloseTo(1.5219, within(1e-4));
    }

    @Test
    void aNumericTargetIsPartedAtItsMedian() throws IOException {
        Path data = file("x,y\n1,0.5\n2,1.5\n4,2.5\n5,3.5\n");
        assertThat(Run.lamina("difficulty", data, "--task", "regress").ok())
                .contains("parted at its median")
                .containsPattern("entropy +1.000")
                .containsPattern("variation +0.000");
    }

    @Test
    void theShippedRowsAreWhatGenerateWrites() {
        assertThat(Path.of("domains/boolean/data.csv"))
                .hasContent(Run.lamina("generate", "boolean").ok());
    }

    @Test
    void theProteinRulesFitWindowsOfResidues() throws IOException {
        Random random = new Random(0);
        StringBuilder windows = new StringBuilder("p-1,p0,p+1,class\n");
        for (int row = 0; row < 200; row++) {
            List<String> window = random.ints(3, 0, 20)
                    .mapToObj(i -> "ACDEFGHIKLMNPQRSTVWY".substring(i, i + 1))
                    .toList();
            windows.append(String.join(",", window)).append("DEKR".contains(window.get(1)) ? ",coil\n" : ",helix\n");
        }
        assertThat(Run.lamina(
                                "learn",
                                file(windows.toString()),
                                "--domain",
                                "domains/protein",
                                "--layout",
                                "sequence",
                                "--out",
                                folder.resolve("model.json"))
                        .ok())
                .contains("p0 is charged");
    }
}
