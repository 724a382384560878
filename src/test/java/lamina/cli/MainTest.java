package lamina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import lamina.table.InputException;
import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void theVersionIsTheBuildsOwn() {
        assertThat(Run.lamina("--version").ok()).matches("lamina \\d+\\.\\d+\\.\\d+\\s*");
    }

    @Test
    void everyCommandsHelpHasAnExample() {
        assertThat(Run.lamina("--help").ok()).contains("Examples:", "predict");
        Main.commandLine("").getSubcommands().forEach((name, command) -> {
            if (!command.getCommandSpec().usageMessage().hidden()) {
                assertThat(Run.lamina(name, "--help").ok()).containsPattern("(?s)Example.*lamina " + name);
            }
        });
    }

    @Test
    void misuseGetsAShortMessage() {
        assertThat(Run.lamina().refusal()).contains("Commands:");
        assertThat(Run.lamina("predic").refusal())
                .contains("Did you mean \"predict\"?")
                .hasLineCount(1);
        assertThat(Run.lamina("predict", "model.json").refusal())
                .contains("DATA", "lamina predict --help")
                .hasLineCount(2);
    }

    @Test
    void completionKnowsCommandsOptionsAndDomains() {
        assertThat(Run.lamina("completion").ok()).contains("complete -F", "transform", "--keep", "tic-tac-toe");
    }

    @Test
    void eachKindOfFailureHasItsStatusHoweverItIsWrapped() {
        assertFailure(new IllegalStateException(new InputException("a.csv:3: wrong")), 2, "a.csv:3: wrong");
        assertFailure(new IllegalStateException(new OutOfMemoryError()), 2, "JAVA_OPTS=-Xmx");
        assertFailure(new IllegalStateException("broken"), 1, "fault of its own");
    }

    private static void assertFailure(Throwable failure, int status, String message) {
        StringWriter err = new StringWriter();
        assertThat(Main.failed(failure, new PrintWriter(err))).isEqualTo(status);
        assertThat(err.toString()).contains(message);
        assertThat(err.toString().contains("\tat ")).isEqualTo(status == 1);
    }
}
