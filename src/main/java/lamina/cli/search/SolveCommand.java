package lamina.cli.search;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiConsumer;
import lamina.cli.Bounds;
import lamina.cli.FileOptions;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.search.BestFirst;
import lamina.search.Heuristic;
import lamina.search.PuzzleTraining;
import lamina.search.RegionTraining;
import lamina.search.Tabulated;
import lamina.search.fifteen.Baseline;
import lamina.search.fifteen.Board;
import lamina.search.fifteen.FifteenPuzzle;
import lamina.search.fifteen.PuzzleFile;
import lamina.table.CsvOutput;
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
        name = "solve",
        description = "Solves fifteen puzzles: reads id,tiles and prints id,length,expanded,moves.",
        customSynopsis = {
            "lamina solve [OPTIONS] MODEL PUZZLES",
            "       lamina solve [OPTIONS] --baseline NAME PUZZLES"
        },
        footer = {
            "%nExamples:",
            "  lamina solve puzzle.json domains/fifteen-puzzle/puzzles.csv --compare",
            "  lamina solve --baseline linear-conflict --weight 2 puzzles.csv"
        })
public final class SolveCommand implements Runnable {
    /** At this weight the baselines' solutions are about as long as a trained model's. */
    private static final double BASELINE_WEIGHT = 2;

    private static final int MOST_NODES = 5_000_000;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..2",
            paramLabel = "MODEL PUZZLES",
            hideParamSyntax = true,
            description = "A model from train, and a table of puzzles.")
    private List<Path> files;

    @Option(names = "--baseline", paramLabel = "manhattan|linear-conflict", description = "Stands in for MODEL.")
    private @Nullable Baseline baseline;

    @Option(
            names = "--weight",
            paramLabel = "W",
            description =
                    "More gives longer solutions sooner. Default: 1.08 for a model, 1.35 for slopes, 3 for a region set, 2 for a baseline.")
    private @Nullable Double weight;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "The most states to expand for one puzzle. Default: 1000000.")
    private int limit = 1_000_000;

    @Option(
            names = "--compare",
            description = "Also run both baselines, and add them to the summary on standard error.")
    private boolean compare;

    @Mixin
    private FileOptions reading;

    @Override
    public void run() {
        if (files.size() != (baseline == null ? 2 : 1)) {
            throw new InputException("solve takes either a model or --baseline, and then the puzzles.");
        } else if (weight != null && !(weight > 0)) {
            throw new InputException("--weight " + weight + ": give a number above 0.");
        }
        Bounds.within("--limit", limit, 1, MOST_NODES);
        List<PuzzleFile.Entry> puzzles = PuzzleFile.read(files.get(files.size() - 1), reading.options());
        BestFirst<Board> search = baseline == null
                ? learned(files.get(0))
                : search(baseline, Objects.requireNonNullElse(weight, BASELINE_WEIGHT));

        PrintWriter notes = spec.commandLine().getErr();
        CsvOutput csv = new CsvOutput(spec.commandLine().getOut());
        csv.row(List.of("id", "length", "expanded", "moves"));
        String summary = solve(baseline == null ? "model" : baseline.toString(), search, puzzles, (puzzle, result) -> {
            csv.row(List.of(
                    puzzle.id(),
                    result.solved() ? String.valueOf(result.length()) : "",
                    String.valueOf(result.expanded()),
                    Board.moves(result.path())));
            if (!result.solved()) {
                notes.println("Puzzle " + Names.quote(puzzle.id()) + " is not solved: the search reached its limit of "
                        + limit + " expansions. Raise --weight or --limit.");
            }
        });
        csv.finish();
        notes.println("estimate         weight  solved  mean length  mean expanded  seconds");
        notes.println(summary);
        for (Baseline other : compare ? Baseline.values() : new Baseline[0]) {
            if (other != baseline || search.weight() != BASELINE_WEIGHT) {
                notes.println(solve(other.toString(), search(other, BASELINE_WEIGHT), puzzles, (puzzle, result) -> {}));
            }
        }
    }

    private BestFirst<Board> learned(Path file) {
        Model model = ModelFile.load(file);
        for (FifteenPuzzle primitives : FifteenPuzzle.values()) {
            if (model.target().name().equals(PuzzleTraining.TARGET) && Tabulated.fits(model, primitives)) {
                boolean flat = model.effects().stream()
                        .allMatch(effect -> effect.feature().curve() == null);
                double suited = primitives != FifteenPuzzle.FEATURES
                        ? PuzzleTraining.WEIGHT
                        : flat ? RegionTraining.WEIGHT : RegionTraining.SLOPES_WEIGHT;
                return search(new Tabulated<>(model, primitives), Objects.requireNonNullElse(weight, suited));
            }
        }
        throw new InputException(
                file
                        + ": this model does not estimate the moves left in a fifteen puzzle. Use one from \"lamina train fifteen-puzzle\", without --experiment.");
    }

    private BestFirst<Board> search(Heuristic<Board> estimate, double searchWeight) {
        return new BestFirst<>(FifteenPuzzle.DISTANCES, estimate, searchWeight, limit);
    }

    /** Solves each puzzle in turn, and returns a line of the summary. */
    private static String solve(
            String name,
            BestFirst<Board> search,
            List<PuzzleFile.Entry> puzzles,
            BiConsumer<PuzzleFile.Entry, BestFirst.Result<Board>> each) {
        long start = System.nanoTime();
        IntSummaryStatistics lengths = new IntSummaryStatistics();
        long expanded = 0;
        for (PuzzleFile.Entry puzzle : puzzles) {
            BestFirst.Result<Board> result = search.solve(puzzle.board());
            expanded += result.expanded();
            if (result.solved()) {
                lengths.accept(result.length());
            }
            each.accept(puzzle, result);
        }
        return String.format(
                Locale.ROOT,
                "%-16s %6.2f %7s %12.2f %14.1f %8.2f",
                name,
                search.weight(),
                lengths.getCount() + "/" + puzzles.size(),
                lengths.getAverage(),
                expanded / (double) puzzles.size(),
                (System.nanoTime() - start) / 1e9);
    }
}
