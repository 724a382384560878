package lamina.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import lamina.cli.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs in the workers: what they give, what they survive, and what a restart keeps. */
class RunsTest {
    private static final String FORBID = "rule \"No sex\" when then insert(new Forbid(\"sex\")); end\n";

    /** The engine's own limits count only its loops and firings, so they never see this one. */
    private static final String SPIN = """
            function void spin() {
                new java.io.File("spinning").mkdir();
                java.util.stream.IntStream.generate(() -> 1).sum();
            }
            """;

    @TempDir
    Path folder;

    private void rules(String text) throws IOException {
        Files.writeString(folder.resolve("it's mine.drl"), text);
    }

    private void awaitSpinning() throws IOException {
        Page.until(() -> Files.exists(folder.resolve("spinning")));
        Files.delete(folder.resolve("spinning"));
    }

    @Test
    void aRunThatGoesWrongEndsAloneAndTheNextIsThatOfItsCommand() throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("-my loans.csv"),
                Run.lamina("generate", "loans", "--rows", 120).ok().replace("grade", "$größe 'x'"));
        List<String> arguments =
                List.of("./-my loans.csv", "--rules", "it's mine.drl", "--effort", "quick", "--method", "pls0");
        String first;
        JsonNode before;
        try (Served served = new Served(folder, "-Xmx256m", arguments)) {
            first = served.address.getPath();
            rules("rule \"Loop\" when then i = 0; while (true) { i++; } end");
            assertThat(served.finish("learn", Map.of()).path("error").asText()).contains("it's mine.drl:1:", "Loop");

            rules("function void hoard() { long[] all = new long[200000000]; }\nrule \"Hoard\" when then hoard(); end");
            assertThat(served.finish("learn", Map.of()).path("error").asText())
                    .contains("out of memory", "JAVA_OPTS=-Xmx");

            rules(SPIN + "rule \"Spin\" when Accepted() then spin(); end");
            served.call("learn");
            awaitSpinning();
            List<ProcessHandle> stuck = served.process.children().toList();
            served.call("cancel");
            assertThat(served.call("activity", Map.of("seen", -1)).path("state").asText())
                    .isEqualTo("cancelled");
            Page.until(() -> stuck.stream().noneMatch(ProcessHandle::isAlive));
            Page.until(() -> Files.notExists(served.model(1).getParent()));

            rules(FORBID);
            served.use(
                    List.of("-my loans.csv"),
                    Map.of(
                            "--rules",
                            List.of("it's mine.drl"),
                            "--ignore",
                            List.of("$größe 'x'"),
                            "--missing",
                            List.of("-9"),
                            "--effort",
                            List.of("quick"),
                            "--seed",
                            List.of("3")));
            served.learn();
            JsonNode end = served.finish("learn", Map.of());
            assertThat(end.path("features")).isNotEmpty();
            assertThat(served.call("draft").path("listing").has("estimate")).isFalse();
            before = served.call("state");
            assertThat(before.path("runs")).hasSize(2);
            byte[] model =
                    served.modelOf(before.path("runs").path(1).path("command").asText());
            assertThat(served.model(1)).hasBinaryContent(model);
            assertThat(served.model(2)).hasBinaryContent(model);

            rules("// All gone.");
            assertThat(served.call("state").path("runs").path(0).path("changed").toString())
                    .contains("it's mine.drl");
            assertThat(served.finish("why-not", Map.of("run", 1, "columns", List.of("sex")))
                            .path("result")
                            .toString())
                    .contains("Refused by rule", "No sex");
            rules(FORBID);
        }
        try (Served again = new Served(folder)) {
            assertThat(again.call("state")).isEqualTo(before);
            assertThat(again.address.getPath()).isNotEqualTo(first);
            Files.writeString(folder.resolve("-my loans.csv"), "a,b\n1,2\n");
            assertThat(again.ask("price", Map.of("run", 1)).body()).contains("The data have changed since run 1");
        }
    }

    @Test
    void aCheckThatHangsGivesWayToTheNext() throws IOException {
        Files.writeString(
                folder.resolve("loans.csv"),
                Run.lamina("generate", "loans", "--rows", 60).ok());
        rules(SPIN + "rule \"Spin\" when then spin(); end");
        try (Served served = new Served(folder, "loans.csv", "--rules", "it's mine.drl")) {
            CompletableFuture<Served.Answer> hanging =
                    CompletableFuture.supplyAsync(() -> served.ask("check", Map.of()));
            awaitSpinning();
            rules("\n" + FORBID.replace("\"sex\"", "\"sx\""));
            assertThat(served.call("check").path("mistake").asText())
                    .startsWith("it's mine.drl:2:")
                    .contains("Did you mean \"sex\"?");
            assertThat(hanging.join().body()).contains("superseded");
        }
    }
}
