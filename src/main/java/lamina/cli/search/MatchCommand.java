package lamina.cli.search;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import lamina.cli.Bounds;
import lamina.cli.OutFile;
import lamina.cli.ThreadsOption;
import lamina.model.file.JsonLayout;
import lamina.model.file.ModelFile;
import lamina.search.AlphaBeta;
import lamina.search.Match;
import lamina.search.checkers.Checkers;
import lamina.search.checkers.CheckersPosition;
import lamina.search.checkers.Fen;
import lamina.search.checkers.Opponent;
import lamina.search.checkers.Pdn;
import lamina.table.AtomicFile;
import lamina.table.InputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "match",
        description = "Plays checkers. Each opening is played from both sides.",
        footer = {
            "%nExamples:",
            "  lamina match checkers.json --against handwritten --pdn games.pdn",
            "  lamina match checkers.json --against handwritten --depth 4 --against-depth 6",
            "  lamina match handwritten --against material --games 100 --json"
        })
public final class MatchCommand implements Runnable {
    private static final String PLAYER = "material|handwritten|MODEL";

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "MODEL",
            description = "The player whose score is given: a model, material or handwritten.")
    private String player;

    @Option(names = "--against", required = true, paramLabel = PLAYER, description = "Its opponent.")
    private String against;

    @Option(
            names = "--depth",
            paramLabel = "N",
            description = "Plies that both search, and on until no jump is pending. Default: 4.")
    private int depth = 4;

    @Option(names = "--against-depth", paramLabel = "N", description = "Another depth for the opponent.")
    private @Nullable Integer againstDepth;

    @Option(names = "--games", paramLabel = "N", description = "An even number. Default: 400.")
    private int games = 400;

    @Option(
            names = "--fen",
            paramLabel = "POSITION",
            description = "Draw the openings from this position, such as B:W21-32:B1-12.")
    private @Nullable String fen;

    @Option(names = "--pdn", paramLabel = "FILE", description = "Write the games here.")
    private @Nullable Path pdn;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Chooses the openings, and among equal moves. Default: 0.")
    private long seed;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Mixin
    private ThreadsOption threads;

    @Override
    public void run() {
        Bounds.within("--depth", depth, 1, 12);
        int opponentDepth = Bounds.within("--against-depth", Objects.requireNonNullElse(againstDepth, depth), 1, 12);
        if (Bounds.within("--games", games, 2, 20_000) % 2 != 0) {
            throw new InputException(
                    "--games " + games + ": give an even number, since each opening is played from both sides.");
        }
        if (pdn != null) {
            OutFile.PDN.check(pdn);
        }
        CheckersPosition start = fen == null ? CheckersPosition.START : Fen.parse(fen);
        Match<CheckersPosition> match = threads.run(
                () -> Match.play(player(player, depth), player(against, opponentDepth), start, games, seed));
        if (pdn != null) {
            AtomicFile.write(pdn, Pdn.format(match, name(player), name(against)));
        }
        spec.commandLine()
                .getOut()
                .print(
                        json
                                ? JsonLayout.of(JsonNodeFactory.instance
                                        .objectNode()
                                        .put("games", games)
                                        .put("depth", depth)
                                        .put("againstDepth", opponentDepth)
                                        .put("wins", match.wins())
                                        .put("draws", match.draws())
                                        .put("losses", match.losses())
                                        .put("score", match.score()))
                                : String.format(
                                        Locale.ROOT,
                                        "wins    %d\ndraws   %d\nlosses  %d\nscore   %.3f\n",
                                        match.wins(),
                                        match.draws(),
                                        match.losses(),
                                        match.score()));
    }

    private static String name(String player) {
        return String.valueOf(Path.of(player).getFileName());
    }

    private AlphaBeta<CheckersPosition> player(String name, int plies) {
        for (Opponent opponent : Opponent.values()) {
            if (opponent.toString().equalsIgnoreCase(name)) {
                return new AlphaBeta<>(Checkers.GAME, opponent, plies);
            }
        }
        if (!Files.exists(Path.of(name))) {
            throw new InputException(
                    name + ": there is no such file. A player is a model file, material or handwritten.");
        }
        return Checkers.evaluation(ModelFile.load(Path.of(name)))
                .map(evaluation -> new AlphaBeta<>(Checkers.GAME, evaluation, plies))
                .orElseThrow(
                        () -> new InputException(
                                name
                                        + ": this model does not judge checkers positions. Use one from \"lamina train checkers\", or one that tells black from white by the columns s1 to s32."));
    }
}
