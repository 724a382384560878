package lamina.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import lamina.explain.Lineage;
import lamina.explain.RowExplanation;
import lamina.model.Model;
import lamina.model.RowReader;
import lamina.model.file.ModelFile;
import lamina.table.InputException;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "why",
        description = "Traces a feature to the rules that made it, or writes one row's prediction as a sum.",
        footer = {"%nExamples:", "  lamina why model.json f1", "  lamina why model.json --row 12 clients.csv"})
final class WhyCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A model that learn wrote.")
    private Path modelFile;

    @Parameters(
            index = "1",
            paramLabel = "FEATURE|DATA",
            description = "A feature's name, such as f1; with --row, a data file.")
    private String subject = "";

    @Option(names = "--row", paramLabel = "N", description = "The row to explain. The first below the header is 1.")
    private @Nullable Long row;

    @Option(names = "--json", description = "Writes JSON.")
    private boolean json;

    @Option(names = "--all", description = "Also shows the firings that only made, priced and compared bids.")
    private boolean all;

    @Mixin
    private FileOptions format;

    @Override
    public void run() {
        Model model = ModelFile.load(modelFile);
        PrintWriter out = spec.commandLine().getOut();
        if (row == null) {
            Lineage lineage = Lineage.of(model, subject);
            out.print(json ? lineage.json() : lineage.text(all));
        } else {
            RowExplanation account = account(model, row);
            out.print(json ? account.json() : account.text());
        }
    }

    private RowExplanation account(Model model, long wanted) {
        if (wanted < 1) {
            throw new InputException("--row " + wanted + ": rows count from 1, the first below the header.");
        }
        try (RowReader rows = RowReader.open(model, Path.of(subject), format.options())) {
            for (long read = 0; read < wanted; read++) {
                if (read == wanted - 1) {
                    rows.forgetValues();
                }
                if (!rows.next()) {
                    throw new InputException(subject + ": there is no row " + wanted + ", since the file has "
                            + Names.count(read, "row") + ".");
                }
            }
            rows.notes().forEach(spec.commandLine().getErr()::println);
            return new RowExplanation(model, rows.row(), wanted);
        }
    }
}
