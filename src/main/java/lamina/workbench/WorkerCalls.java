package lamina.workbench;

import static java.util.Map.entry;
import static lamina.workbench.Routes.field;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import lamina.table.InputException;
import lamina.workbench.folder.Folder;
import lamina.workbench.folder.Recipe;
import lamina.workbench.folder.Recipes;
import lamina.workbench.folder.RunHistory;
import lamina.workbench.worker.Job;
import lamina.workbench.worker.WorkerProcess;
import org.jspecify.annotations.Nullable;

/** The calls that need a worker. There are three, so that a search delays neither the editor's checks nor a picture. */
final class WorkerCalls implements AutoCloseable {
    /** How long the rules may fire in a check. */
    private static final int CHECK_SECONDS = 20;

    private final Folder folder;
    private final Recipes recipes;
    private final RunHistory runs;
    private final List<List<String>> exports;
    private final WorkerProcess learner;
    private final WorkerProcess checker;
    private final WorkerProcess reader;
    private final Activity activity = new Activity();
    private final AtomicLong checks = new AtomicLong();

    WorkerCalls(Folder folder, Recipes recipes, RunHistory runs, Workbench.Setup setup) {
        this.folder = folder;
        this.recipes = recipes;
        this.runs = runs;
        this.exports = setup.exports();
        learner = new WorkerProcess(setup.workers(), folder.root());
        checker = new WorkerProcess(setup.workers(), folder.root());
        reader = new WorkerProcess(setup.workers(), folder.root());
    }

    Map<String, Function<JsonNode, Object>> calls() {
        return Map.ofEntries(
                entry("warm", request -> warm(field(request, "search", Boolean.class) ? learner : checker)),
                entry("table", request -> reader.ask(new Job.Describe(source(recipes.withoutFiles(current()))))),
                entry("check", request -> check()),
                entry("learn", request -> learn()),
                entry("cancel", request -> activity.cancel()),
                entry("activity", request -> activity.after(field(request, "seen", Long.class))),
                entry("draft", request -> activity.draft()),
                entry("view", request -> view(run(request))),
                entry(
                        "row",
                        request -> reader.ask(new Job.Explain(
                                source(run(request)),
                                stored(run(request)),
                                field(request, "row", Long.class),
                                field(request, "changes", JsonNode.class)))),
                entry("why-not", request -> whyNot(run(request), List.of(field(request, "columns", String[].class)))),
                entry("price", request -> price(run(request))),
                entry("prices", request -> runs.prices(run(request)).orElse(NullNode.getInstance())),
                entry("rules", request -> reader.ask(new Job.Rules(stored(run(request))))),
                entry(
                        "diff",
                        request -> reader.ask(new Job.Command(List.of(
                                "diff",
                                stored(field(request, "before", Integer.class)).model(),
                                stored(run(request)).model())))),
                entry("model", request -> model(run(request))),
                entry("export", request -> export(run(request), List.of(field(request, "options", String[].class)))));
    }

    private static int run(JsonNode request) {
        return field(request, "run", Integer.class);
    }

    private Recipe current() {
        Recipe recipe = recipes.read().current();
        if (recipe.data().isEmpty()) {
            throw new InputException("Choose a data file first.");
        }
        return recipe;
    }

    private Job.Source source(Recipe recipe) {
        Recipe reading = recipes.withoutFiles(recipes.check(recipe));
        return new Job.Source(recipe.arguments(), reading.command() + recipes.fingerprints(reading));
    }

    /** A run's recipe without its rule files, which may have changed since. */
    private Job.Source source(int run) {
        return source(recipes.withoutFiles(runs.entry(run).recipe()));
    }

    private Job.Stored stored(int run) {
        return new Job.Stored(runs.file(run, RunHistory.MODEL), runs.file(run, RunHistory.RULES));
    }

    private boolean hasItsRows(int run) {
        RunHistory.Entry entry = runs.entry(run);
        try {
            return entry.fingerprints()
                    .entrySet()
                    .containsAll(recipes.fingerprints(recipes.withoutFiles(entry.recipe()))
                            .entrySet());
        } catch (InputException unreachable) {
            return false;
        }
    }

    /** For a question that only the rows of the run can answer. */
    private Job.Source unchanged(int run) {
        Job.Source source = source(run);
        if (!hasItsRows(run)) {
            throw new InputException(
                    "The data have changed since run " + run + ". Learn again, and ask about the new run.");
        }
        return source;
    }

    /** Starts a worker ahead of its next job, unless that job has started it meanwhile. */
    private boolean warm(WorkerProcess worker) {
        try {
            return !worker.started()
                    && worker.ask(
                                    new Job.Warm(worker.equals(learner)),
                                    () -> !worker.started(),
                                    news -> {},
                                    () -> false)
                            .asBoolean();
        } catch (CancellationException | InputException leftToTheNextJob) {
            return false;
        }
    }

    private JsonNode view(int run) {
        return reader.ask(new Job.View(stored(run), hasItsRows(run) ? source(run) : null));
    }

    /**
     * A newer check takes this one's place. Only the expert's code can hang, so a worker that is still reading the table or
     * compiling is left to finish.
     */
    private Object check() {
        long number = checks.incrementAndGet();
        Job job = new Job.Check(source(current()));
        AtomicReference<@Nullable Long> firing = new AtomicReference<>();
        try {
            return Map.of(
                    "outcomes",
                    checker.ask(job, () -> checks.get() == number, news -> firing.set(System.nanoTime()), () -> {
                        Long since = firing.get();
                        return since != null
                                && (checks.get() != number
                                        || System.nanoTime() - since > TimeUnit.SECONDS.toNanos(CHECK_SECONDS));
                    }));
        } catch (CancellationException e) {
            return checks.get() != number
                    ? Map.of("superseded", true)
                    : Map.of(
                            "mistake",
                            "The rules were still firing after " + CHECK_SECONDS
                                    + " seconds, so the check was stopped. Look for a loop in a consequence or a function.");
        } catch (InputException e) {
            return Map.of("mistake", String.valueOf(e.getMessage()));
        }
    }

    private long learn() {
        Recipe recipe = current();
        Job.Source source = source(recipe);
        Map<String, String> fingerprints = recipes.fingerprints(recipe);
        return activity.start("learn", task -> {
            int run = runs.begin();
            try {
                JsonNode summary = follow(task, new Job.Learn(source, stored(run)));
                runs.finish(
                        run,
                        new RunHistory.Entry(
                                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                                recipe,
                                fingerprints,
                                summary));
                return IntNode.valueOf(run);
            } catch (RuntimeException e) {
                runs.abandon(run);
                throw e;
            }
        });
    }

    private long whyNot(int run, List<String> columns) {
        if (columns.isEmpty()) {
            throw new InputException("Name at least one column.");
        }
        Job job = new Job.WhyNot(unchanged(run), stored(run), columns);
        return activity.start("why-not", task -> follow(task, job));
    }

    private long price(int run) {
        Job job = new Job.Price(unchanged(run), stored(run));
        return activity.start("price", task -> {
            runs.savePrices(run, follow(task, job));
            return IntNode.valueOf(run);
        });
    }

    private JsonNode follow(Activity.Task task, Job job) {
        try {
            return learner.ask(job, () -> !task.cancelled(), task::tell, task::cancelled);
        } finally {
            ForkJoinPool.commonPool().execute(() -> warm(learner));
        }
    }

    private Map<String, String> model(int run) {
        String file = stored(run).model();
        try {
            return Map.of("text", Files.readString(folder.resolve(file)), "notes", "");
        } catch (IOException e) {
            throw InputException.of(file, "read", e);
        }
    }

    /** Only the listed exports, since other options of the command name files. */
    private JsonNode export(int run, List<String> options) {
        if (!exports.contains(options)) {
            throw new InputException("The workbench has no such export.");
        }
        List<String> arguments = new ArrayList<>(List.of("export", stored(run).model()));
        arguments.addAll(options);
        return reader.ask(new Job.Command(arguments));
    }

    @Override
    public void close() {
        activity.cancel();
        List.of(learner, checker, reader).forEach(WorkerProcess::close);
    }
}
