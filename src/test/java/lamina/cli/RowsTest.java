package lamina.cli;

import static lamina.cli.Run.lamina;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Made;
import lamina.Updater;
import lamina.model.Model;
import lamina.model.provenance.Estimate;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Copies, names, counts and times, from a table to the model and what is said of it. */
class RowsTest {
    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private Path model() {
        return folder.resolve("model.json");
    }

    private Path file(String header, int rows, IntFunction<String> row) throws IOException {
        return Files.writeString(
                folder.resolve("rows.csv"),
                IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    private Estimate estimate() {
        return Lamina.load(model()).provenance().estimate();
    }

    /** A person, a town that decides the result, and the result. The first rows are from hamlets. */
    private static String patient(int row, int hamlets, String batch) {
        String town = row < hamlets ? "Hamlet" + batch + row / 2 : "Town" + row % 25;
        return "Person" + batch + row / 2 + "," + town + "," + (row < hamlets || row % 25 < 10 ? "ill" : "well");
    }

    @Test
    void copiedNoiseGivesNoFeatureThroughTheJavaApi() {
        Examples noise = Made.numbers(150, 4, 1, (x, chance) -> chance.nextBoolean());
        Model model = Lamina.learn(
                noise.select(IntStream.range(0, 600).map(row -> row % 150).toArray()), new LearnOptions());
        assertThat(model.effects()).isEmpty();
        assertThat(model.provenance().estimate().score()).isLessThan(0.64);
    }

    @Test
    void nobodyIsNamedInWhatIsShared() throws IOException {
        Path rows = file("who,town,result", 500, row -> patient(row, 20, "A"));
        Path report = folder.resolve("report.html");
        String said = lamina("learn", rows, "--out", model()).ok();
        lamina("report", model(), rows, "--out", report).ok();
        assertThat(Files.readString(report)).contains("rare or unseen values in 20 cells");
        assertThat(lamina("why-not", model(), rows, "who").ok()).contains("set aside", "a key");
        assertThat(lamina("why-not", model(), rows, "town").ok()).contains("pooled");

        Path rules = Files.writeString(
                folder.resolve("mine.drl"), "rule \"r\" when then insert(new ValueGroup(\"g\", \"HamletA1\")); end");
        assertThat(lamina("check", rows, "--rules", rules).refusal())
                .contains("mine.drl:1", "fewer than 5 rows")
                .doesNotContain("HamletA2", "Person");

        said += lamina("update", model(), file("who,town,result", 14, row -> patient(row, 8, "B")), "--out", model())
                .ok();
        assertThat(said
                        + Files.readString(model())
                        + Files.readString(report)
                        + lamina("export", model(), "--to", "drl").ok())
                .contains("Town3", "(rare)")
                .doesNotContain("PersonA", "PersonB", "Hamlet");
    }

    @Test
    void columnsThatDifferOnlyInCaseNeverStandInForEachOther() throws IOException {
        IntFunction<String> row = at -> random.nextInt(100) + "," + at % 10 + "," + (at % 10 > 4 ? "hot" : "cold");
        for (String ignored : List.of("z", "t")) {
            lamina(
                            "learn",
                            file("z,t,T,y", 60, at -> random.nextInt(9) + "," + row.apply(at)),
                            "--ignore",
                            ignored,
                            "--out",
                            model())
                    .ok();
            Path without = file("z,t,y", 30, row);
            assertThat(lamina("predict", model(), without).refusal()).contains("\"T\"", "no such column");
            assertThat(lamina("update", model(), without, "--out", model()).refusal())
                    .contains("\"T\"");
            assertThat(lamina("update", model(), file("z,T,y", 30, row), "--out", model())
                            .ok())
                    .contains("100");
        }
    }

    @Test
    void nobodyIsNamedThroughTheJavaApi() throws IOException {
        IntFunction<Examples> batch = rows -> Made.of(
                List.of("who", "town", "result"),
                IntStream.range(0, rows)
                        .mapToObj(row -> List.of(patient(row, 10, "" + rows).split(",")))
                        .toList());
        Model first = Lamina.learn(batch.apply(500), new LearnOptions().estimate(false));
        Dataset plain = new Dataset(batch.apply(16), Reading.PLAIN, List.of(), List.of(), List.of());
        Lamina.save(new Updater(first, new LearnOptions()).update(plain), model());
        assertThat(Files.readString(model())).contains("Town3").doesNotContain("Person", "Hamlet");
    }

    @Test
    void aRandomWalkIsNotForetold() throws IOException {
        double[] price = {100};
        Path rows = file(
                "day,price",
                400,
                row -> LocalDate.of(2020, 1, 1).plusDays(row) + "," + (price[0] += random.nextGaussian()));
        lamina("learn", rows, "--out", model()).ok();
        assertThat(estimate().score()).isLessThan(0.3);
        assertThat(estimate().method()).contains("for later rows");
    }

    @Test
    void countsAreEvidenceAndUpdateRemembersThem() throws IOException {
        List<String> cells = List.of("a,yes,1,520000", "a,no,1,480000", "b,yes,1,470000", "b,no,1,530000");
        lamina("learn", file("plan,y,w,n", 4, cells::get), "--count", "n", "--weight", "w", "--out", model())
                .ok();
        assertThat(Lamina.load(model()).provenance().rows()).isEqualTo(2_000_000);
        assertThat(estimate().score()).isCloseTo(0.525, within(0.004));
        assertThat(estimate().error()).isBetween(0.0002, 0.002);
        lamina("update", model(), file("plan,y,w,n", 2, cells::get), "--out", model())
                .ok();
        assertThat(Lamina.load(model()).provenance().rows()).isEqualTo(3_000_000);
    }

    @Test
    void oneHeavyRowMakesTheEstimateUncertain() throws IOException {
        Path rows = file(
                "a,w,y", 200, row -> random.nextDouble() + "," + (row == 7 ? 2000 : 1) + "," + random.nextBoolean());
        lamina("learn", rows, "--weight", "w", "--out", model()).ok();
        assertThat(estimate().error()).isGreaterThan(0.3);
        assertThat(estimate().method()).contains("by its weight");
    }
}
