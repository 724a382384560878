package lamina.workbench.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import lamina.engine.compile.RuleBase;
import lamina.table.InputException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The worker's end: reads a job from each line of standard input, and answers with lines of JSON. It dies with the process that asks. */
public final class WorkerLoop {
    static final String MARK = "lamina: ";
    static final String NEWS = "news";
    static final String RESULT = "result";
    static final String ERROR = "error";
    static final String CANCEL = "cancel";

    /** With an error: the input was wrong. */
    static final String REFUSED = "refused";

    /** With an error: threads of the failed job are still running, so the process must be replaced. */
    static final String SPENT = "spent";

    private static final long SETTLING_NANOSECONDS = TimeUnit.SECONDS.toNanos(1);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final PrintStream out;
    private final BlockingQueue<JsonNode> jobs = new LinkedBlockingQueue<>();
    private volatile boolean cancelled;

    private WorkerLoop(PrintStream out) {
        this.out = out;
    }

    /** Never returns. */
    public static void serve(Commands commands) throws InterruptedException {
        WorkerLoop loop = new WorkerLoop(new PrintStream(System.out, false, StandardCharsets.UTF_8));
        InputStream in = System.in;
        // What a rule prints goes to the terminal, and no rule can read the next job.
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
        Thread listener = new Thread(() -> loop.listen(in), "jobs");
        listener.setDaemon(true);
        listener.start();
        JobContext context = new JobContext(commands, news -> loop.send(Map.of(NEWS, news)), () -> loop.cancelled);
        while (true) {
            Job job = JSON.convertValue(loop.jobs.take(), Job.class);
            loop.run(job, context);
            if (job.compiles() && loop.jobs.isEmpty()) {
                RuleBase.prepare();
            }
        }
    }

    private void run(Job job, JobContext context) throws InterruptedException {
        try {
            send(Map.of(RESULT, job.run(context)));
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError failure) {
            String message = context.commands().message(failure);
            boolean refused = ExceptionUtils.indexOfType(failure, InputException.class) >= 0;
            send(Map.of(ERROR, message, REFUSED, refused, SPENT, !settled()));
        }
    }

    /** Whether all the threads of a search have ended, or do so soon. */
    private static boolean settled() throws InterruptedException {
        long end = System.nanoTime() + SETTLING_NANOSECONDS;
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread instanceof ForkJoinWorkerThread pooled
                    && !pooled.getPool().equals(ForkJoinPool.commonPool())) {
                TimeUnit.NANOSECONDS.timedJoin(thread, end - System.nanoTime());
                if (thread.isAlive()) {
                    return false;
                }
            }
        }
        return true;
    }

    private void listen(InputStream in) {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                JsonNode message = JSON.readTree(line);
                cancelled = message.has(CANCEL);
                if (!cancelled) {
                    jobs.add(message);
                }
            }
        } catch (IOException e) {
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }

    private void send(Map<String, Object> message) {
        out.println(MARK + JSON.valueToTree(message));
        out.flush();
    }
}
