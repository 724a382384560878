package lamina.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lamina.model.Model;
import lamina.table.Dataset;
import lamina.table.ReadOptions;
import lamina.table.Task;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads examples. */
final class DataOptions {
    @Option(names = "--target", paramLabel = "COL", description = "The column to predict. Default: the last.")
    private @Nullable String target;

    @Option(
            names = "--task",
            paramLabel = "classify|regress",
            description = "Default: decided from the target's values.")
    private @Nullable Task task;

    @Option(names = "--weight", paramLabel = "COL", description = "Row weights. Not an input.")
    private @Nullable String weight;

    @Option(
            names = "--group",
            paramLabel = "COL",
            description = "Rows with one value here stay on one side of any split. Not an input.")
    private @Nullable String group;

    @Option(names = "--ignore", paramLabel = "COL", split = ",", description = "Columns to leave out.")
    private List<String> ignore = new ArrayList<>();

    /** The examples in a file, where "-" is standard input. */
    Dataset read(Path file) {
        return Dataset.read(file, options());
    }

    /** The examples in a file, read as the model's training file was: the same target, task and column types. */
    Dataset read(Path file, Model model) {
        return Dataset.read(
                file,
                options().target(model.target().name()).task(model.target().numeric() ? Task.REGRESS : Task.CLASSIFY));
    }

    private ReadOptions options() {
        return new ReadOptions()
                .target(target)
                .task(task)
                .weight(weight)
                .group(group)
                .ignore(ignore);
    }
}
