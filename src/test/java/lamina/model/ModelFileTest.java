package lamina.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import lamina.model.file.ModelFile;
import lamina.table.Dataset;
import lamina.table.InputException;
import lamina.table.ReadOptions;
import lamina.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
    @TempDir
    Path folder;

    @Test
    void aModelComesBackEqualAndWritesTheSameBytes() throws IOException {
        Path file = folder.resolve("model.json");
        for (int seed = 0; seed < 40; seed++) {
            Model model = RandomModels.of(seed).model();
            ModelFile.save(model, file);
            Model loaded = ModelFile.load(file);
            assertThat(loaded).isEqualTo(model);
            assertThat(ModelFile.text(loaded)).isEqualTo(Files.readString(file));
        }
        assertThat(folder.toFile().list()).containsExactly("model.json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "format": 2        | "format": 3, "novelty": 1 | has format 3
            "format": 2,       |                           | not a lamina model
            "kind": "among"    | "kind": "java.lang.Thread" | conditions
            "kind": "count"    | "kind": "java.lang.Thread" | axes
            "sign": 1          | "sign": 7                 | sign
            "sign": 1          | "sign": null              | sign
            "axis": 0          | "axis": 9                 | an axis
            "region": \\d+     | "region": 99              | counts a region
            "name": "n1"       | "name": "n9"              | reads "n1"
            "method": "pls0",  |                           | lacks "method"
            "parents": \\[]    | "parents": [0]            | before its parent
            "tentative"        | "tentativ"                | tentativ
            "precisions": \\[  | "precisions": [1,         | one precision per output
            "precisions": \\[  | "precisions": [null,      | precisions
            (?s)"effects".*    | "effects": [              | cut short
            """)
    void aDamagedModelIsRefusedWithTheCause(String pattern, String replacement, String message) throws IOException {
        String text = IntStream.range(0, 99)
                .mapToObj(seed -> ModelFile.text(RandomModels.of(seed).model()))
                .filter(json -> json.contains("\"count\"") && json.contains("\"among\"") && json.contains("[\"n1\""))
                .findFirst()
                .orElseThrow();
        assertRefused(text.replaceFirst(pattern, Objects.toString(replacement, "")), message);
    }

    @Test
    void aFileOfFormat1StillPredictsWhatItDid() {
        Path fixtures = Path.of("src/test/resources/lamina/model");
        Model model = ModelFile.load(fixtures.resolve("format-1.json"));
        Table recorded = Dataset.read(fixtures.resolve("format-1.csv"), new ReadOptions().target("class"))
                .examples()
                .inputs();
        double[][] outputs = Evaluator.of(model).outputs(recorded);
        for (int row = 0; row < recorded.rows(); row++) {
            Prediction prediction = Prediction.of(model.target(), outputs[row]);
            assertThat(prediction.label())
                    .isEqualTo(recorded.column("prediction").value(row));
            assertThat(prediction.probabilities()[0])
                    .isEqualTo(recorded.column("p(nothing)").value(row));
        }
    }

    @Test
    void aFileOfFormat2StillPredictsWhatItDid() throws IOException {
        Path fixtures = Path.of("src/test/resources/lamina/model");
        Model model = ModelFile.load(fixtures.resolve("format-2.json"));
        Path recorded = fixtures.resolve("format-2.csv");
        double[][] outputs =
                Evaluator.of(model).outputs(RowReader.table(model, recorded, new ReadOptions(), note -> {}));
        assertThat(Arrays.stream(outputs)
                        .map(output -> Prediction.of(model.target(), output).value()))
                .hasSize(14)
                .containsExactlyElementsOf(Files.readAllLines(recorded).stream()
                        .skip(1)
                        .map(line -> Double.valueOf(line.substring(line.lastIndexOf(',') + 1)))
                        .toList());
    }

    @Test
    void otherFilesAreRefused() throws IOException {
        assertRefused("", "not a lamina model");
        assertRefused("a,b\n1,2\n", "not a lamina model");
        assertRefused("{\"a\": " + "[".repeat(100_000), "nesting");
        assertThatThrownBy(() -> ModelFile.load(folder.resolve("absent.json"))).hasMessageContaining("no such file");
    }

    private void assertRefused(String text, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.json"), text);
        assertThatThrownBy(() -> ModelFile.load(file))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("bad.json", message);
    }
}
