package lamina.cli;

import static lamina.cli.Run.lamina;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lamina.model.Effect;
import lamina.model.file.ModelFile;
import lamina.model.provenance.Level;
import lamina.search.Heuristic;
import lamina.search.checkers.Checkers;
import lamina.search.checkers.CheckersPosition;
import lamina.search.checkers.Fen;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchCommandsTest {
    private static final String NEAR = "near,1 5 2 3 4 6 0 7 8 9 10 11 12 13 14 15\n";

    @TempDir
    Path folder;

    private Path puzzles(String rows) throws IOException {
        return Files.writeString(folder.resolve("puzzles.csv"), "id,tiles\n" + rows);
    }

    @Test
    void solvePrintsTheBlanksMovesInInputOrder() throws IOException {
        Run run = lamina(
                "solve",
                "--baseline",
                "linear-conflict",
                "--compare",
                puzzles(NEAR + "home,0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n"));
        assertThat(run.ok()).isEqualTo("id,length,expanded,moves\nnear,3,3,LUL\nhome,0,0,\n");
        assertThat(run.err()).containsPattern("manhattan +2.00 +2/2 +1.50 +1.5 ");
    }

    @Test
    void aSearchPastItsLimitSaysSo() throws IOException {
        Run run = lamina("solve", "--baseline", "manhattan", "--limit", 2, puzzles(NEAR));
        assertThat(run.ok()).endsWith("near,,2,\n");
        assertThat(run.err()).contains("\"near\" is not solved", "limit of 2");
    }

    @ParameterizedTest
    @CsvSource({
        "0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15, cannot be solved",
        "0 1 2, has 3 tiles",
        "0 1 1 3 4 5 6 7 8 9 10 11 12 13 14 15, has the tile 1 twice",
        "16 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15, has the tile \"16\""
    })
    void aWrongPuzzleIsRefusedByItsIdBeforeAnyIsSolved(String tiles, String problem) throws IOException {
        Run run = lamina("solve", "--baseline", "manhattan", puzzles(NEAR + "odd," + tiles + "\n"));
        assertThat(run.refusal()).contains("puzzles.csv:3: puzzle \"odd\" " + problem);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void thePapersExperimentFormsTheTotalDistanceAndThenFurtherClasses() {
        Path out = folder.resolve("model.json");
        String[] phases = lamina("train", "fifteen-puzzle", "--experiment", "--episodes", 450, "--out", out)
                .ok()
                .split("Phase 2");
        assertThat(phases[0]).containsPattern("f1 .* these 15 columns");

        List<Effect> effects = ModelFile.load(out).effects();
        assertThat(effects.get(0).origin().level()).isEqualTo(Level.CLASS);
        assertThat(effects.get(0).feature().members()).hasSize(15);
        assertThat(effects.stream()
                        .skip(1)
                        .filter(effect -> effect.origin().level() == Level.CLASS)
                        .count())
                .isGreaterThan(phases[0].split("a class, by rule", -1).length - 2);
        assertThat(lamina("solve", out, "domains/fifteen-puzzle/puzzles.csv").refusal())
                .contains("does not estimate the moves left");
    }

    @ParameterizedTest
    @CsvSource({"pls1", "pls2"})
    void slopesThroughARegionSetGuideTheSearch(String method) throws IOException {
        Path out = folder.resolve("model.json");
        assertThat(lamina("train", "fifteen-puzzle", "--method", method, "--rounds", 2, "--episodes", 40, "--out", out)
                        .ok())
                .containsPattern("(?s)The region set.*Start a region set.*The slopes.*f1 +total distance");
        assertThat(ModelFile.load(out).effects())
                .allMatch(effect -> effect.origin().method().equals("pls1")
                        && effect.feature().curve() != null);
        // Sixteen moves from the goal, where a blind search expands over 100,000 states.
        assertThat(lamina("solve", out, puzzles("far,1 2 3 7 8 4 6 11 5 0 9 15 12 13 10 14\n"), "--limit", 3000)
                        .ok())
                .containsPattern("far,\\d+,\\d+,[UDLR]+");
    }

    @Test
    void checkersIsLearnedFromRecordedGamesAndThenPlayed() throws IOException {
        Path games = folder.resolve("games.pdn");
        Path out = folder.resolve("model.json");
        assertThat(lamina(
                                "match",
                                "handwritten",
                                "--against",
                                "material",
                                "--depth",
                                2,
                                "--games",
                                120,
                                "--pdn",
                                games,
                                "--json")
                        .ok())
                .contains("\"games\": 120", "\"wins\"", "\"draws\"", "\"losses\"", "\"score\"");
        Files.writeString(games, "1. 11-18 1-0\n" + Files.readString(games));

        Run run = lamina("train", "checkers", "--games", games, "--rounds", 1, "--episodes", 60, "--out", out);
        assertThat(run.ok()).containsPattern("f1 .* these 32 columns");
        assertThat(run.err())
                .contains("games.pdn:1: skipped game 1: the move 11-18 is illegal", "120 games replayed, 1 skipped");
        assertThat(ModelFile.load(out).provenance().rules().files())
                .anyMatch(file -> file.path().equals("domains/checkers/training.drl"));
        Heuristic<CheckersPosition> learned =
                Checkers.evaluation(ModelFile.load(out)).orElseThrow();
        assertThat(learned.of(Fen.parse("B:W21-29:B1-12"))).isPositive();
        assertThat(learned.of(Fen.parse("B:W21-32:B4-12"))).isNegative();
        assertThat(lamina("match", out, "--against", "material", "--depth", 1, "--games", 2)
                        .ok())
                .startsWith("wins");
    }

    @Test
    void aDeeperOpponentWins() {
        assertThat(lamina(
                                "match",
                                "material",
                                "--against",
                                "material",
                                "--depth",
                                1,
                                "--against-depth",
                                4,
                                "--games",
                                10,
                                "--json")
                        .ok())
                .contains("\"depth\": 1", "\"againstDepth\": 4", "\"wins\": 0");
    }

    @Test
    void aFolderOfRulesTakesThePlaceOfTheDomainsOwn() throws IOException {
        Files.writeString(
                folder.resolve("mine.drl"), "rule \"Mine\" when then insert(new Setting(\"max-rounds\", -1)); end");
        assertThat(lamina(
                                "train",
                                "checkers",
                                "--domain",
                                folder,
                                "--episodes",
                                20,
                                "--out",
                                folder.resolve("model.json"))
                        .refusal())
                .contains("mine.drl", "max-rounds");
    }

    @ParameterizedTest
    @CsvSource({
        "match material --against material --against-depth 13, --against-depth 13",
        "train chequers, Did you mean \"checkers\"?",
        "train checkers --method pls2, are for fifteen-puzzle",
        "train checkers --episodes 0, give a number from 20",
        "match material --against materal, there is no such file",
        "match material --against material --games 3, give an even number",
        "match material --against material --fen W:W5:B1, distinct openings",
        "solve puzzles.csv, either a model or --baseline",
        "solve --baseline manhattan --weight 0 puzzles.csv, above 0"
    })
    void refusesAWrongCommandLine(String command, String message) {
        assertThat(lamina((Object[]) command.split(" ")).refusal()).contains(message);
    }
}
