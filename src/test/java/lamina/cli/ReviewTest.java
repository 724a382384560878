package lamina.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a reviewer asks of one learned model: how sure it is, its reasons, another cut-off, its scorecard and its history. */
class ReviewTest {
    @TempDir
    static Path folder;

    private static Path model;
    private static Path rows;
    private static String summary;

    /** One row in eight is bad. Lateness matters most, and the shop not at all. */
    private static Path loans(String name, int count, long seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder("late,spend,shop,y\n");
        for (int row = 0; row < count; row++) {
            boolean late = random.nextInt(5) == 0;
            double spend = Math.rint(100 * random.nextGaussian()) / 100;
            boolean bad = random.nextDouble() < 1 / (1 + Math.exp(3 - spend - (late ? 2.5 : 0)));
            text.append((late ? "yes," : "no,") + spend + ",s" + random.nextInt(3) + (bad ? ",bad\n" : ",good\n"));
        }
        return Files.writeString(folder.resolve(name), text);
    }

    @BeforeAll
    static void learn() throws IOException {
        model = folder.resolve("model.json");
        summary = Run.lamina("learn", loans("loans.csv", 2000, 1), "--effort", "quick", "--out", model)
                .ok();
        rows = Files.writeString(
                folder.resolve("new.csv"), "late,spend,shop\nyes,0.4,s0\nno,2,s1\nno,-2,s1\nno,40,s2\nmaybe,,s2\n");
    }

    private static List<List<String>> csv(Object... args) {
        return CsvReader.builder().ofCsvRecord(Run.lamina(args).ok()).stream()
                .map(CsvRecord::getFields)
                .toList();
    }

    private static JsonNode json(Object... args) throws IOException {
        return new ObjectMapper().readTree(Run.lamina(args).ok());
    }

    private static JsonNode feature(JsonNode shown, String column) {
        return shown.get("features")
                .valueStream()
                .filter(one -> one.at("/columns/0").asText().equals(column))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theRepeatedSearchesSayHowSureItIs() throws IOException {
        assertThat(summary.replace('\n', ' '))
                .contains("held out, found 2 of 2 times", "One class is rare", "AUC 0.8", "for \"bad\"");
        JsonNode shown = json("show", model, "--json");
        for (String column : List.of("late", "spend")) {
            JsonNode feature = feature(shown, column);
            assertThat(feature.get("stability").asDouble()).isEqualTo(1);
            assertThat(feature.get("heldOutShare").asDouble())
                    .isCloseTo(feature.get("share").asDouble(), within(0.15));
        }
        assertThat(shown.at("/estimate/recall/bad").asDouble()).isBetween(0.15, 0.6);
        // The difference of two log-odds, from about 400 and 1,600 rows, is known to about 0.16.
        assertThat(feature(shown, "late")
                        .get("regions")
                        .valueStream()
                        .mapToDouble(region -> region.at("/errors/0").asDouble())
                        .sum())
                .isBetween(0.12, 0.2);
    }

    @Test
    void reasonsNameOnlyWhatPushesTowardsTheClass() {
        List<List<String>> lines = csv("predict", model, rows, "--reasons", "bad=2");
        assertThat(lines.get(0)).endsWith("reason1", "reason2");
        assertThat(lines.get(1).get(3)).contains("late is");
        assertThat(lines.get(2).get(3)).startsWith("spend is 2 (f");
        assertThat(lines.get(3).subList(3, 5)).noneMatch(reason -> reason.contains("late") || reason.contains("spend"));
        assertThat(csv("predict", model, rows, "--reasons", "good=1").get(3).get(3))
                .startsWith("spend is -2");
        assertThat(Run.lamina("predict", model, rows, "--reasons", "awful=1").refusal())
                .contains("\"awful\" is not a class", "\"bad\"");
        assertThat(Run.lamina("predict", model, rows, "--reasons", "bad=1.5").refusal())
                .contains("CLASS=N");
    }

    @Test
    void aThresholdMovesTheCutOffAndNoProbability() {
        List<List<String>> plain = csv("predict", model, rows);
        List<List<String>> wary = csv("predict", model, rows, "--threshold", "bad=0.1");
        assertThat(List.of(plain.get(2).get(0), wary.get(2).get(0), wary.get(3).get(0)))
                .containsExactly("good", "bad", "good");
        assertThat(wary.get(2).subList(1, 3)).isEqualTo(plain.get(2).subList(1, 3));
        assertThat(Run.lamina("predict", model, rows, "--threshold", "bad=30").refusal())
                .contains("between 0 and 1");
    }

    /** Scores rows from the card's own words, as a clerk would. */
    @Test
    void theScorecardsPointsAddUpToThePredictedOdds() {
        List<List<String>> card =
                csv("export", model, "--to", "scorecard", "--points", 500, "--odds", 10, "--double", 40);
        List<List<String>> predicted = csv("predict", model, rows, "--keep", "late,spend,shop");
        for (List<String> row : predicted.subList(1, predicted.size())) {
            double score = Double.parseDouble(card.get(1).get(3));
            for (List<List<String>> lines : card.stream()
                    .skip(2)
                    .collect(Collectors.groupingBy(line -> line.get(0)))
                    .values()) {
                String column = Stream.of("late", "spend", "shop")
                        .filter(lines.get(0).get(1)::contains)
                        .findFirst()
                        .orElseThrow();
                String cell = row.get(predicted.get(0).indexOf(column));
                List<String> line = lines.stream()
                        .filter(each -> holds(each.get(2), cell))
                        .findFirst()
                        .orElseThrow();
                score += Double.parseDouble(line.get(3))
                        + (line.get(4).isEmpty()
                                ? 0
                                : Double.parseDouble(line.get(4))
                                        * (Double.parseDouble(cell) - Double.parseDouble(line.get(5))));
            }
            double odds = Double.parseDouble(row.get(predicted.get(0).indexOf("p(good)")))
                    / Double.parseDouble(row.get(predicted.get(0).indexOf("p(bad)")));
            assertThat(score).as(row.toString()).isCloseTo(500 + 40 * Math.log(odds / 10) / Math.log(2), within(0.03));
        }
        assertThat(Run.lamina("export", model, "--to", "scorecard", "--odds", 0).refusal())
                .contains("above 0");
        assertThat(Run.lamina("export", model, "--to", "sql", "--points", 1).refusal())
                .contains("for a scorecard");
    }

    private static boolean holds(String region, String cell) {
        if (cell.isEmpty() || cell.equals("maybe")) {
            return region.contains("unlike any");
        }
        Matcher bounds = Pattern.compile("x is (?:above (\\S+))? ?(?:(?:at most|up to) (\\S+))?")
                .matcher(region);
        return bounds.matches()
                ? (bounds.group(1) == null || Double.parseDouble(cell) > Double.parseDouble(bounds.group(1)))
                        && (bounds.group(2) == null || Double.parseDouble(cell) <= Double.parseDouble(bounds.group(2)))
                : region.equals("otherwise") || region.matches(".*\\b" + cell + "\\b.*");
    }

    @Test
    void whyFoldsTheBidsAwayAndTellsOfEachUpdate() throws IOException {
        String accepting = "Accept the bid with the most assurance";
        assertThat(Run.lamina("why", model, "f1").ok())
                .contains("--all shows them")
                .doesNotContain(accepting, "updates");
        assertThat(Run.lamina("why", model, "f1", "--all").ok()).contains(accepting);
        Path later = folder.resolve("later.json");
        Run.lamina("update", model, loans("march.csv", 600, 2), "--out", later).ok();
        Run.lamina("update", later, loans("april.csv", 400, 3), "--out", later).ok();
        assertThat(Run.lamina("why", later, "f1").ok().replaceAll("\\s+", " "))
                .containsSubsequence(
                        "which is now",
                        "600 new rows changed its assurance by +",
                        "Weigh each feature on the new rows",
                        "Revise the utilities",
                        "400 new rows");
        assertThat(json("why", later, "f1", "--json").get("updates")).hasSize(2);
        String error = "/regions/0/errors/0";
        assertThat(feature(json("show", later, "--json"), "late").at(error).asDouble())
                .isPositive()
                .isLessThan(
                        feature(json("show", model, "--json"), "late").at(error).asDouble());
        assertThat(Run.lamina("diff", model, later).ok())
                .contains("With a rare class", "before: AUC", "after:  not measured");
    }
}
