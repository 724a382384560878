package lamina.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code lamina workbench} in a process of its own, started in a folder as a user would start it. */
final class Served implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();

    /** Only a test that has failed waits so long. */
    static final int PATIENCE_SECONDS = 90;

    record Answer(int status, String head, String body) {
        JsonNode json() throws IOException {
            return JSON.readTree(body);
        }
    }

    final Path folder;
    final Process process;
    final URI address;

    Served(Path folder, String... arguments) throws IOException {
        this(folder, "-Xmx1g", List.of(arguments));
    }

    Served(Path folder, String heap, List<String> arguments) throws IOException {
        this.folder = folder;
        List<String> command = lamina(heap);
        command.addAll(List.of("workbench", "--no-browser"));
        command.addAll(arguments);
        process = start(command, folder);
        address = URI.create(process.inputReader().readLine());
    }

    private static List<String> lamina(String heap) {
        return new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                heap,
                "-Xss8m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-cp",
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toAbsolutePath().toString())
                        .collect(Collectors.joining(File.pathSeparator)),
                "lamina.cli.Main"));
    }

    private static Process start(List<String> command, Path folder) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("LC_ALL", "C.UTF-8");
        return builder.start();
    }

    /** Has a shell run a command that the page shows, in the folder, and returns the model that it wrote. */
    byte[] modelOf(String command) throws IOException, InterruptedException {
        String java = lamina("-Xmx1g").stream().map(word -> "'" + word + "'").collect(Collectors.joining(" "));
        Process shell = start(List.of("sh"), folder);
        try (var script = shell.outputWriter(StandardCharsets.UTF_8)) {
            script.write("lamina() { " + java + " \"$@\"; }\n" + command + " >/dev/null\n");
        }
        assertThat(shell.waitFor()).isZero();
        return Files.readAllBytes(folder.resolve("model.json"));
    }

    Path model(int run) {
        return folder.resolve("lamina-workbench/runs/" + run + "/model.json");
    }

    /** One request exactly as it is given, which no HTTP client would allow. */
    Answer send(String line, String body, String... headers) {
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.setSoTimeout(1000 * PATIENCE_SECONDS);
            socket.getOutputStream()
                    .write((line + " HTTP/1.1\r\nConnection: close\r\n" + String.join("\r\n", headers) + "\r\n\r\n"
                                    + body)
                            .getBytes(StandardCharsets.UTF_8));
            String[] parts =
                    new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String host() {
        return "Host: " + address.getAuthority();
    }

    Answer post(String call, String body) {
        return send(
                "POST " + address.getPath() + "api/" + call,
                body,
                host(),
                "Content-Length: " + body.getBytes(StandardCharsets.UTF_8).length);
    }

    Answer ask(String call, Map<String, ?> request) {
        return post(call, JSON.valueToTree(request).toString());
    }

    /** The answer to a call that must succeed. */
    JsonNode call(String call, Map<String, ?> request) throws IOException {
        Answer answer = ask(call, request);
        assertThat(answer.status).as(answer.body).isEqualTo(200);
        return answer.json();
    }

    JsonNode call(String call) throws IOException {
        return call(call, Map.of());
    }

    Answer use(List<String> data, Map<String, List<String>> options) throws IOException {
        return ask(
                "recipe",
                Map.of(
                        "recipe",
                        Map.of("data", data, "options", options),
                        "version",
                        call("state").path("version")));
    }

    JsonNode activityWhen(Predicate<JsonNode> reached) throws IOException {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        JsonNode activity = call("activity", Map.of("seen", -1));
        while (!reached.test(activity)) {
            assertThat(end - System.nanoTime()).as(activity.toString()).isPositive();
            activity = call("activity", Map.of("seen", activity.path("version")));
        }
        return activity;
    }

    /** Starts a task, and returns how it ended. */
    JsonNode finish(String task, Map<String, ?> request) throws IOException {
        call(task, request);
        return activityWhen(activity -> !activity.path("state").asText().equals("running"));
    }

    /** Learns, and returns the run's number. */
    int learn() throws IOException {
        JsonNode end = finish("learn", Map.of());
        assertThat(end.path("state").asText()).as(end.toString()).isEqualTo("done");
        return end.path("result").asInt();
    }

    /** Kills the server alone, and waits until its workers have noticed. */
    @Override
    public void close() {
        List<ProcessHandle> workers = process.children().toList();
        process.destroyForcibly().onExit().join();
        workers.forEach(worker ->
                worker.onExit().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join());
    }
}
