package lamina.workbench.worker;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.table.Dataset;
import org.jspecify.annotations.Nullable;

/** What a job has at hand in its worker. The last table, and the last model that scored rows, stay in memory for the next job. */
public final class JobContext {
    private final Commands commands;
    private final Consumer<Object> news;
    private final BooleanSupplier cancelled;
    private String table = "";
    private @Nullable Dataset data;
    private @Nullable Compiled compiled;

    record Compiled(String name, Model model, Evaluator evaluator) {}

    JobContext(Commands commands, Consumer<Object> news, BooleanSupplier cancelled) {
        this.commands = commands;
        this.news = news;
        this.cancelled = cancelled;
    }

    Commands commands() {
        return commands;
    }

    Commands.Learn parse(Job.Source source) {
        return commands.learn(source.arguments());
    }

    LearnOptions options(Job.Source source) {
        return parse(source).options().cancelWhen(cancelled);
    }

    Dataset data(Job.Source source) {
        if (data == null || !table.equals(source.table())) {
            // Two large tables need not fit in memory together.
            data = null;
            Commands.Learn learn = parse(source);
            data = Dataset.read(learn.source(), learn.reading());
            table = source.table();
        }
        return data;
    }

    Model model(Job.Stored run) {
        return model(Path.of(run.model()));
    }

    Model model(Path file) {
        return Lamina.load(file);
    }

    /** The model in a file, compiled. The name stands for the file's content, which is read only when that is new. */
    Compiled compiled(Path file, String name) {
        if (compiled == null || !compiled.name.equals(name)) {
            Model model = model(file);
            compiled = new Compiled(name, model, Evaluator.of(model));
        }
        return compiled;
    }

    boolean cancelled() {
        return cancelled.getAsBoolean();
    }

    /** Sends news to the server. Any thread may. */
    void tell(String name, Object value) {
        news.accept(Map.of(name, value));
    }
}
