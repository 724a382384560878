package lamina.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.RowReader;
import lamina.model.Scorer;
import lamina.model.file.ModelFile;
import lamina.table.CsvOutput;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.read.Numeral;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that streams a file through a model, and writes one row of CSV for each of its rows. */
abstract class RowsCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A model that learn wrote.")
    private Path modelFile;

    @Parameters(
            index = "1",
            paramLabel = "DATA",
            description = "The rows, or - for standard input. The target need not be there.")
    private Path data;

    @Option(names = "--keep", paramLabel = "COL,...", description = "Columns to copy through, in front of the rest.")
    private List<String> keep = new ArrayList<>();

    @Mixin
    private FileOptions format;

    /** The model as this command's options change it. */
    Model prepared(Model model) {
        return model;
    }

    /** The names of the columns that this command writes. */
    abstract List<String> header(Model model);

    /** Adds one row's cells. */
    abstract void addCells(Model model, Scorer scorer, double[] row, List<String> cells);

    @Override
    public void run() {
        Model model = prepared(ModelFile.load(modelFile));
        Scorer scorer = Evaluator.of(model).scorer();
        try (RowReader rows = RowReader.open(model, data, format.options())) {
            int[] kept = rows.file().requireAll(keep, "for --keep");
            List<String> header = header(model);
            List<String> cells = new ArrayList<>();
            for (int column : kept) {
                String name = rows.file().names().get(column);
                if (header.contains(name)) {
                    throw rows.file()
                            .refusal("--keep would write two columns called " + Names.quote(name)
                                    + ". Rename it in the file.");
                }
                cells.add(name);
            }
            cells.addAll(header);
            if (cells.isEmpty()) {
                throw new InputException(modelFile + ": this model has no features, so there is nothing to write.");
            }
            CsvOutput csv = new CsvOutput(spec.commandLine().getOut());
            while (csv.row(cells) && rows.next()) {
                cells.clear();
                for (int column : kept) {
                    cells.add(rows.cell(column));
                }
                addCells(model, scorer, rows.row(), cells);
            }
            csv.finish();
            rows.notes().forEach(spec.commandLine().getErr()::println);
        }
    }

    static void addNumbers(double[] numbers, List<String> cells) {
        for (double number : numbers) {
            cells.add(Numeral.spell(number));
        }
    }
}
