package lamina.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Files for the readers' tests. In their text, a bar between spaces is a line break. */
abstract class Samples {
    @TempDir
    Path folder;

    Path file(byte[] bytes) {
        try {
            return Files.write(folder.resolve("data"), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path file(String text) {
        return file(text.replace(" | ", "\n").getBytes(UTF_8));
    }

    Dataset read(String text) {
        return read(text, new ReadOptions());
    }

    Dataset read(String text, ReadOptions options) {
        return Dataset.read(file(text), options);
    }

    String refusal(String text) {
        return refusal(text, new ReadOptions());
    }

    String refusal(String text, ReadOptions options) {
        return assertThrows(InputException.class, () -> read(text, options)).getMessage();
    }

    /** A table of a column x with these cells, and a target. */
    static String column(String separator, Object... cells) {
        return "x" + separator + "y\n"
                + IntStream.range(0, cells.length)
                        .mapToObj(row -> cells[row] + separator + (row % 2 == 0 ? "p" : "q") + "\n")
                        .collect(Collectors.joining());
    }

    static List<Object> values(Column column) {
        return IntStream.range(0, column.size()).mapToObj(column::value).toList();
    }

    static List<Object> values(Dataset data, String column) {
        return values(data.examples().inputs().column(column));
    }

    /** Each column with its values, the target last. */
    static String contents(Dataset data) {
        return Stream.concat(
                        data.examples().inputs().columns().stream(),
                        Stream.of(data.examples().target()))
                .map(column -> column.name() + values(column))
                .collect(Collectors.joining(" "));
    }
}
