package lamina.cli;

import static lamina.cli.Run.lamina;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutFileTest {
    @TempDir
    Path folder;

    private static Run run(List<Object> command, Path out) {
        return lamina(Stream.concat(command.stream(), Stream.of(out)).toArray());
    }

    @Test
    void aCommandReplacesOnlyAnEmptyFileOrItsOwnKindOfOutput() throws IOException {
        Path data = Files.writeString(
                folder.resolve("data"),
                IntStream.range(0, 60)
                        .mapToObj(row -> row % 7 + (row % 7 > 3 ? ",hi\n" : ",lo\n"))
                        .collect(Collectors.joining("", "x,y\n", "")));
        Path model = folder.resolve("out0");
        List<List<Object>> commands = List.of(
                List.of("learn", data, "--out"),
                List.of("report", model, "--out"),
                List.of("export", model, "--to", "sql", "--out"),
                List.of("export", model, "--to", "drl", "--out"),
                List.of("match", "material", "--against", "material", "--games", 2, "--depth", 1, "--pdn"));
        List<Path> files = new ArrayList<>();
        for (List<Object> command : commands) {
            Path out = Files.createFile(folder.resolve("out" + files.size()));
            run(command, out).ok();
            run(command, out).ok();
            files.add(out);
        }
        files.add(data);
        for (String text : List.of("{\"format\": 1}", "<!DOCTYPE html>", "SELECT 1", "// mine", "[Event \"Open\"]")) {
            files.add(Files.writeString(folder.resolve("mine" + files.size()), text));
        }
        for (int file = 0; file < files.size(); file++) {
            String before = Files.readString(files.get(file));
            for (int command = 0; command < commands.size(); command++) {
                if (command != file) {
                    assertThat(run(commands.get(command), files.get(file)).refusal())
                            .contains("would overwrite");
                }
            }
            assertThat(files.get(file)).hasContent(before);
        }
        assertThat(lamina("update", model, data, "--out", data).refusal()).contains("would overwrite");
    }
}
