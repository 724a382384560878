package lamina.workbench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import lamina.table.InputException;

/** The one long task that is under way or has just ended, as every open page follows it. A new task cancels the last. */
final class Activity {
    private static final long LONGEST_WAIT_NANOSECONDS = TimeUnit.SECONDS.toNanos(20);
    private static final String STATE = "state";
    private static final String RUNNING = "running";
    private static final String DRAFT = "draft";

    private ObjectNode shown = JsonNodeFactory.instance.objectNode().put(STATE, "idle");
    private JsonNode draft = MissingNode.getInstance();
    private long version;
    private long tasks;

    /** A task's own view of the activity. Once it is cancelled, nothing that it says is shown. */
    final class Task {
        private final long id;

        private Task(long id) {
            this.id = id;
        }

        boolean cancelled() {
            synchronized (Activity.this) {
                return id != tasks || !running();
            }
        }

        /** Shows some fields. A draft is large, so pages are only told that there is one. */
        void tell(JsonNode news) {
            synchronized (Activity.this) {
                if (!cancelled()) {
                    draft = news.has(DRAFT) ? news.path(DRAFT) : draft;
                    news.properties()
                            .forEach(field -> shown.set(
                                    field.getKey(),
                                    field.getKey().equals(DRAFT) ? shown.booleanNode(true) : field.getValue()));
                    changed();
                }
            }
        }
    }

    /** Starts some work, which returns its result, and returns the task's number. */
    synchronized long start(String kind, Function<Task, JsonNode> work) {
        Task task = new Task(++tasks);
        shown = shown.objectNode().put("id", tasks).put("kind", kind).put(STATE, RUNNING);
        draft = MissingNode.getInstance();
        changed();
        Thread thread = new Thread(() -> task.tell(outcome(task, work)), kind);
        thread.setDaemon(true);
        thread.start();
        return tasks;
    }

    private static JsonNode outcome(Task task, Function<Task, JsonNode> work) {
        ObjectNode outcome = JsonNodeFactory.instance.objectNode();
        try {
            return outcome.put(STATE, "done").set("result", work.apply(task));
        } catch (CancellationException e) {
            return outcome.put(STATE, "cancelled");
        } catch (RuntimeException e) {
            return outcome.put(STATE, "failed")
                    .put("error", e instanceof InputException ? e.getMessage() : e.toString());
        }
    }

    /** Takes effect on the page at once, however long the worker takes to stop. */
    synchronized boolean cancel() {
        boolean running = running();
        if (running) {
            shown.put(STATE, "cancelled");
            changed();
        }
        return running;
    }

    private synchronized boolean running() {
        return shown.path(STATE).asText().equals(RUNNING);
    }

    private synchronized void changed() {
        version++;
        notifyAll();
    }

    /** The activity, as soon as it differs from a version that the page has seen, or else after a while. */
    synchronized JsonNode after(long seen) {
        long end = System.nanoTime() + LONGEST_WAIT_NANOSECONDS;
        try {
            while (version == seen && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return shown.deepCopy().put("version", version);
    }

    /** The model that is being learned, before its estimate. */
    synchronized JsonNode draft() {
        if (draft.isMissingNode()) {
            throw new InputException("No model is being learned.");
        }
        return draft;
    }
}
