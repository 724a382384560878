package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class BestMoveTest {
    @Test
    void theExampleFindsTheWinningMove() {
        PrintStream standard = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            BestMove.main(new String[0]);
        } finally {
            System.setOut(standard);
        }
        assertThat(printed.toString(UTF_8)).isEqualToIgnoringNewLines("bottom-right");
    }

    @Test
    void theManualShowsThisVeryProgram() throws IOException {
        assertThat(Files.readString(Path.of("docs/java-api.md")))
                .contains(Files.readString(Path.of("src/test/java/example/BestMove.java")));
    }
}
