package lamina.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lamina.cli.Run;
import lamina.workbench.folder.DataFiles;
import lamina.workbench.folder.Folder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every request here goes to the test's own server, and every file that it names lies in the test's own folders. */
class GuardsTest {
    private static final String TABLE = "a,b\n1,x\n2,y\n";

    @TempDir
    static Path parent;

    private static Path folder;
    private static Path outside;
    private static Served served;

    @BeforeAll
    static void start() throws IOException {
        folder = Files.createDirectory(parent.resolve("work"));
        outside = Files.createDirectory(parent.resolve("outside"));
        Files.writeString(folder.resolve("data.csv"), TABLE);
        Files.writeString(folder.resolve(".hidden.drl"), "// private");
        Files.writeString(outside.resolve("other.csv"), TABLE);
        Files.writeString(outside.resolve("other.drl"), "// private");
        Files.writeString(outside.resolve("named.drl"), "// named");
        Files.createSymbolicLink(folder.resolve("link"), outside);
        Files.createSymbolicLink(folder.resolve("link.drl"), outside.resolve("other.drl"));
        Files.createSymbolicLink(folder.resolve("broken.drl"), outside.resolve("new.drl"));
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("domain")).resolve("a.drl"), outside.resolve("other.drl"));
        Files.createSymbolicLink(Files.createDirectory(folder.resolve("copy")).resolve("more"), outside);
        Files.createSymbolicLink(folder.resolve("my-rules"), outside);
        served = new Served(folder, "data.csv", "--rules", "../outside/named.drl");
    }

    @AfterAll
    static void stop() {
        served.close();
        assertThat(outside.toFile().list()).containsExactlyInAnyOrder("other.csv", "other.drl", "named.drl");
        assertThat(outside.resolve("other.drl")).hasContent("// private");
    }

    private static Served.Answer get(String path, String... headers) {
        return served.send("GET " + path, "", headers);
    }

    @Test
    void itPrintsTheLoopbackAddressThatItIsBoundToWithALongSecret() {
        assertThat(served.address.toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
        Served.Answer page = get(served.address.getPath(), served.host());
        assertThat(page.body()).contains("<title>lamina workbench");
        assertThat(page.head())
                .contains("script-src 'self';", "frame-ancestors 'none'", "Referrer-Policy: same-origin", "nosniff")
                .doesNotContain("Set-Cookie", "Access-Control");
    }

    @Test
    void nothingIsServedWithoutTheSecret() {
        String secret = served.address.getPath();
        for (String start : List.of("/", "/" + "0".repeat(32) + "/", secret.substring(0, 32) + "/")) {
            assertThat(get(start, served.host()).status()).isEqualTo(403);
            assertThat(get(start + "main.js", served.host()).body())
                    .contains("Open the whole address")
                    .doesNotContain(secret);
            assertThat(served.send("POST " + start + "api/state", "{}", served.host(), "Content-Length: 2")
                            .status())
                    .isEqualTo(403);
        }
    }

    @Test
    void aForeignHostIsRefusedEvenWithTheSecret() {
        int port = served.address.getPort();
        for (String host : List.of("elsewhere.invalid:" + port, "127.0.0.1.invalid:" + port, "127.0.0.1")) {
            assertThat(get(served.address.getPath(), "Host: " + host).status()).isEqualTo(403);
        }
        assertThat(get(served.address.getPath(), "Host: localhost:" + port).status())
                .isEqualTo(200);
    }

    @Test
    void aForeignOriginIsRefusedEvenWithTheSecret() {
        String own = "http://" + served.address.getAuthority();
        Map.of(own, 200, "http://elsewhere.invalid", 403, "null", 403, "http://127.0.0.1", 403, own + ".invalid", 403)
                .forEach((origin, status) -> assertThat(served.send(
                                        "POST " + served.address.getPath() + "api/state",
                                        "{}",
                                        served.host(),
                                        "Origin: " + origin,
                                        "Content-Length: 2")
                                .status())
                        .as(origin)
                        .isEqualTo(status));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"api/learn", "data.csv", "../Guard.class", "x/../../../rules/select.drl", "codemirror/../../a.js"
            })
    void aGetFetchesOnlyTheFilesOfThePage(String path) {
        assertThat(get(served.address.getPath() + path, served.host()).status()).isIn(400, 404);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../outside/other.drl",
                "OUTSIDE/other.drl",
                "link/other.drl",
                "link/new.drl",
                "link.drl",
                "broken.drl",
                ".hidden.drl",
                "link/../outside/other.drl",
                "data.csv"
            })
    void onlyTheFoldersRuleFilesAreReadOrWritten(String name) {
        String path = name.replace("OUTSIDE", outside.toString());
        assertThat(served.ask("read", Map.of("path", path)).status()).isEqualTo(403);
        assertThat(served.ask("write", Map.of("path", path, "text", "x", "version", ""))
                        .status())
                .isEqualTo(403);
    }

    @Test
    void aFileThatTheCommandLineNamedMayLieOutside() throws IOException {
        assertThat(served.call("read", Map.of("path", "../outside/named.drl"))
                        .path("text")
                        .asText())
                .isEqualTo("// named");
    }

    @Test
    void noOptionReachesOutside() throws IOException {
        for (String data : List.of("../outside/other.csv", "link/other.csv")) {
            assertThat(served.use(List.of(data), Map.of()).status()).isEqualTo(403);
        }
        Map<String, List<String>> refused = Map.of(
                "--rules", List.of("../outside/other.drl", "link.drl"),
                "--domain", List.of("..", "link", "domain"),
                "--rulebase", List.of("link", "copy", "domain"),
                "--out", List.of("../outside/model.json", "link/model.json"));
        for (Map.Entry<String, List<String>> option : refused.entrySet()) {
            for (String value : option.getValue()) {
                assertThat(served.use(List.of("data.csv"), Map.of(option.getKey(), List.of(value)))
                                .status())
                        .as(option.getKey() + " " + value)
                        .isEqualTo(403);
            }
        }
        assertThat(served.use(List.of("data.csv"), Map.of("--rules=../outside/other.drl", List.of()))
                        .body())
                .contains("no option");
        assertThat(served.use(List.of("data.csv"), Map.of("--no-header", List.of("../outside/other.csv")))
                        .status())
                .isEqualTo(400);
        assertThat(served.ask("copy", Map.of("version", served.call("state").path("version")))
                        .status())
                .isEqualTo(403);
        assertThat(served.ask(
                                "export",
                                Map.of("run", 1, "options", List.of("--to", "sql", "--out", "../outside/a.sql")))
                        .body())
                .contains("no such export");
        assertThat(served.call("contents").toString()).contains("data.csv").doesNotContain("other", "link", "hidden");
    }

    @Test
    void savedSettingsAreCheckedAsThePagesAre() throws IOException {
        Path settings = folder.resolve("lamina-workbench/settings.json");
        String saved = Files.readString(settings);
        Files.writeString(settings, saved.replace("named.drl", "other.drl"));
        assertThat(served.call("state").path("problems").toString()).contains("outside the workbench's folder");
        assertThat(served.ask("learn", Map.of()).status()).isEqualTo(403);
        assertThat(served.ask("read", Map.of("path", "../outside/other.drl")).status())
                .isEqualTo(403);
        Files.writeString(settings, "[{");
        assertThat(served.ask("state", Map.of()).body()).contains("settings.json", "Undo the last edit");
        Files.writeString(settings, saved);
    }

    @Test
    void anEditMadeOutsideIsNeverOverwritten() throws IOException {
        Path file = folder.resolve("mine.drl");
        JsonNode version = served.call("write", Map.of("path", "mine.drl", "text", "// one\n", "version", ""))
                .path("version");
        Files.writeString(file, "// two\r\n");
        for (Object stale : List.of(version, "")) {
            assertThat(served.ask("write", Map.of("path", "mine.drl", "text", "// three\n", "version", stale))
                            .status())
                    .isEqualTo(409);
        }
        assertThat(Files.readString(file)).isEqualTo("// two\r\n");
        version = served.call("read", Map.of("path", "mine.drl")).path("version");
        served.call("write", Map.of("path", "mine.drl", "text", "// three\n", "version", version));
        assertThat(Files.readString(file)).isEqualTo("// three\r\n");
        assertThat(served.ask("choose", Map.of("data", List.of("new.csv"), "version", "stale"))
                        .status())
                .isEqualTo(409);
    }

    @Test
    void anUploadIsANewTableInTheFolder() {
        assertThat(served.post("upload?name=dropped%20here.csv", TABLE).status())
                .isEqualTo(200);
        assertThat(served.post("upload?name=dropped%20here.csv", TABLE).status())
                .isEqualTo(200);
        assertThat(served.post("upload?name=dropped%20here.csv", "other").status())
                .isEqualTo(409);
        assertThat(folder.resolve("dropped here.csv")).hasContent(TABLE);
        Map.of(
                        "../outside/a.csv",
                        403,
                        "link/a.csv",
                        403,
                        ".a.csv",
                        403,
                        "domain/a.csv",
                        400,
                        "a.drl",
                        400,
                        "a%00.csv",
                        400)
                .forEach((name, status) -> assertThat(
                                served.post("upload?name=" + name, TABLE).status())
                        .as(name)
                        .isEqualTo(status));
    }

    @Test
    void anUploadHasALimitWhetherOrNotItSaysItsLength() {
        Served.Answer announced = served.send(
                "POST " + served.address.getPath() + "api/upload?name=large.csv",
                "a",
                served.host(),
                "Content-Length: " + (DataFiles.MOST_UPLOAD_BYTES + 1));
        assertThat(announced.status()).isEqualTo(413);
        assertThat(announced.body()).contains("1,000,000,000 bytes");
        DataFiles tables = new DataFiles(new Folder(folder, Set.of()));
        assertThatThrownBy(() -> tables.store("large.csv", new ByteArrayInputStream(new byte[101]), -1, 100))
                .hasMessageContaining("limit of 100 bytes");
        assertThat(folder.toFile().list()).noneMatch(name -> name.equals("large.csv") || name.startsWith(".lamina"));
        tables.store("fits.csv", new ByteArrayInputStream(new byte[100]), -1, 100);
        assertThat(folder.resolve("fits.csv")).hasSize(100);
    }

    @Test
    void aWrongRequestGetsAMessage() {
        assertThat(served.post("read", "{").body()).contains("not JSON");
        assertThat(served.post("read", "{}").body()).contains("lacks its path");
        assertThat(served.post("view", "{\"run\": \"../1\"}").body()).contains("wrong form");
        assertThat(served.post("view", "{\"run\": 7}").body()).contains("There is no run 7");
        assertThat(served.ask("write", Map.of("path", "long.drl", "text", "x".repeat(2_000_001), "version", ""))
                        .status())
                .isEqualTo(413);
    }

    @Test
    void aDamagedRunIsReportedAndTheRestGoesOn() throws IOException {
        Path entry = Files.createDirectories(folder.resolve("lamina-workbench/runs/9"))
                .resolve("run.json");
        Files.writeString(entry, "{}");
        JsonNode state = served.call("state");
        Files.delete(entry);
        assertThat(state.path("problems").toString()).contains("runs/9/run.json: this file is damaged");
        assertThat(state.path("command").asText()).startsWith("lamina learn data.csv");
    }

    @Test
    void aWrongCommandLineIsRefusedAtOnce() {
        assertThat(Run.lamina("workbench", parent.resolve("absent.csv")).refusal())
                .contains("absent.csv: there is no such file");
        assertThat(Run.lamina("workbench", "--port", 70_000).refusal()).contains("--port");
        assertThat(Run.lamina("workbench", "--port", served.address.getPort()).refusal())
                .contains("in use");
    }
}
