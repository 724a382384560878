package lamina.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import lamina.export.Dialect;
import lamina.export.DrlExport;
import lamina.export.SqlExport;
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
        description = "Prints a model as a SQL query or as Drools rules, which predict what lamina predicts.",
        footer = {
            "%nExamples:",
            "  lamina export model.json --to sql --dialect spark --table crm.clients --keep id",
            "  lamina export model.json --to drl --out model.drl"
        })
final class ExportCommand implements Runnable {
    enum Language {
        SQL,
        DRL
    }

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "MODEL", description = "A model that learn wrote.")
    private Path modelFile;

    @Option(names = "--to", required = true, paramLabel = "sql|drl", description = "The language.")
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

    @Option(names = "--out", paramLabel = "FILE", description = "Default: standard output.")
    private @Nullable Path out;

    @Override
    public void run() {
        if (language == Language.DRL && (dialect != null || table != null)) {
            throw new InputException("--dialect and --table are for SQL. Leave them out, or give --to sql.");
        }
        Model model = ModelFile.load(modelFile);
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
        if (out == null) {
            spec.commandLine().getOut().print(text);
        } else {
            (language == Language.DRL ? OutFile.DRL : OutFile.SQL).check(out);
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
