package lamina.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.model.Model;
import lamina.table.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** --loss, --exposure and --interval. */
class NumericTargetTest {
    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private Path table(String header, int rows, Supplier<String> row) throws IOException {
        return file(Stream.concat(Stream.of(header), Stream.generate(row).limit(rows))
                .toArray(String[]::new));
    }

    private Path file(String... lines) throws IOException {
        return Files.write(Files.createTempFile(folder, "rows", ".csv"), List.of(lines));
    }

    private Path model() {
        return folder.resolve("model.json");
    }

    private Run learn(Path data, Object... options) {
        return Run.lamina(
                Stream.concat(Stream.of("learn", data, "--out", model(), "--effort", "quick"), Arrays.stream(options))
                        .toArray());
    }

    private List<double[]> predict(Path data, Object... options) {
        return Run.lamina(Stream.concat(Stream.of("predict", model(), data), Arrays.stream(options))
                        .toArray())
                .ok()
                .lines()
                .skip(1)
                .map(line -> Arrays.stream(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }

    private int poisson(double mean) {
        int count = 0;
        for (double waited = random.nextExponential(); waited < mean; waited += random.nextExponential()) {
            count++;
        }
        return count;
    }

    private String policy() {
        boolean town = random.nextBoolean();
        double years = random.nextInt(20) == 0 ? 0 : 0.1 + 5 * random.nextDouble();
        return (town ? "town," : "country,") + years + "," + poisson((town ? 3 : 1) * years);
    }

    private void predictsInProportion() throws IOException {
        List<double[]> said = predict(file("area,years", "town,1", "town,1000", "country,1", "town,0"));
        assertThat(said.get(0)[0]).isCloseTo(3, within(0.25));
        assertThat(said.get(1)[0] / said.get(0)[0]).isCloseTo(1000, within(0.01));
        assertThat(said.get(2)[0]).isCloseTo(1, within(0.15));
        assertThat(said.get(3)[0]).isBetween(0.0, 1e-6);
    }

    @Test
    void aCountStaysInProportionToItsExposureThroughAnUpdate() throws IOException {
        learn(table("area,years,claims", 500, this::policy), "--task", "regress", "--exposure", "years")
                .ok();
        assertThat(Lamina.load(model()).provenance().settings()).containsEntry("loss", "count");
        assertThat(Run.lamina("why", model(), "f2").ok()).contains("The exposure is a feature");
        predictsInProportion();
        Run.lamina("update", model(), table("area,years,claims", 300, this::policy), "--out", model())
                .ok();
        predictsInProportion();
        assertThat(Lamina.load(model()).effects())
                .filteredOn(effect -> effect.feature().columns().contains("years"))
                .hasSize(1);
        assertThat(predict(file("area,years", "town,3"), "--interval", 0.9).get(0))
                .containsExactly(new double[] {9, 4, 14}, within(1.1));
    }

    @Test
    void amountsOverAnExposureErrInProportion() throws IOException {
        learn(
                        table("years,cost", 300, () -> {
                            double years = Math.exp(2 * random.nextGaussian());
                            return years + "," + 50 * years * Math.exp(0.2 * random.nextGaussian());
                        }),
                        "--exposure",
                        "years")
                .ok();
        assertThat(Lamina.load(model()).provenance().settings()).containsEntry("loss", "relative");
        assertThat(predict(file("years", "2")).get(0)[0]).isCloseTo(102, within(10.0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,0.5 | --loss cubic                 | give auto, squared, relative, count or robust
            1,0.5 | --loss count --task classify | needs a numeric target
            1,-2  | --loss relative              | never negative
            1,0.5 | --exposure x --loss robust   | Give count or relative
            1,0.5 | --exposure z                 | no such input column
            1,0.5 | --exposure x --task classify | has classes
            -1,2  | --exposure x                 | negative or infinite in 1 row
            0,2   | --exposure x                 | is 0 while the target is not in 1 row
            """)
    void aLossOrExposureThatCannotBeIsRefused(String row, String options, String message) throws IOException {
        assertThat(learn(file("x,y", "2,1.5", "3,2.5", "5,1.5", "7,2.5", row), (Object[]) options.split(" "))
                        .refusal())
                .contains(message)
                .hasLineCount(1);
    }

    private String amount() {
        double x = 1 + 9 * random.nextDouble();
        return x + "," + 20 * x * Math.exp(0.4 * random.nextGaussian());
    }

    private void coversSmallAndLargeAlike() throws IOException {
        List<double[]> said = predict(table("x,y", 4000, this::amount), "--keep", "x,y", "--interval", 0.8);
        for (boolean large : List.of(false, true)) {
            assertThat(said.stream()
                            .filter(row -> row[0] > 5.5 == large)
                            .mapToInt(row -> row[3] <= row[1] && row[1] <= row[4] ? 1 : 0)
                            .average()
                            .orElseThrow())
                    .isCloseTo(0.8, within(0.06));
        }
        assertThat(predict(table("x,y", 100, this::amount), "--interval", 0.999))
                .allMatch(row -> row[1] >= 0 && row[2] > row[0]);
    }

    @Test
    void intervalsCoverEvenUnderTheWrongLoss() throws IOException {
        learn(table("x,y", 1000, this::amount), "--loss", "squared").ok();
        assertThat(Lamina.load(model()).provenance().settings()).containsEntry("loss", "squared");
        coversSmallAndLargeAlike();
        assertThat(Run.lamina("predict", model(), file("x", "1"), "--interval", 90)
                        .refusal())
                .contains("such as 0.9");
    }

    @Test
    void classesHaveNoInterval() throws IOException {
        learn(file("x,y", "1,a", "2,b", "4,a", "7,b")).ok();
        assertThat(Run.lamina("predict", model(), file("x", "1"), "--interval", 0.9)
                        .refusal())
                .contains("has classes");
    }

    @Test
    void withoutAnEstimateIntervalsComeFromTheTrainingRows() throws IOException {
        Model model = Lamina.learn(
                table("x,y", 1000, this::amount),
                new ReadOptions(),
                new LearnOptions().effort(LearnOptions.Effort.QUICK).estimate(false));
        Lamina.save(model, model());
        coversSmallAndLargeAlike();
        Lamina.save(model.withErrors(null), model());
        assertThat(Run.lamina("predict", model(), file("x", "1"), "--interval", 0.9)
                        .refusal())
                .contains("Learn it anew");
    }

    @Test
    void aMistypedTargetDoesNotCountInTheEstimate() throws IOException {
        Path data = table("x,y", 200, () -> {
            double x = random.nextGaussian();
            return x + "," + (x + 0.1 * random.nextGaussian());
        });
        Files.writeString(data, Files.readString(data) + "0.5,5000\n");
        learn(data).ok();
        assertThat(Objects.requireNonNull(Lamina.load(model()).provenance().estimate())
                        .score())
                .isGreaterThan(0.95);
    }

    @Test
    void aNumberThatShouldBePositiveIsReported() throws IOException {
        Path rules =
                Files.writeString(folder.resolve("known.drl"), "rule \"P\" when then insert(new Positive(\"x\")); end");
        Path data = table("x,y", 100, this::amount);
        Files.writeString(data, Files.readString(data) + "-3,100\n");
        assertThat(learn(data, "--rules", rules).ok().replaceAll("\\s+", " ")).contains("is not above 0 in 1 row");
        Run run = Run.lamina("predict", model(), file("x", "0", "-50", "2"));
        assertThat(run.err())
                .contains("declared positive, is not above 0 in 2 cells")
                .doesNotContain("not finite");
        assertThat(run.ok().lines().distinct()).hasSize(3);
    }
}
