package lamina.cli.search;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import lamina.LearnOptions;
import lamina.Trainer;
import lamina.cli.Bounds;
import lamina.cli.OutFile;
import lamina.cli.RuleFileOptions;
import lamina.cli.ThreadsOption;
import lamina.engine.compile.RuleFile;
import lamina.explain.Summary;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.search.Experiment;
import lamina.search.GameTraining;
import lamina.search.PuzzleTraining;
import lamina.search.RegionTraining;
import lamina.search.checkers.Checkers;
import lamina.search.checkers.CheckersPosition;
import lamina.search.checkers.Pdn;
import lamina.search.fifteen.FifteenPuzzle;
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
        name = "train",
        description = "Learns an evaluation function from a built-in domain's own searches or games.",
        footer = {
            "%nExamples:",
            "  lamina train fifteen-puzzle --out puzzle.json",
            "  lamina train fifteen-puzzle --experiment",
            "  lamina train checkers --games archive.pdn --out checkers.json"
        })
public final class TrainCommand implements Runnable {
    private static final List<String> DOMAINS = List.of("fifteen-puzzle", "checkers");
    private static final int POPULATION = 4;
    private static final int MOST_EPISODES = 20_000;

    enum Method {
        PLS0,
        PLS1,
        PLS2
    }

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DOMAIN", description = "fifteen-puzzle or checkers.")
    private String domain;

    @Option(names = "--out", paramLabel = "MODEL", description = "Where to write the model. Default: model.json.")
    private Path out = Path.of("model.json");

    @Option(
            names = "--method",
            paramLabel = "pls0|pls1|pls2",
            description =
                    "pls0, the default, forms features. For the puzzle, pls1 learns a region set over ready-made features, and pls2 a population of them.")
    private Method method = Method.PLS0;

    @Option(names = "--experiment", description = "For the puzzle: the two phases of the 1985 paper's experiment.")
    private boolean experiment;

    @Option(
            names = "--games",
            paramLabel = "FILE.pdn",
            description = "For checkers: learn from these games, not by self-play.")
    private @Nullable Path games;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Rounds of searching and learning. Default: 16 for the puzzle, 9 for checkers.")
    private @Nullable Integer rounds;

    @Option(
            names = "--episodes",
            paramLabel = "N",
            description =
                    "Puzzles or games in each round. Default: 2500 for the puzzle, 200 for pls1 and pls2, 900 for the experiment, 1200 for checkers.")
    private @Nullable Integer episodes;

    @Mixin
    private RuleFileOptions rules;

    @Option(
            names = "--domain",
            paramLabel = "DIR",
            description = "A folder of rule files, in place of the domain's own training.drl.")
    private @Nullable Path folder;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same model. Default: 0.")
    private long seed;

    @Mixin
    private ThreadsOption threads;

    @Override
    public void run() {
        if (!DOMAINS.contains(domain)) {
            throw new InputException(
                    "there is no domain " + Names.quote(domain) + " to train. " + Names.suggest(domain, DOMAINS));
        }
        boolean checkers = domain.equals("checkers");
        refuse(checkers && (experiment || method != Method.PLS0), "--experiment, pls1 and pls2 are for fifteen-puzzle");
        refuse(!checkers && games != null, "--games is for checkers");
        refuse(
                experiment && (method != Method.PLS0 || rounds != null),
                "--experiment takes neither --method nor --rounds");
        OutFile.MODEL.check(out);
        Model model = threads.run(checkers ? this::checkers : experiment ? this::experiment : this::puzzle);
        ModelFile.save(model, out);
        spec.commandLine().getOut().print(Summary.of(model));
        note("The model is in " + out + ".");
    }

    private Model checkers() {
        GameTraining<CheckersPosition> training = new GameTraining<>(
                Checkers.GAME, Trainer.narrowestFirst(() -> options().layout("checkers")), seed, this::note);
        int roundCount = rounds(9);
        int gameCount = episodes(1200);
        if (games == null) {
            return training.bySelfPlay(roundCount, gameCount);
        }
        Pdn file = Pdn.read(games);
        file.skipped().forEach(this::note);
        note(games + ": " + (file.games().size() + file.unfinished()) + " games replayed, "
                + file.skipped().size() + " skipped"
                + (file.unfinished() > 0 ? "; " + file.unfinished() + " have no result, and are not used" : ""));
        return training.fromGames(file.games(), roundCount, gameCount);
    }

    private Model puzzle() {
        if (method == Method.PLS0) {
            return new PuzzleTraining<>(FifteenPuzzle.PLACES, Trainer.narrowestFirst(this::options), seed, this::note)
                    .train(rounds(16), episodes(2500));
        }
        Trainer regions = Trainer.plain(() -> options().method(LearnOptions.Method.PLS1));
        RegionTraining.Trained trained = new RegionTraining<>(FifteenPuzzle.FEATURES, regions, seed, this::note)
                .trained(rounds(16), episodes(200), method == Method.PLS2 ? POPULATION : 1);
        PrintWriter results = spec.commandLine().getOut();
        results.println("The region set");
        results.println(Summary.of(trained.regions()));
        results.println("The slopes through its regions, which guide the search");
        return trained.guide();
    }

    private Model experiment() {
        // As in the paper: overlays of single primitives, in one layer, and no shrunken tables.
        Trainer trainer = Trainer.plain(() -> options()
                .method(LearnOptions.Method.PLS0)
                .setting("max-arity", 1)
                .setting("max-layers", 1)
                .setting("max-weak-arity", 0));
        Experiment phases = Experiment.run(FifteenPuzzle.DISTANCES, trainer, episodes(900), seed, this::note);
        PrintWriter results = spec.commandLine().getOut();
        results.println("Phase 1: from breadth-first searches");
        results.println(Summary.of(phases.breadthFirst()));
        results.println("Phase 2: after searches that those features guided");
        return phases.guided();
    }

    private LearnOptions options() {
        LearnOptions options = rules.options().seed(seed).threads(threads.count());
        return folder != null
                ? options.domain(folder)
                : options.ruleFiles(Stream.concat(options.ruleFiles().stream(), ownRules().stream())
                        .distinct()
                        .toList());
    }

    /** The rule file of the domain's folder, which is packaged with the program, if it has one. */
    private Optional<RuleFile> ownRules() {
        String name = domain + "/training.drl";
        try (InputStream text = TrainCommand.class.getResourceAsStream("/" + name)) {
            return text == null
                    ? Optional.empty()
                    : Optional.of(new RuleFile(
                            "domains/" + name, new String(text.readAllBytes(), StandardCharsets.UTF_8), true));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int rounds(int usual) {
        return Bounds.within("--rounds", Objects.requireNonNullElse(rounds, usual), 1, 1000);
    }

    private int episodes(int usual) {
        return Bounds.within("--episodes", Objects.requireNonNullElse(episodes, usual), 20, MOST_EPISODES);
    }

    private static void refuse(boolean wrong, String problem) {
        if (wrong) {
            throw new InputException(problem + ". Leave the option out.");
        }
    }

    private void note(String line) {
        spec.commandLine().getErr().println(line);
    }
}
