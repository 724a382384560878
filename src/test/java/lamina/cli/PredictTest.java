package lamina.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.Lamina;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.RandomModels;
import lamina.model.Region;
import lamina.model.RowReader;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.file.ModelFile;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import lamina.model.provenance.RulePlace;
import lamina.table.Column;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.ReadOptions;
import lamina.table.SequenceColumn;
import lamina.table.Table;
import lamina.table.TextColumn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** predict, transform and evaluate, on models in which each input adds 2 if it passes its test, to a base of -1. */
class PredictTest {
    private static final String TRAINING = "colour,size,y | red,5,- | 1,20,+ | blue,7,-";

    @TempDir
    Path folder;

    private Path model;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("data.csv"), text.replace(" | ", "\n"));
    }

    /** A text passes if it is its column's first value, and a number if it is above that of the first row. */
    private Model learn(String training, ReadOptions options) throws IOException {
        Dataset data = Dataset.read(file(training), options);
        Model sample = RandomModels.of(1).model();
        RulePlace rule = new RulePlace("Test", "test.drl", 1);
        List<InputColumn> inputs = new ArrayList<>();
        List<Effect> effects = new ArrayList<>();
        for (Column column : data.examples().inputs().columns()) {
            if (column instanceof SequenceColumn) {
                continue;
            }
            List<String> values = column instanceof TextColumn text ? text.values() : List.of();
            inputs.add(new InputColumn(
                    column.name(), values.isEmpty() ? InputColumn.Type.NUMBER : InputColumn.Type.TEXT, values, null));
            Condition test = values.isEmpty()
                    ? new Condition.Between(0, (Double) column.value(0), null, false)
                    : new Condition.Among(0, values.subList(0, 1), false);
            Feature feature = new Feature(List.of(Region.of(test)), List.of(Member.of(new Term.Input(column.name()))));
            effects.add(new Effect(
                    "f" + inputs.size(),
                    feature,
                    List.of(utility(2)),
                    new Origin(Level.PATTERN, "pls0", List.of(), 1, rule, List.of()),
                    0,
                    false));
        }
        Column labels = data.examples().target();
        Target target = labels instanceof TextColumn text
                ? new Target(labels.name(), text.values(), List.of(0.75, 0.25), null)
                : new Target(labels.name(), List.of(), List.of(0.0), null);
        Model learned = new Model(target, inputs, utility(-1), effects, sample.provenance()).readAs(data);
        model = folder.resolve("model.json");
        ModelFile.save(learned, model);
        return learned;
    }

    private static Utility utility(double value) {
        return new Utility(List.of(value), List.of(1.0), 1);
    }

    private Run run(String command, String data, Object... options) throws IOException {
        return Run.lamina(Stream.concat(Stream.of(command, model, file(data)), Stream.of(options))
                .toArray());
    }

    private String features(String data, Object... options) throws IOException {
        return run("transform", data, options).ok().lines().skip(1).collect(Collectors.joining(" "));
    }

    @Test
    void predictionsComeInOrderWithKeptColumnsAndPartsThatAddUp() throws IOException {
        learn(TRAINING, new ReadOptions());
        List<String> lines = run("predict", "SIZE,id,colour | 6,a,red | 5,b,blue", "--keep", "id", "--parts")
                .ok()
                .lines()
                .toList();
        assertThat(lines.get(0)).isEqualTo("id,prediction,p(-),p(+),base,f1,f2");
        assertThat(lines.get(1)).startsWith("a,+,").endsWith(",-1,2,2");
        assertThat(Double.parseDouble(lines.get(1).split(",")[3])).isCloseTo(1 / (1 + Math.exp(-3)), within(1e-15));
        assertThat(lines.get(2)).startsWith("b,-,").endsWith(",-1,0,0");
        assertThat(run("predict", "size,colour").ok()).isEqualTo("prediction,p(-),p(+)\n");
    }

    @Test
    void theJavaApiReadsAFileAsTheCommandsDo() throws IOException {
        Model learned = learn(TRAINING, new ReadOptions());
        List<String> notes = new ArrayList<>();
        Table rows = RowReader.table(
                learned, file("SIZE,id,colour | 6,a,red | ?,b,red | 9,c,pink"), new ReadOptions(), notes::add);
        assertThat(Lamina.transform(learned, rows)).isEqualTo(new double[][] {{2, 2}, {2, 0}, {0, 2}});
        assertThat(notes).singleElement().asString().contains("\"pink\"");
    }

    @Test
    void categoriesBindByValueAndUnseenOnesAreReported() throws IOException {
        learn("kind,y | 1,a | many,b", new ReadOptions());
        assertThat(features("kind | 1.0 | 1 | \"\" | MANY")).isEqualTo("2 2 0 0");
        Run unseen = run("transform", "kind | 2 | 1 | 2");
        assertThat(unseen.ok()).isEqualTo("f1\n0\n2\n0\n");
        assertThat(unseen.err()).contains("\"kind\"", "2 cells", "\"2\"");
    }

    @Test
    void aRowOfKnownValuesIsNeverTakenForAHeaderOrARemark() throws IOException {
        learn("a,b,c,y | a,b,c,p | New York,x,x,q | total,x,x,q", new ReadOptions());
        assertThat(features("a,b,c | a,b,c | New York,,")).isEqualTo("2,2,2 0,0,0");
        assertThat(features("a,b,c | a,x,x | total,,")).isEqualTo("2,0,0 0,0,0");
    }

    @Test
    void aNameMayHoldACommaOrAnEqualsSign() throws IOException {
        learn(TRAINING, new ReadOptions());
        assertThat(features("\"a,b\",colour,size | k,red,1", "--keep", "a,b", "--keep", "size,colour"))
                .isEqualTo("k,1,red,2,0");
        DataOptions options = CommandLine.populateCommand(new DataOptions(), "--type", "x>=1,5=text,z=text");
        assertThat(options.read(file("\"x>=1,5\",z,y | 1,2,p | 3,4,q"))
                        .examples()
                        .inputs()
                        .columns())
                .hasSize(2)
                .hasOnlyElementsOfType(TextColumn.class);
    }

    @Test
    void whatCannotBeReadIsRefusedBeforeAnyOutput() throws IOException {
        learn(TRAINING, new ReadOptions());
        assertThat(run("predict", "color,size | red,1").refusal()).contains("\"colour\"", "Did you mean \"color\"?");
        assertThat(run("predict", TRAINING, "--keep", "id").refusal()).contains("\"id\"", "--keep");
        Run word = run("predict", "colour,size | red,1 | red,big");
        assertThat(word.refusal()).contains("data.csv:3:", "\"size\"", "\"big\"");
        assertThat(word.out()).isEmpty();
        assertThat(run("evaluate", "colour,size | red,1").refusal()).contains("\"y\"");
    }

    @Test
    void howTheTrainingFileWasReadCarriesOver() throws IOException {
        learn(
                "+,ac,5 | -,gt,-999 | -,at,6",
                new ReadOptions().header(false).target("c1").sequence("c2").missing(List.of("-999", "99")));
        assertThat(features("+,ac,99 | -,AT,7")).isEqualTo("2,2,0 2,0,2");
        assertThat(features("gc,6 | a,5")).isEqualTo("0,2,2 2,0,0");
        assertThat(features("c3,c2 | 6,gc")).isEqualTo("0,2,2");

        learn("day;load;y | 20/01/2024;1.500 kg;a | 01/02/2024;2,5 kg;b", new ReadOptions());
        assertThat(features("day;load | 01/02/2024;1.501 kg | 02/01/2024;1,501"))
                .isEqualTo("2,2 0,0");
        assertThat(features("day,load | 2024-01-21,1.501")).isEqualTo("2,0");
        assertThat(features("day,load | 01/02/2024,1", "--dates", "mdy")).isEqualTo("0,0");
        assertThat(run("predict", "day,load | 01/30/2024,1").refusal()).contains("--dates");
    }

    @Test
    void aNumberThatTheFileShowsToBeMisreadIsRefused() throws IOException {
        learn(TRAINING, new ReadOptions());
        String german = "colour;size | red;1.234 | red;2,5";
        assertThat(run("predict", german).refusal()).contains("data.csv:2:", "--decimal");
        assertThat(features(german, "--decimal", "comma")).isEqualTo("2,2 2,0");
    }

    @Test
    void aDoubtThatTrainingLeftOpenIsRefused() throws IOException {
        Model learned = learn("w;y | 5150;a | 40;b", new ReadOptions());
        assertThat(run("predict", "w;z | 5.200;a").refusal()).contains("data.csv:2:", "--decimal");
        assertThatThrownBy(() -> learned.examples(file("w;y | 5.200;a"), new ReadOptions()))
                .hasMessageContaining("--decimal");
        assertThat(features("w;z | 5.200;a | 6000.5;b")).isEqualTo("0 2");
        learn("w;y | 5.1;a | 40;b", new ReadOptions());
        assertThat(features("w;z | 5.050;a")).isEqualTo("0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "20% | 30% | 30",
                "20% | 30% | 0.3",
                "20 | 30 | 30%",
                "$20 | $30 | €30",
                "$20 | 30 | 30%",
                "$20 | 30 | 30 kg",
                "20 kg | 30 | 30 lb",
                "20 kg | 30 kg | $30",
                "20 | $30 | 30 kg"
            })
    void anotherUnitIsRefused(String trained, String alike, String other) throws IOException {
        Model learned = learn("x,y | " + trained + ",a | " + trained.replace('2', '4') + ",b", new ReadOptions());
        assertThat(features("x | " + alike + " | inf | -inf")).isEqualTo("2 2 0");
        String rows = "x,y | " + other + ",a";
        for (String command : List.of("predict", "evaluate")) {
            assertThat(run(command, rows).refusal()).contains("data.csv:2:", "\"x\" was learned from", other);
        }
        assertThatThrownBy(() -> learned.examples(file(rows), new ReadOptions()))
                .hasMessageContainingAll("data.csv:2:", "\"x\" was learned from");
    }

    @Test
    void aModelThatRecordedNoSymbolsTakesAny() throws IOException {
        learn("x,y | 20%,a | 40%,b", new ReadOptions());
        ObjectNode json = (ObjectNode) new ObjectMapper().readTree(model.toFile());
        assertThat(json.withObject("/reading").remove("style")).isNotNull();
        Files.writeString(model, json.toString());
        assertThat(features("x;z | 0.1;a | 30%;a | €5;a | 5.200;a")).isEqualTo("0 2 2 2");
    }

    @Test
    void whatAnArffFileTypesStaysTyped() throws IOException {
        learn("x,y | \"1,5\",a | 2,b", new ReadOptions());
        assertThat(features("@relation r | @attribute x real | @data | 1.125 | 2"))
                .isEqualTo("0 2");
        String head = "@relation r | @attribute g {NA,EU} | @attribute y {NA,b} | @data | ";
        Model learned = learn(head + "NA,NA | EU,b", new ReadOptions());
        assertThat(features(head + "NA,? | ?,?")).isEqualTo("2 0");
        assertThat(features("g | NA | EU")).isEqualTo("2 0");
        assertThat(learned.examples(file("g,y | NA,NA | EU,b"), new ReadOptions())
                        .examples()
                        .rows())
                .isEqualTo(2);
    }

    @Test
    void moreExamplesAreReadAsTheFirstWere() throws IOException {
        Model learned = learn("kind,leak,y | 1,a,Yes | many,b,No", new ReadOptions().ignore(List.of("leak")));
        Examples more = learned.examples(file("Y,KIND,leak | yes,1.0,a | YES,2,b"), new ReadOptions())
                .examples();
        assertThat(more.inputs().names()).containsExactly("kind");
        assertThat(((TextColumn) more.inputs().column("kind")).values()).containsExactly("1", "2");
        assertThat(((TextColumn) more.target()).values()).containsExactly("Yes");
        assertThatThrownBy(() -> learned.examples(file("other,y | 1,Yes"), new ReadOptions()))
                .hasMessageContaining("\"kind\"");
    }

    @Test
    void textStaysTextInASpreadsheet() throws IOException {
        learn("x,y | a,=1+1 | b,-1", new ReadOptions());
        String cells = "<script> | +cmd() | @SUM(A1) | -2+3 | \"O'Brien\"\"\" | größe | + | - | -1 | -1.5e-3 | a;=b";
        assertThat(run("transform", "k,x\n" + cells.replace(" | ", ",a\n") + ",a", "--keep", "k")
                        .ok()
                        .replace(",2\n", " | "))
                .isEqualTo(
                        "k,f1\n<script> | '+cmd() | '@SUM(A1) | '-2+3 | \"O'Brien\"\"\" | größe | + | - | -1 | -1.5e-3 | \"a;=b\" | ");
        assertThat(run("predict", "x | b | a").ok()).matches("prediction,p\\(=1\\+1\\),p\\(-1\\)\n'=1\\+1,.*\n-1,.*\n");
    }

    @Test
    void evaluateScoresClassesBesideTheUsualAnswer() throws IOException {
        learn(TRAINING, new ReadOptions());
        String test = "colour,size,y | red,6,+ | red,1,+ | red,1,- | blue,1,- | blue,1,- | blue,1,?";
        JsonNode scores =
                new ObjectMapper().readTree(run("evaluate", test, "--json").ok());
        assertThat(scores.at("/rows").asInt()).isEqualTo(5);
        assertThat(scores.at("/accuracy").asDouble()).isEqualTo(0.8);
        assertThat(scores.at("/auc").asDouble()).isEqualTo(5.5 / 6);
        assertThat(scores.at("/recall/-").asDouble()).isEqualTo(2.0 / 3);
        assertThat(scores.at("/logLoss").asDouble()).isCloseTo((0.048587 + 3 * 0.313262 + 1.313262) / 5, within(1e-6));
        assertThat(scores.at("/baseline/accuracy").asDouble()).isEqualTo(0.6);
        assertThat(run("evaluate", test).ok()).containsPattern("accuracy +0.8000 +0.6000");
        Run unknown = run("evaluate", "colour,size,y | red,6,+ | red,6,other", "--json");
        assertThat(unknown.ok()).contains("\"accuracy\": 0.5", "\"auc\": null");
        assertThat(unknown.err()).contains("\"other\"");
    }

    @Test
    void evaluateScoresNumbers() throws IOException {
        learn("x,y | 0,0.5 | 1,2", new ReadOptions());
        assertThat(run("predict", "x | 0 | 1").ok()).isEqualTo("prediction\n-1\n1\n");
        JsonNode scores = new ObjectMapper()
                .readTree(run("evaluate", "x,y | 0,-2 | 1,2", "--json").ok());
        assertThat(run("evaluate", "x,y | 0,inf").refusal()).contains("data.csv:2:", "finite");
        assertThat(scores.at("/rmse").asDouble()).isEqualTo(1);
        assertThat(scores.at("/r2").asDouble()).isEqualTo(0.75);
        assertThat(scores.at("/baseline/rmse").asDouble()).isEqualTo(2);
    }
}
