package lamina.workbench.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import lamina.table.InputException;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of a worker: a Java process that does one job at a time, and stays warm between them. One that dies, or
 * will not stop, is replaced. {@link WorkerLoop} is the other end.
 */
public final class WorkerProcess implements AutoCloseable {
    /** How to start a worker, and what to say when one runs out of memory. */
    public record Launch(Class<?> main, String outOfMemory) {}

    /** Java's status under ExitOnOutOfMemoryError. */
    private static final int OUT_OF_MEMORY = 3;

    private static final long POLL_MILLISECONDS = 20;

    /** How long a job that is cancelled may take to stop by itself, which keeps the process warm. */
    private static final long GRACE_NANOSECONDS = TimeUnit.SECONDS.toNanos(2);

    private static final ObjectMapper JSON = new ObjectMapper();

    /** A missing node follows the last message. */
    private record Child(Process process, BlockingQueue<JsonNode> messages) {}

    private final Launch launch;
    private final Path folder;
    private final ReentrantLock turn = new ReentrantLock(true);
    private @Nullable Child child;
    private boolean closed;

    public WorkerProcess(Launch launch, Path folder) {
        this.launch = launch;
        this.folder = folder;
    }

    public JsonNode ask(Job job) {
        return ask(job, () -> true, news -> {}, () -> false);
    }

    /**
     * Waits for its turn, and then for the job's result.
     *
     * @param wanted asked once, when its turn has come
     * @param cancelled asked all the while that it runs
     * @throws InputException if the job failed, or the process died
     * @throws CancellationException if it was cancelled, whatever came of it
     */
    public JsonNode ask(Job job, BooleanSupplier wanted, Consumer<JsonNode> news, BooleanSupplier cancelled) {
        turn.lock();
        try {
            if (!wanted.getAsBoolean()) {
                throw new CancellationException();
            }
            Child worker = running();
            send(worker, JSON.valueToTree(job));
            JsonNode answer = await(worker, news, cancelled);
            if (answer.isMissingNode() || answer.path(WorkerLoop.SPENT).asBoolean()) {
                kill(worker);
            }
            if (cancelled.getAsBoolean()) {
                throw new CancellationException();
            } else if (answer.has(WorkerLoop.RESULT)) {
                return answer.path(WorkerLoop.RESULT);
            }
            throw new InputException(
                    answer.isMissingNode()
                            ? death(worker.process.waitFor())
                            : answer.path(WorkerLoop.ERROR).asText());
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            turn.unlock();
        }
    }

    /** The last message of a job; a missing node if the process has ended, or has outstayed a cancel. */
    private static JsonNode await(Child worker, Consumer<JsonNode> news, BooleanSupplier cancelled)
            throws InterruptedException {
        Long told = null;
        while (told == null || System.nanoTime() - told < GRACE_NANOSECONDS) {
            JsonNode message = worker.messages.poll(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
            if (message != null && !message.has(WorkerLoop.NEWS)) {
                return message;
            } else if (message != null) {
                news.accept(message.path(WorkerLoop.NEWS));
            }
            if (told == null && cancelled.getAsBoolean()) {
                told = System.nanoTime();
                send(worker, JSON.createObjectNode().put(WorkerLoop.CANCEL, true));
            }
        }
        return MissingNode.getInstance();
    }

    private String death(int status) {
        return status == OUT_OF_MEMORY
                ? launch.outOfMemory
                : "the work ended abruptly, with status " + status
                        + ". A rule may have called System.exit, or the system may have run out of memory.";
    }

    private static void send(Child worker, JsonNode message) {
        try {
            worker.process.getOutputStream().write((message + "\n").getBytes(StandardCharsets.UTF_8));
            worker.process.getOutputStream().flush();
        } catch (IOException dead) {
            worker.process.destroyForcibly();
        }
    }

    private synchronized Child running() {
        if (closed) {
            throw new CancellationException();
        } else if (child != null && child.process.isAlive()) {
            return child;
        }
        try {
            Process process = new ProcessBuilder(command())
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            Child started = new Child(process, new LinkedBlockingQueue<>());
            Thread listener = new Thread(() -> listen(started), "worker-" + process.pid());
            listener.setDaemon(true);
            listener.start();
            child = started;
            return started;
        } catch (IOException e) {
            throw InputException.of("Java", "start", e);
        }
    }

    /** The same Java, with the same options, as this process. */
    private List<String> command() {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> !option.startsWith("-agentlib:jdwp"))
                .forEach(words::add);
        String classes = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        // The jar's manifest grants this only under -jar.
        words.add("--enable-native-access=ALL-UNNAMED");
        words.addAll(List.of("-XX:+ExitOnOutOfMemoryError", "-cp", classes, launch.main.getName()));
        return words;
    }

    private static void listen(Child worker) {
        try (BufferedReader lines = worker.process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                // Java itself may write here, as when it runs out of memory.
                if (line.startsWith(WorkerLoop.MARK)) {
                    worker.messages.add(JSON.readTree(line.substring(WorkerLoop.MARK.length())));
                }
            }
        } catch (IOException broken) {
            worker.process.destroyForcibly();
        } finally {
            worker.messages.add(MissingNode.getInstance());
        }
    }

    private synchronized void kill(Child worker) {
        worker.process.descendants().forEach(ProcessHandle::destroyForcibly);
        worker.process.destroyForcibly();
        child = null;
    }

    /** Whether a process is there to take the next job. */
    public synchronized boolean started() {
        return child != null && child.process.isAlive();
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (child != null) {
            kill(child);
        }
    }
}
