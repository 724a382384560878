package lamina.cli;

import java.nio.file.Path;
import java.util.List;
import lamina.model.FileEvaluation;
import lamina.model.Metrics;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "evaluate",
        description = "Scores a model on rows whose target is known, beside always guessing the usual answer.",
        footer = {"%nExample:", "  lamina evaluate model.json test.csv --json"})
final class EvaluateCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A model that learn wrote.")
    private Path modelFile;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "DATA",
            description = "The rows, with their target, where - is standard input; or a FASTA file for each class.")
    private List<Path> data;

    @Option(names = "--json", description = "Writes JSON.")
    private boolean json;

    @Mixin
    private FileOptions format;

    @Override
    public void run() {
        Model model = ModelFile.load(modelFile);
        Metrics metrics = FileEvaluation.of(
                model,
                data.get(0),
                format.options().classFiles(data.subList(1, data.size())),
                spec.commandLine().getErr()::println);
        MetricsTable card = new MetricsTable(model.target(), metrics);
        spec.commandLine().getOut().print(json ? card.json() : card.text());
    }
}
