package lamina;

import static lamina.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.RowReader;
import lamina.table.Examples;
import lamina.table.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parts are measured from the average row, and a value that training never saw counts as average. */
class AverageRowTest {
    private static final Examples LOANS = Rows.of("late,x,branch,bad", 2000, 1, (random, at) -> {
        int late = Math.max(0, random.nextInt(7) - 3);
        double x = random.nextGaussian();
        String branch = at % 10 == 0 ? null : "b" + random.nextInt(3);
        return row(
                late,
                x,
                branch,
                Made.draw(
                        late - 2.5 + (x > 0.8 ? 3 : 0) + (branch == null ? 3 : branch.equals("b0") ? -1 : 0), random));
    });
    private static final Model MODEL = Rows.learn(LOANS);

    private static void assertCentred(Model model, Examples rows, double within) {
        double[][] parts = Lamina.transform(model, rows.inputs());
        assertThat(model.effects()).isNotEmpty();
        for (int effect = 0; effect < model.effects().size(); effect++) {
            int at = effect;
            assertThat(Arrays.stream(parts)
                            .mapToDouble(own -> own[at])
                            .average()
                            .orElseThrow())
                    .isCloseTo(0, within(within));
        }
    }

    /** What the features that read a column add for one row. */
    private static double part(Model model, String column, Map<String, Object> cells) {
        Evaluator evaluator = Evaluator.of(model);
        double[] parts = evaluator.scorer().parts(evaluator.encode(cells::get));
        return IntStream.range(0, parts.length)
                .filter(at -> model.effects().get(at).feature().columns().contains(column))
                .mapToDouble(at -> Math.abs(parts[at]))
                .sum();
    }

    @Test
    void eachPartAveragesZeroOnTheTrainingRows() {
        assertCentred(MODEL, LOANS, 1e-9);
        assertCentred(Rows.learn(Made.ticTacToe()), Made.ticTacToe(), 1e-9);
    }

    @Test
    void andAfterAnUpdateOnAllRowsSoFar() {
        Model first = Rows.learn(Made.part(LOANS, 0, 1000, 1));
        assertCentred(Rows.update(first, Made.part(LOANS, 1000, 2000, 1), Rows.options()), LOANS, 0.05);
    }

    @Test
    void aFirstBlankIsAverageButAKnownBlankIsNot() {
        assertThat(part(MODEL, "x", Map.of("late", 1.0, "branch", "b1"))).isZero();
        assertThat(part(MODEL, "branch", Map.of("late", 1.0, "x", 0.0))).isGreaterThan(1);
    }

    @Test
    void anUnseenTextIsAverageThoughBlanksAreTelling() {
        assertThat(part(MODEL, "branch", Map.of("late", 1.0, "x", 0.0, "branch", "b9")))
                .isZero();
    }

    @Test
    void aQuotientByZeroIsAverageAndReported(@TempDir Path folder) throws IOException {
        Path rules = Files.writeString(
                folder.resolve("r.drl"), "rule \"r\" when then insert(new Derived(\"use\", \"bill / limit\")); end");
        Model model = Lamina.learn(
                Rows.of("bill,limit,bad", 600, 1, (random, at) -> {
                    double limit = Math.exp(2 * random.nextGaussian());
                    double use = random.nextDouble();
                    return row(use * limit, limit, use > 0.7);
                }),
                Rows.options().rules(rules));
        assertThat(part(model, "limit", Map.of("bill", 5.0, "limit", 0.0))).isZero();
        List<String> notes = new ArrayList<>();
        RowReader.table(
                model,
                Files.writeString(folder.resolve("new.csv"), "bill,limit\n5,0\n1,2\n?,2\n"),
                new ReadOptions(),
                notes::add);
        assertThat(notes)
                .anyMatch(note -> note.contains("is not finite in 1 cell"))
                .anyMatch(note -> note.contains("\"bill\", never blank in training, is blank in 1 cell"));
    }
}
