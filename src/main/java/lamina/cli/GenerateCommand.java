package lamina.cli;

import java.util.Iterator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import lamina.generate.BindingSites;
import lamina.generate.BoardLines;
import lamina.generate.BooleanConcepts;
import lamina.generate.Deliveries;
import lamina.generate.Loans;
import lamina.generate.Pendulums;
import lamina.generate.Poker;
import lamina.generate.RailProfiles;
import lamina.generate.TicTacToe;
import lamina.generate.WideTable;
import lamina.table.CsvOutput;
import lamina.table.InputException;
import lamina.table.Limits;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "generate",
        description = "Writes a built-in domain's data as CSV.",
        footer = {
            "%nExamples:",
            "  lamina generate tic-tac-toe > endings.csv",
            "  lamina generate poker --rows 10000 --seed 1 > test.csv"
        })
final class GenerateCommand implements Runnable {
    /** A domain's columns, how many rows it gives by default, and its rows for a seed. */
    private record Domain(String name, List<String> header, long rows, LongFunction<Stream<List<String>>> source) {}

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "DOMAIN",
            completionCandidates = DomainNames.class,
            description = "One of: ${COMPLETION-CANDIDATES}.")
    private String name;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description =
                    "How many rows. Default: all of tic-tac-toe, 205 of boolean and multiplexer, 150 of rails, 300 of pendulum, 1000 of deliveries and binding, and else 2000.")
    private @Nullable Long rows;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same rows. Default: 0.")
    private long seed;

    @Option(
            names = "--columns",
            paramLabel = "N",
            description = "How many inputs the domain \"table\" has. Default: 40.")
    private @Nullable Integer columns;

    private static List<Domain> domains(int columns) {
        return List.of(
                new Domain("tic-tac-toe", TicTacToe.HEADER, Long.MAX_VALUE, TicTacToe::endings),
                new Domain("boolean", BooleanConcepts.HEADER, BooleanConcepts.ROWS, BooleanConcepts::parity),
                new Domain("multiplexer", BooleanConcepts.HEADER, BooleanConcepts.ROWS, BooleanConcepts::multiplexer),
                new Domain("loans", Loans.HEADER, 2000, Loans::applications),
                new Domain("poker", Poker.HEADER, 2000, Poker::hands),
                new Domain("pendulum", Pendulums.HEADER, Pendulums.ROWS, Pendulums::swings),
                new Domain("deliveries", Deliveries.HEADER, Deliveries.ROWS, Deliveries::orders),
                new Domain("rails", RailProfiles.HEADER, RailProfiles.ROWS, RailProfiles::scans),
                new Domain("binding", BindingSites.HEADER, BindingSites.ROWS, BindingSites::sequences),
                new Domain("lines", BoardLines.HEADER, 2000, BoardLines::boards),
                new Domain("table", WideTable.header(columns), 2000, seed -> WideTable.rows(columns, seed)));
    }

    @Override
    public void run() {
        if (columns != null
                && (!name.equals("table") || columns < WideTable.FEWEST_COLUMNS || columns >= Limits.COLUMNS)) {
            throw new InputException("--columns is for the domain \"table\" alone. Give from "
                    + WideTable.FEWEST_COLUMNS + " to " + (Limits.COLUMNS - 1) + ".");
        }
        Domain domain = domains(columns == null ? WideTable.USUAL_COLUMNS : columns).stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new InputException("there is no domain " + Names.quote(name) + " to generate. "
                        + Names.suggest(name, DomainNames.all())));
        if (rows != null && rows < 1) {
            throw new InputException("--rows is " + rows + ". Give 1 or more.");
        }
        CsvOutput csv = new CsvOutput(spec.commandLine().getOut());
        Iterator<List<String>> source = domain.source()
                .apply(seed)
                .limit(rows == null ? domain.rows() : rows)
                .iterator();
        long written = 0;
        for (boolean open = csv.row(domain.header()); open && source.hasNext(); written++) {
            open = csv.row(source.next());
        }
        csv.finish();
        if (rows != null && written < rows && !source.hasNext()) {
            spec.commandLine().getErr().println(name + " has only " + Names.count(written, "row") + ".");
        }
    }

    /** The domains, for the help and for completion. */
    static final class DomainNames implements Iterable<String> {
        static List<String> all() {
            return domains(WideTable.USUAL_COLUMNS).stream().map(Domain::name).toList();
        }

        @Override
        public Iterator<String> iterator() {
            return all().iterator();
        }
    }
}
