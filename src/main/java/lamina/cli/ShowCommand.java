package lamina.cli;

import java.nio.file.Path;
import lamina.explain.Listing;
import lamina.explain.ListingJson;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "show",
        description = "Lists a model's features whole: their members, regions and utilities.",
        footer = {"%nExample:", "  lamina show model.json"})
final class ShowCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "MODEL", description = "A model that learn wrote.")
    private Path modelFile;

    @Option(names = "--json", description = "Writes JSON, with no number rounded.")
    private boolean json;

    @Override
    public void run() {
        Model model = ModelFile.load(modelFile);
        spec.commandLine().getOut().print(json ? ListingJson.of(model) : Listing.of(model));
    }
}
