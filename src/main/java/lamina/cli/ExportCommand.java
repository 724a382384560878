package lamina.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import lamina.export.Dialect;
import lamina.export.DrlExport;
import lamina.export.MemeExport;
import lamina.export.Scorecard;
import lamina.export.SqlExport;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.table.AtomicFile;
import lamina.table.DateOrder;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.Reading;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description =
                "Prints a model as a SQL query, as Drools rules or as a scorecard, which predict what lamina predicts; or its motifs for MEME.",
        footer = {
            "%nExamples:",
            "  lamina export model.json --to sql --dialect spark --table crm.clients --keep id",
            "  lamina export model.json --to drl --out model.drl",
            "  lamina export model.json --to scorecard --points 600 --odds 50 --double 20"
        })
final class ExportCommand implements Runnable {
    enum Language {
        SQL,
        DRL,
        SCORECARD,
        MEME
    }

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "MODEL", description = "A model that learn wrote.")
    private Path modelFile;

    @Option(
            names = "--to",
            required = true,
            paramLabel = "sql|drl|scorecard|meme",
            description = "The language, a CSV table of points, or a file of motifs.")
    private Language language;

    @Option(
            names = "--dialect",
            paramLabel = "duckdb|sqlite|postgresql|spark",
            description = "The SQL engine. Default: duckdb.")
    private @Nullable Dialect dialect;

    @Option(
            names = "--table",
            paramLabel = "[SCHEMA.]NAME",
            description = "The table that the SQL reads. Default: data.")
    private @Nullable String table;

    @Option(names = "--keep", paramLabel = "COL", split = ",", description = "Columns to copy into the result.")
    private List<String> keep = new ArrayList<>();

    @Option(names = "--points", paramLabel = "N", description = "The scorecard's score at --odds. Default: 600.")
    private @Nullable Double points;

    @Option(
            names = "--odds",
            paramLabel = "N",
            description = "The odds, to 1, on the good class at --points. Default: 50.")
    private @Nullable Double odds;

    @Option(names = "--double", paramLabel = "N", description = "The points that double the odds. Default: 20.")
    private @Nullable Double doubling;

    @Option(
            names = "--good",
            paramLabel = "CLASS",
            description = "The class that a high score favours. Default: the commoner.")
    private @Nullable String good;

    @Option(names = "--out", paramLabel = "FILE", description = "Default: standard output.")
    private @Nullable Path out;

    @Override
    public void run() {
        if (language != Language.SCORECARD
                && Stream.of(points, odds, doubling, good).anyMatch(Objects::nonNull)) {
            throw new InputException(
                    "--points, --odds, --double and --good are for a scorecard. Leave them out, or give --to scorecard.");
        } else if (language != Language.SQL && (dialect != null || table != null)) {
            throw new InputException("--dialect and --table are for SQL. Leave them out, or give --to sql.");
        }
        Model model = ModelFile.load(modelFile);
        if (language == Language.SCORECARD) {
            scorecard(model);
            return;
        } else if (language == Language.MEME) {
            if (!keep.isEmpty()) {
                throw new InputException(
                        "--keep copies columns into predictions, and MEME gets only motifs. Leave it out.");
            }
            write(MemeExport.of(model), OutFile.MEME);
            return;
        }
        Dialect engine = Objects.requireNonNullElse(dialect, Dialect.DUCKDB);
        String text = language == Language.DRL
                ? DrlExport.of(model, keep)
                : SqlExport.of(model, engine, Objects.requireNonNullElse(table, "data"), keep);
        PrintWriter err = spec.commandLine().getErr();
        spellings(model.reading())
                .ifPresent(
                        found -> err.println(
                                "The training file had " + found
                                        + ". The export stops at such a cell, so convert them to plain numbers and dates as you load the table."));
        List<String> renamed = language == Language.DRL ? List.of() : SqlExport.renamed(model.target(), engine);
        if (!renamed.isEmpty()) {
            err.println("Some classes' columns would have one name on " + engine + ", so they are numbered: "
                    + Names.list(renamed) + ".");
        }
        write(text, language == Language.DRL ? OutFile.DRL : OutFile.SQL);
    }

    private void scorecard(Model model) {
        if (!keep.isEmpty()) {
            throw new InputException("a scorecard scores no rows itself, so it can --keep no columns. Leave it out.");
        }
        Scorecard.Scaling usual = Scorecard.Scaling.USUAL;
        write(
                Scorecard.of(
                        model,
                        new Scorecard.Scaling(
                                Objects.requireNonNullElse(points, usual.points()),
                                Objects.requireNonNullElse(odds, usual.odds()),
                                Objects.requireNonNullElse(doubling, usual.doubling()),
                                good)),
                OutFile.SCORECARD);
        if (model.effects().stream().anyMatch(Effect::correction)) {
            spec.commandLine()
                    .getErr()
                    .println(
                            "The card also lists the model's corrections. For a short one, learn with --max-features.");
        }
    }

    private void write(String text, OutFile kind) {
        if (out == null) {
            spec.commandLine().getOut().print(text);
        } else {
            kind.check(out);
            AtomicFile.write(out, text);
        }
    }

    private static Optional<String> spellings(Reading reading) {
        List<String> found = new ArrayList<>();
        Optional.ofNullable(reading.decimalCommaWith()).ifPresent(separator -> found.add("decimal commas"));
        Optional.ofNullable(reading.dates())
                .ifPresent(
                        order -> found.add("dates with the " + (order == DateOrder.DMY ? "day" : "month") + " first"));
        if (!reading.units().isEmpty()) {
            found.add("units in " + Names.list(reading.units().keySet()));
        }
        Optional.ofNullable(reading.style())
                .map(style -> style.symbols().keySet())
                .filter(columns -> !columns.isEmpty())
                .ifPresent(columns -> found.add("currency or percent signs (25% is 0.25) in " + Names.list(columns)));
        return found.isEmpty() ? Optional.empty() : Optional.of(String.join(", and ", found));
    }
}
