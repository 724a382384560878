package lamina.cli;

import java.nio.file.Path;
import java.util.List;
import lamina.explain.report.Performance;
import lamina.explain.report.Report;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.table.AtomicFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "report",
        description = "Writes one offline HTML page: each feature as a picture, with its lineage.",
        footer = {"%nExample:", "  lamina report model.json test.csv --out report.html"})
final class ReportCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A model that learn wrote.")
    private Path modelFile;

    @Parameters(
            index = "1..*",
            arity = "0..*",
            paramLabel = "DATA",
            description =
                    "Rows with their target, for accuracy, confusion and calibration; or a FASTA file for each class.")
    private List<Path> data = List.of();

    @Option(names = "--out", paramLabel = "FILE.html", description = "Default: report.html.")
    private Path out = Path.of("report.html");

    @Mixin
    private FileOptions format;

    @Override
    public void run() {
        OutFile.REPORT.check(out);
        Model model = ModelFile.load(modelFile);
        Performance performance = data.isEmpty()
                ? null
                : Performance.of(model, data.get(0), format.options().classFiles(data.subList(1, data.size())));
        AtomicFile.write(out, Report.of(model, performance));
        if (performance != null) {
            performance.notes().forEach(spec.commandLine().getErr()::println);
        }
        spec.commandLine().getErr().println("Wrote " + out);
    }
}
