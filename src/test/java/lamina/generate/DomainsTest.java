package lamina.generate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lamina.cli.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DomainsTest {
    @Test
    void ticTacToeHas958EndingsOfWhichXWins626() {
        List<List<String>> endings = TicTacToe.endings(0).toList();
        assertThat(new HashSet<>(endings)).hasSize(958);
        assertThat(endings.stream().filter(row -> row.get(9).equals("positive")).count())
                .isEqualTo(626);
    }

    @Test
    void allPokerHandsFallIntoTheKnownCounts() {
        Map<String, Integer> counts = new TreeMap<>();
        deal(new int[5], 0, counts);
        assertThat(counts)
                .hasToString(
                        "{flush=5108, four_of_a_kind=624, full_house=3744, nothing=1302540, one_pair=1098240, royal_flush=4,"
                                + " straight=10200, straight_flush=36, three_of_a_kind=54912, two_pairs=123552}");
    }

    private static void deal(int[] hand, int dealt, Map<String, Integer> counts) {
        if (dealt == hand.length) {
            counts.merge(Poker.name(hand), 1, Integer::sum);
            return;
        }
        for (hand[dealt] = dealt == 0 ? 0 : hand[dealt - 1] + 1; hand[dealt] < 52; hand[dealt]++) {
            deal(hand, dealt + 1, counts);
        }
    }

    @Test
    void theTablesForMeasuringSpeedHaveTheSizeThatIsAskedFor() {
        assertThat(Run.lamina("generate", "table", "--rows", 5, "--columns", 13)
                        .ok()
                        .lines())
                .hasSize(6)
                .allMatch(line -> line.split(",").length == 14);
        assertThat(Run.lamina("generate", "poker", "--columns", 13).refusal()).contains("\"table\" alone");
        assertThat(BoardLines.boards(0).limit(100).map(row -> row.get(42))).containsOnly("win", "draw", "loss");
    }

    @Test
    void theLawAndThePartsOfTheTimestampAreFound(@TempDir Path folder) {
        Path model = folder.resolve("model.json");
        assertThat(Run.lamina("learn", "--domain", "domains/pendulum", "--out", model)
                        .ok())
                .containsPattern("period = 6\\.2\\d* \\* sqrt\\(length / gravity\\)");
        assertThat(Run.lamina("learn", "--domain", "domains/deliveries", "--out", model)
                        .ok())
                .contains("hour(ordered)", "weekday(ordered)", "Friday");
    }

    @Test
    void theShippedDataIsWhatGenerateWrites() {
        for (String domain : List.of("tic-tac-toe", "poker", "pendulum", "rails", "deliveries", "binding")) {
            assertThat(Path.of("domains", domain, "data.csv"))
                    .hasContent(Run.lamina("generate", domain).ok());
        }
        assertThat(Run.lamina("generate", "poker", "--rows", 3, "--seed", 1).ok())
                .hasLineCount(4)
                .isNotEqualTo(Run.lamina("generate", "poker", "--rows", 3).ok());
        assertThat(Run.lamina("generate", "tic-tac-toe", "--rows", 1000).err()).contains("only 958 rows");
        assertThat(Run.lamina("generate", "pokr").refusal()).contains("Did you mean \"poker\"?");
    }
}
