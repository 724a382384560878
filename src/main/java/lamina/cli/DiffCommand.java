package lamina.cli;

import java.nio.file.Path;
import lamina.explain.diff.Difference;
import lamina.model.file.ModelFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "diff",
        description = "Lists the features gained, lost and changed, and the rules and settings that differ.",
        footer = {"%nExample:", "  lamina diff before.json after.json"})
final class DiffCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "BEFORE", description = "The earlier model.")
    private Path before;

    @Parameters(index = "1", paramLabel = "AFTER", description = "The later model.")
    private Path after;

    @Override
    public void run() {
        spec.commandLine().getOut().print(Difference.of(ModelFile.load(before), ModelFile.load(after)));
    }
}
