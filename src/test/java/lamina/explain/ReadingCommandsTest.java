package lamina.explain;

import static lamina.cli.Run.lamina;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lamina.explain.diff.Difference;
import lamina.explain.report.Report;
import lamina.model.Evaluator;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.RandomModels;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.file.ModelFile;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadingCommandsTest {
    static final String GAMES = "a,b,c,d,e,f,g,h,i,class\no,o,o,x,x,b,x,b,b,lost\nx,x,x,x,o,o,x,o,o,won\n";
    private static final Feature CENTRE =
            new Feature(List.of(Region.of(Samples.is(0, "o"))), List.of(Member.of(Samples.column("e"))));

    @TempDir
    Path folder;

    private Path save(String name, Model model) {
        ModelFile.save(model, folder.resolve(name));
        return folder.resolve(name);
    }

    private static JsonNode json(Object... args) throws IOException {
        return new ObjectMapper().readTree(lamina(args).ok());
    }

    @Test
    void showListsEveryRegion() {
        String listing = lamina("show", save("odd.json", Samples.oddlyNamed())).ok();
        assertThat(listing.lines().filter(line -> line.matches(" +[-+0-9.]+ +10  .+")))
                .hasSize(30 + 30 + 5);
        assertThat(listing).containsPattern("-1.6667 +10  above 1 up to 2\n");
    }

    @Test
    void theMembersOfATableOverACountAreThoseCounted() throws IOException {
        Feature table = new Feature(Samples.intervals(3), List.of(Member.of(new Term.Count(Samples.lines(2), 0))));
        JsonNode shown = json("show", save("model.json", Samples.game(table)), "--json");
        assertThat(shown.get("parameters").asInt()).isEqualTo(4);
        assertThat(shown.at("/features/0/members")).hasToString("[[\"a\",\"b\",\"c\"],[\"d\",\"e\",\"f\"]]");
        assertThat(shown.at("/features/0/definition").asText())
                .isEqualTo("number of these 2 triples {(a, b, c), (d, e, f)} that are x, x, x");
        assertThat(shown.at("/features/0/regions/1"))
                .hasToString(
                        "{\"definition\":\"exactly 2 of {(a, b, c), (d, e, f)} are x, x, x\",\"utilities\":[8.0],\"rows\":10}");
        assertThat(shown.at("/features/0/rule/line").asInt()).isEqualTo(14);
    }

    @Test
    void whyTracesAFeatureToTheExpertsRule() throws IOException {
        Path model = save("model.json", Samples.game(Samples.lines(8)));
        assertThat(lamina("why", model, "f1").ok())
                .contains("led to by your rule \"Lines matter\" (game/advice.drl:3)")
                .containsSubsequence(
                        "\n#4 \"Merge alike patterns\" (rules/merge.drl:14)",
                        "from the top row, assurance 12.5",
                        "\n+- #2 \"Split a region\"",
                        "\n|  `- #1 your rule \"Lines matter\"",
                        "\n`- #3",
                        "as above");
        JsonNode why = json("why", model, "f1", "--json");
        assertThat(why.at("/firings/3/parents")).hasToString("[2,3]");
        assertThat(why.at("/expertRules/0/file").asText()).isEqualTo("game/advice.drl");
        assertThat(lamina("why", model, "f2").refusal()).contains("no feature \"f2\"", "\"f1\"");
    }

    @Test
    void aRowsPartsAddUpToItsPrediction() throws IOException {
        Path model = save("model.json", Samples.game(Samples.lines(8), CENTRE));
        Path data = Files.writeString(folder.resolve("games.csv"), GAMES);
        assertThat(lamina("why", model, "--row", 2, data).ok())
                .containsSubsequence(
                        "row 2: won",
                        "-4.0000  base",
                        "+16.0000  f1",
                        "at (a, b, c), (a, d, g)",
                        "+8.0000  f2",
                        "+20.0000  sum");
        JsonNode first = json("why", model, "--row", 1, data, "--json");
        assertThat(first.at("/features/0/matched")).isEmpty();
        assertThat(first.at("/sum/0").asDouble()).isEqualTo(-4);
        assertThat(first.at("/probabilities/won").asDouble()).isCloseTo(1 / (1 + Math.exp(4)), within(1e-12));
        assertThat(lamina("why", model, "--row", 3, data).refusal()).contains("no row 3", "2 rows");
        assertThat(lamina("why", model, "--row", 0, data).refusal()).contains("count from 1");
    }

    @Test
    void diffPairsFeaturesByWhatTheyAre() throws IOException {
        Path before = save("before.json", Samples.game(CENTRE, Samples.lines(7)));
        Path after = save("after.json", Samples.game(Samples.lines(8)));
        assertThat(lamina("diff", before, after).ok())
                .containsSubsequence(
                        "Features lost:",
                        "- f1 e is o",
                        "Features changed:",
                        "f1 (was f2)",
                        "members gained: (c, e, g)")
                .doesNotContain("Features gained", "Rules:");
        assertThat(lamina("diff", after, before).ok()).contains("+ f1 e is o", "members lost: (c, e, g)");
        assertThat(lamina("diff", after, after).ok()).startsWith("The models have the same");

        String edited = Files.readString(after)
                .replace("\"bb\"", "\"cc\"")
                .replace("size < 3", "size < 4")
                .replace("\"seed\": \"0\"", "\"seed\": \"1\"")
                .replace("[8.0]", "[7.5]");
        assertThat(lamina("diff", after, Files.writeString(folder.resolve("edited.json"), edited))
                        .ok())
                .contains("f1 by up to 0.5", "~ rule \"Lines matter\"", "+ Fact(size < 4)", "seed: 0 -> 1")
                .doesNotContain("~ file");
    }

    @Test
    void theReportScoresTheRowsGiven() throws IOException {
        Path model = save("model.json", Samples.game(Samples.lines(8)));
        Path data = Files.writeString(
                folder.resolve("games.csv"), GAMES + "x,x,x,o,o,b,b,b,b,won\no,o,x,x,x,o,o,x,x,won\n");
        lamina("report", model, data, "--out", folder.resolve("page.html")).ok();
        assertThat(Files.readString(folder.resolve("page.html")))
                .contains("<b>75.0%</b>", "66.7%", "the accuracy on the given rows is 75.0%")
                .contains("2 rows: predicted 2%, observed 50%");
        assertThat(lamina("report", model, data, "--out", data).refusal()).contains("would overwrite");
    }

    @Property(seed = "1", tries = 25)
    void everyKindOfFeatureCanBeRead(@ForAll long seed) throws IOException {
        RandomModels.Case random = RandomModels.of(seed);
        Model model = random.model();
        List<String> names =
                model.effects().stream().map(effect -> effect.name()).toList();
        RowExplanation account = new RowExplanation(
                model, Evaluator.of(model).encode(random.table().row(0)), 1);
        for (String text : List.of(
                Listing.of(model),
                ListingJson.of(model),
                Report.of(model, null),
                account.text(),
                Difference.of(Samples.game(), model))) {
            names.forEach(name -> assertThat(text).contains(name));
        }
        JsonNode sum = new ObjectMapper().readTree(account.json());
        double parts = sum.get("features")
                .valueStream()
                .mapToDouble(feature -> feature.at("/part/0").asDouble())
                .sum();
        double expected = PlainEvaluator.outputs(model, random.table().row(0))[0];
        assertThat(model.target().link().output(sum.at("/base/0").asDouble() + parts))
                .isCloseTo(expected, within(1e-9 * (1 + Math.abs(expected))));
    }
}
