package lamina.cli;

import java.nio.file.Path;
import lamina.explain.difficulty.Difficulty;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.table.Dataset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "difficulty",
        description = "Measures how hard a table is to learn from, and how far a model's features compress it.",
        footer = {
            "%nExamples:",
            "  lamina difficulty data.csv",
            "  lamina difficulty data.csv --model model.json --json"
        })
final class DifficultyCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DATA", description = "The rows, with their target, or - for standard input.")
    private Path file;

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            description = "Also counts this model's feature values and utility classes.")
    private @Nullable Path modelFile;

    @Option(names = "--json", description = "Writes JSON.")
    private boolean json;

    @Mixin
    private DataOptions data;

    @Override
    public void run() {
        Model model = modelFile == null ? null : ModelFile.load(modelFile);
        Dataset dataset = model == null ? data.read(file) : data.read(file, model);
        dataset.notes().forEach(spec.commandLine().getErr()::println);
        Difficulty difficulty = new Difficulty(dataset.examples(), model);
        spec.commandLine().getOut().print(json ? difficulty.json() : difficulty.text());
    }
}
