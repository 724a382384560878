package lamina.explain;

import static lamina.cli.Run.lamina;
import static lamina.explain.Samples.column;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import lamina.explain.diff.Difference;
import lamina.model.Condition;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.file.ModelFile;
import lamina.model.provenance.Coverage;
import lamina.model.provenance.Provenance;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.Wording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CurvesInWordsTest {
    private static final Term A = column("a");
    private static final Term B = column("b");
    private static final Term START = column("start");
    private static final Term RATIO = Term.Apply.of(Op.DIVIDE, A, B);
    private static final Term LOGGED = Term.Apply.of(Op.LOG, RATIO);

    @TempDir
    Path folder;

    /** A curve through knots and utilities in turn, which goes on above and is level below. */
    private static Effect curve(int number, Term axis, double... points) {
        List<Double> knots = IntStream.range(0, points.length / 2)
                .mapToObj(at -> points[2 * at])
                .toList();
        Feature feature = new Feature(
                List.of(Region.of(Curve.ANY_NUMBER)), List.of(Member.of(axis)), new Curve(knots, false, true));
        return Samples.effect(number, feature, knot -> Samples.utility(points[2 * knot + 1]));
    }

    /** Its base is 1, and training saw each column from 0 to 10. */
    private static Model model(Target.Link link, Effect... effects) {
        Coverage seen = new Coverage(
                IntStream.rangeClosed(0, 10).asDoubleStream().boxed().toList(), Map.of(), false);
        return new Model(
                new Target("y", List.of(), List.of(0.0), null, link),
                List.of(
                        Samples.number("a"),
                        Samples.number("b"),
                        new InputColumn("start", InputColumn.Type.DATE, List.of(), null),
                        new InputColumn("end", InputColumn.Type.DATE, List.of(), null)),
                Samples.utility(1),
                List.of(effects),
                new Provenance(
                        "0.1.0",
                        "00",
                        20,
                        Map.of("loss", "relative"),
                        null,
                        RuleRecord.EMPTY,
                        List.of("a", "b", "start", "end"),
                        Map.of("a", seen, "b", seen, "start", seen),
                        List.of(),
                        List.of(),
                        null));
    }

    private Path save(Model model) {
        ModelFile.save(model, folder.resolve("model.json"));
        return folder.resolve("model.json");
    }

    private static String law(double exponent) {
        return Summary.of(model(Target.Link.LOG, curve(1, LOGGED, 0, 0, 2, 2 * exponent)));
    }

    @Test
    void aLawIsAnEquationWithItsTrueExponents() {
        assertThat(law(1)).contains("f1  a / b  [", "y = 2.718 * a / b;", "level below 1", "\"relative\"");
        assertThat(law(0.5)).contains("f1  sqrt(a / b)  [", "y = 2.718 * sqrt(a / b);");
        assertThat(law(-2)).contains("y = 2.718 * b^2 / a^2;");
        assertThat(law(0.9873)).contains("f1  a / b  [", "y = 2.718 * (a / b)^0.9873;");
        assertThat(Summary.of(model(Target.Link.IDENTITY, curve(1, RATIO, 1, 0, 3, 6))))
                .contains("y = 3 * a / b - 2;");
    }

    @Test
    void besideOtherFeaturesACurveIsASentence() {
        Effect line = curve(2, A, 0, 0, 10, 1);
        assertThat(Summary.of(model(Target.Link.LOG, curve(1, LOGGED, 0, 0, 2, 2), line)))
                .contains("in proportion to a / b", "+10.5% for each 1 more");
        assertThat(Summary.of(model(Target.Link.IDENTITY, curve(1, B, 0, 0, 4, 2, 10, 1), line)))
                .contains("rises, then falls: 0 at 0; +2 at 4; +1 at 10", "+0.1 for each 1 more");
    }

    @Test
    void showGivesEachKnotAndBothEndsAndDiffTheBend() throws IOException {
        Model bent = model(Target.Link.IDENTITY, curve(1, A, 0, 0, 4, 2, 10, 1));
        assertThat(Listing.of(bent))
                .containsPattern("\\+2 +10  a = 4\n")
                .contains("level below 0, and goes on above 10");
        JsonNode curve = new ObjectMapper().readTree(ListingJson.of(bent)).at("/features/0/curve");
        assertThat(curve.at("/knots/1"))
                .hasToString("{\"at\":4.0,\"definition\":\"a = 4\",\"utilities\":[2.0],\"rows\":10}");
        assertThat(curve.get("runsAbove").asBoolean()).isTrue();
        assertThat(Difference.of(model(Target.Link.IDENTITY, curve(1, A, 0, 0, 10, 1)), bent))
                .contains("another shape", "most where a is ");
    }

    @Test
    void timesReadAsTimes() {
        Term between = Term.Apply.of(Op.SUBTRACT, column("end"), START);
        Model model =
                model(Target.Link.IDENTITY, curve(1, START, 19_000, 0, 19_100, 5), curve(2, between, 0, 0, 1, 48));
        assertThat(Summary.of(model))
                .contains("+0.05 for each day", "below 2022-01-08", "the time from start to end", "+2 for each hour");
        Wording wording = Wording.in(model);
        Region early = Region.of(new Condition.Between(0, null, 5.5, false));
        assertThat(wording.region(early, List.of(Term.Apply.of(Op.WEEKDAY, START))))
                .endsWith("is Monday to Friday");
        assertThat(wording.value(Term.Apply.of(Op.MONTH, START), 2.0)).isEqualTo("February");
        assertThat(wording.region(Region.of(new Condition.Between(0, 19_000.3712, null, false)), List.of(START)))
                .isEqualTo("start is after 2022-01-08 08:54:31");
    }

    @Test
    void aWholeModelOfRegionsTellsOfTheRowsOutsideThem() {
        Feature bands = new Feature(
                List.of(
                        Region.of(new Condition.Between(0, null, 3.0, false)),
                        Region.of(new Condition.Between(0, 3.0, 6.0, false))),
                List.of(Member.of(A)));
        IntFunction<List<String>> summary = rows -> Summary.of(model(
                        Target.Link.IDENTITY,
                        Samples.effect(1, bands, region -> new Utility(List.of(region + 2.0), List.of(1.0), rows))))
                .lines()
                .toList();
        assertThat(summary.apply(6)).anyMatch(line -> line.contains("; otherwise: 1"));
        assertThat(summary.apply(10)).noneMatch(line -> line.contains("otherwise"));
    }

    @Test
    void aScorecardSaysHowTimesAreNumberedAndAReasonRoundsADuration() throws IOException {
        Model times = model(
                Target.Link.IDENTITY,
                curve(1, Term.Apply.of(Op.SUBTRACT, column("end"), START), 0, 0, 10, 9),
                curve(2, START, 19_000, 0, 20_000, 1),
                curve(3, Term.Apply.of(Op.WEEKDAY, START), 1, 0, 7, 1));
        Path model = save(new Model(
                new Target("y", List.of("no", "yes"), List.of(0.5, 0.5), null, Target.Link.IDENTITY),
                times.inputs(),
                times.base(),
                times.effects(),
                times.provenance()));
        assertThat(lamina("export", model, "--to", "scorecard").ok())
                .contains("start; x is its value, in days since 1970-01-01", "x is its value, from 1 for Monday");
        Path rows = Files.writeString(folder.resolve("rows.csv"), "start,end\n2024-01-01 00:00,2024-01-09 08:00\n");
        assertThat(lamina("predict", model, rows, "--reasons", "yes=1").ok()).contains("is 8.333 (f1)");
    }

    @Test
    void aLongPartIsFolded() {
        Term sum =
                new Term.Apply(Op.ADD, IntStream.range(0, 40).mapToObj(at -> A).toList());
        assertThat(Summary.of(model(Target.Link.IDENTITY, curve(1, new Term.Named("s", sum), 0, 0, 1, 1)))
                        .lines())
                .anyMatch(line -> line.startsWith("    where s = a + a"))
                .allMatch(line -> line.length() <= 100);
    }

    @Test
    void rowsFarOutsideAreReportedOncePerColumn() throws IOException {
        Path model = save(model(
                Target.Link.IDENTITY,
                curve(1, A, 0, 0, 10, 1),
                curve(2, B, 0, 0, 10, 1),
                curve(3, Term.Apply.of(Op.HOUR, START), 0, 0, 23, 1)));
        Path rows = Files.writeString(
                folder.resolve("rows.csv"), "a,b,start\n30,-9,2024-01-01\n40,11,2024-01-01\n12,5,2024-01-01\n");
        assertThat(lamina("predict", model, rows).err().lines())
                .containsExactly(
                        "Column \"a\" is far outside its training range (0 to 10) in 2 rows, where the line goes on.",
                        "Column \"b\" is far outside its training range (0 to 10) in 1 row, where the end value holds.");
        assertThat(lamina("why", model, "--row", 1, rows).ok())
                .contains("a = 30: above the last knot, 10, where the line goes on", "the value at 0 holds");
        Files.writeString(rows, "a,b,start\n30,5,2024-01-01\n4000,5,2024-01-01\n-9,5,2024-01-01\n");
        assertThat(lamina("predict", model, rows).err())
                .contains("goes on in 2 rows (in 1 only as far as it may) and the end value holds in the rest.");
    }

    @Test
    void oneRowsComputedValuesAreRoundedButNeverAcrossAThreshold() throws IOException {
        Feature low =
                new Feature(List.of(Region.of(new Condition.Between(0, null, 2.0, false))), List.of(Member.of(RATIO)));
        Path model = save(model(
                Target.Link.IDENTITY,
                curve(1, RATIO, 0, 0, 10, 1),
                Samples.effect(2, low, region -> Samples.utility(1))));
        Path rows = Files.writeString(folder.resolve("rows.csv"), "a,b\n1.23456789,3\n6.0000001,3\n");
        assertThat(lamina("why", model, "--row", 1, rows).ok())
                .contains("= 0.411523:", "here 0.411523: holds", "a = 1.23456789");
        assertThat(lamina("why", model, "--row", 2, rows).ok()).contains("here 2.00000003: does not hold");
    }

    @Test
    void oneRowsNotesAreAboutThatRowAlone() throws IOException {
        Path model = save(model(Target.Link.IDENTITY, curve(1, RATIO, 0, 0, 10, 1)));
        Path rows = Files.writeString(folder.resolve("rows.csv"), "a,b\n400,0\n1,2\n400,0\n");
        assertThat(lamina("why", model, "--row", 2, rows).err()).isEmpty();
        assertThat(lamina("why", model, "--row", 3, rows).err()).contains("not finite in 1 cell", "in 1 row");
    }

    @Test
    void theReportDrawsTheRowsBehindACurveAndScoresThroughTheLink() throws IOException {
        Path model = save(model(Target.Link.LOG, curve(1, A, 0, -2, 10, 0)));
        Path rows = Files.writeString(folder.resolve("rows.csv"), "a,y\n0,3\n10,3\n");
        Path page = folder.resolve("page.html");
        lamina("report", model, "--out", page).ok();
        assertThat(page).content().contains("class='curve'", "10: x1, 10 rows").doesNotContain("class='row'");
        lamina("report", model, rows, "--out", page).ok();
        assertThat(page).content().contains("class='row'", "on the given rows is 2.");
    }
}
