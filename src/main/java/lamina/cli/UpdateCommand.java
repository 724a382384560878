package lamina.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import lamina.LearnOptions;
import lamina.Updater;
import lamina.explain.Summary;
import lamina.model.Metrics;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.table.Dataset;
import lamina.table.InputException;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "update",
        description = "Learns from more rows without the earlier ones, prints the features, and writes the new model.",
        footer = {
            "%nExamples:",
            "  lamina update loans.json march.csv --out loans-march.json",
            "  lamina update loans.json march.csv --rules policy.drl --refit-only --out loans.json"
        })
final class UpdateCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "MODEL", description = "The model so far.")
    private Path modelFile;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "DATA",
            description = "Rows that it has not seen, where - is standard input; or a FASTA file for each class.")
    private List<Path> files;

    @Option(names = "--out", required = true, paramLabel = "MODEL", description = "Where to write the new model.")
    private Path out;

    @Option(names = "--refit-only", description = "Change numbers, never features.")
    private boolean refitOnly;

    @Option(names = "--guided", description = "The model itself chose these rows, as in a search. Correct for that.")
    private boolean guided;

    @Mixin
    private DataOptions data;

    @Mixin
    private RuleOptions rules;

    @Mixin
    private ThreadsOption threads;

    @Override
    public void run() {
        OutFile.MODEL.check(out);
        PrintWriter err = spec.commandLine().getErr();
        UpdateLock.holding(
                out,
                () -> err.printf("Waiting for another update of %s.%n", out).flush(),
                this::update);
    }

    private void update() {
        Model before = ModelFile.load(modelFile);
        Dataset rows = data.read(files, before);
        if (rows.examples().sha256().equals(before.provenance().dataHash())) {
            throw new InputException(StringUtils.join(files, ", ")
                    + ": the model has just learned from these rows, and would count them twice. Give it new ones.");
        }
        LearnOptions options = rules.options().threads(threads.count());
        Updater updater = new Updater(before, guided ? options.setting("gathered-by", "search") : options);
        Model after = refitOnly ? updater.refitOnly(rows) : updater.update(rows);
        ModelFile.save(after, out);

        PrintWriter results = spec.commandLine().getOut();
        rows.notes().forEach(results::println);
        Metrics scored = Metrics.of(before, rows.examples());
        String these = scored.rows() == 1 ? "this row" : String.format(Locale.ROOT, "these %,d rows", scored.rows());
        results.println(
                before.target().numeric()
                        ? String.format(
                                Locale.ROOT,
                                "Before the update, the model's error on %s was %.4g (root mean square).",
                                these,
                                scored.rmse())
                        : String.format(
                                Locale.ROOT,
                                "Before the update, the model was right on %.1f%% of %s.",
                                100 * scored.accuracy(),
                                these));
        results.print(Summary.of(after));
        spec.commandLine().getErr().println("The model is in " + out + ". \"lamina diff\" lists what changed.");
    }
}
