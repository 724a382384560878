package lamina.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Made;
import lamina.model.Model;
import lamina.model.wording.Wording;
import lamina.table.Examples;
import lamina.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The forms that MRP and HFC learn, on new rows with negative numbers, fractions, blanks and unseen texts. */
class HardConceptExportTest {
    private static final IntFunction<String> NUMBER = value -> String.valueOf(value - 3);
    private static final IntFunction<String> LETTER = value -> Character.toString('a' + value);

    private record Trial(Model model, Table rows) {}

    private record Concept(int columns, int values, IntFunction<String> cell, Predicate<int[]> holds) {
        Trial learned(LearnOptions.Method method, int rows, String words, String... odd) {
            Model model = Lamina.learn(
                    examples(rows), new LearnOptions().method(method).estimate(false));
            assertThat(Wording.of(model.effects().get(0).feature())).contains(words);
            return new Trial(model, examples(150, odd).inputs());
        }

        /** After the first row, which tells the columns' types, one cell in twenty is odd if any such are given. */
        private Examples examples(int count, String... odd) {
            Random random = new Random(count);
            List<List<String>> rows = new ArrayList<>();
            for (int row = 0; row < count; row++) {
                int[] x = random.ints(columns, 0, values).toArray();
                List<String> cells = new ArrayList<>();
                for (int value : x) {
                    boolean plain = row == 0 || odd.length == 0 || random.nextInt(20) > 0;
                    cells.add(plain ? cell.apply(value) : odd[random.nextInt(odd.length)]);
                }
                cells.add(holds.test(x) ? "yes" : "no");
                rows.add(cells);
            }
            return Made.of(
                    IntStream.rangeClosed(0, columns).mapToObj(i -> "x" + i).toList(), rows);
        }
    }

    private static final List<Trial> TRIALS = List.of(
            new Concept(4, 7, NUMBER, x -> (x[0] + 3 * x[1] + 6 * x[2]) % 7 == 2)
                    .learned(LearnOptions.Method.MRP, 300, "modulo 7", "?", "-2.5", "-40"),
            new Concept(5, 5, NUMBER, x -> x[0] + 2 * x[1] == x[2] + x[3] + 1)
                    .learned(LearnOptions.Method.MRP, 400, "2 * x1", "?", "-2.5", "-40"),
            new Concept(8, 2, LETTER, x -> (x[0] + x[1] + x[2] + 2 * (x[3] + x[4]) + 4 * x[5] + 3 * x[6]) % 5 == 1)
                    .learned(LearnOptions.Method.MRP, 300, "modulo 5", "?", "z"),
            new Concept(12, 7, LETTER, x -> firstMatch(x) % 2 == 0)
                    .learned(LearnOptions.Method.HFC, 900, "combinations of", "?", "z"));

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SQLITE"})
    void equationsAndListsOfRulesAgreeInSql(Dialect dialect) throws Exception {
        try (Database database = Database.inMemory(dialect)) {
            assertAgrees(database);
        }
    }

    @Test
    void equationsAndListsOfRulesAgreeInDrl() throws Exception {
        assertAgrees(new PlainSession());
    }

    private static int firstMatch(int[] x) {
        return IntStream.range(0, x.length)
                .filter(at -> x[at] == at % 5)
                .findFirst()
                .orElse(x.length);
    }

    private static void assertAgrees(Engine engine) throws Exception {
        for (Trial trial : TRIALS) {
            engine.assertAgrees(trial.model, trial.rows);
        }
    }
}
