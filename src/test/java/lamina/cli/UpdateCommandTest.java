package lamina.cli;

import static lamina.cli.Run.lamina;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.file.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpdateCommandTest {
    @TempDir
    Path folder;

    /** Sequences whose class depends on their eighth letter, or the last of fewer. */
    private Path batch(int seed, int length) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        return Files.writeString(
                folder.resolve("batch" + seed),
                Stream.generate(() -> random.ints(length, 0, 4)
                                .mapToObj(letter -> "ACGT".substring(letter, letter + 1))
                                .collect(Collectors.joining()))
                        .limit(80)
                        .map(letters -> (letters.startsWith("A", Math.min(length, 8) - 1) ? ">s yes\n" : ">s no\n")
                                + letters + "\n")
                        .collect(Collectors.joining()));
    }

    private Path learn() throws IOException {
        Path model = folder.resolve("model.json");
        lamina("learn", batch(1, 8), "--out", model).ok();
        return model;
    }

    @Test
    void aBatchMayHaveShorterOrLongerSequences() throws IOException {
        Path model = learn();
        lamina("update", model, batch(2, 5), "--out", model).ok();
        assertThat(ModelFile.load(model).columns()).contains("sequence_8");
        lamina("update", model, batch(3, 11), "--out", model).ok();
        assertThat(ModelFile.load(model).columns()).contains("sequence_8");
    }

    @Test
    void aColumnThatAnUpdateAddsKeepsItsUnit() throws IOException {
        Path model = folder.resolve("model.json");
        Path first = Files.writeString(folder.resolve("first"), "x,y\n1,a\n1,b\n2,a\n2,b\n");
        Path later = Files.writeString(
                folder.resolve("later"),
                IntStream.range(0, 90)
                        .mapToObj(row -> "1," + (row + 0.5) + (row < 40 ? "%,a\n" : "%,b\n"))
                        .collect(Collectors.joining("", "x,rate,y\n", "")));
        lamina("learn", first, "--out", model).ok();
        lamina("update", model, later, "--out", model).ok();
        assertThat(lamina("predict", model, Files.writeString(first, "x,rate\n1,80%"))
                        .ok())
                .contains("\nb,");
        assertThat(lamina("predict", model, Files.writeString(first, "x,rate\n1,80"))
                        .refusal())
                .contains("percentages");
    }

    @Test
    void anUpdateWaitsForAnotherAndBuildsOnItsResult() throws IOException, InterruptedException {
        Path model = learn();
        Path first = folder.resolve("first.json");
        Path both = folder.resolve("both.json");
        Path later = batch(3, 8);
        lamina("update", model, batch(2, 8), "--out", first).ok();
        lamina("update", first, later, "--out", both).ok();
        // What a killed update leaves behind.
        Path lockFile = Files.createFile(folder.resolve(".model.json.lock"));
        ProcessBuilder update = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "update",
                        model.toString(),
                        later.toString(),
                        "--out",
                        model.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        List<Process> started = new ArrayList<>();
        UpdateLock.holding(model, () -> {}, () -> {
            try {
                started.add(update.start());
                assertThat(started.get(0).errorReader().lines().anyMatch(line -> line.startsWith("Waiting")))
                        .isTrue();
                ModelFile.save(ModelFile.load(first), model);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        assertThat(started.get(0).waitFor()).isZero();
        assertThat(model).hasSameTextualContentAs(both);
        assertThat(lockFile).doesNotExist();
    }
}
