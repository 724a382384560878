package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.provenance.Level;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;

/** The rules for edges and neighbours in boards.drl, those of plenty.drl, and that of checkers' training. */
class PlentyTest {
    private static final Path REGULAR = Path.of("domains/checkers/training.drl");

    private final Random random = new Random(1);

    private Examples board(int rows, int columns, int values, ToDoubleFunction<int[]> worth) {
        return Experts.examples(
                Experts.rows(rows, columns, () -> "v" + random.nextInt(values)),
                row -> random.nextGaussian()
                        + worth.applyAsDouble(row.values().stream()
                                .mapToInt(
                                        cell -> Integer.parseInt(cell.toString().substring(1)))
                                .toArray()));
    }

    private static LearnOptions options(int arity) {
        return Batches.options(LearnOptions.Method.PLS0)
                .setting("max-arity", arity)
                .setting("max-rounds", 1)
                .setting("max-weak-arity", 0);
    }

    private static double count(int[] cells, int... places) {
        return Arrays.stream(places).filter(place -> cells[place] == 0).count();
    }

    @Test
    void overlaysAnEdgeButNoInnerRow() {
        String rule = "Overlay the places along an edge of the layout";
        LearnOptions options = options(1).layout("grid:4x4");
        Effect edge = Lamina.learn(board(500, 16, 3, cells -> count(cells, 0, 1, 2, 3)), options)
                .effects()
                .get(0);
        assertThat(edge.feature().columns()).containsExactly("c0", "c1", "c2", "c3");
        assertThat(edge.origin().rule().name()).isEqualTo(rule);
        Effect inner = Lamina.learn(board(500, 16, 3, cells -> count(cells, 4, 5, 6, 7)), options)
                .effects()
                .get(0);
        assertThat(inner.origin().rule().name()).isNotEqualTo(rule);
    }

    @Test
    void overlaysTheDiagonalPairsOfACheckerboard() {
        double[] table = random.doubles(25, -1, 1).toArray();
        Examples examples = board(1200, 32, 5, cells -> IntStream.range(0, 32 * 32)
                .filter(pair -> List.of(4, 5).contains(pair % 32 + pair % 32 / 8 - pair / 32 - pair / 32 / 8))
                .mapToDouble(pair -> table[5 * cells[pair / 32] + cells[pair % 32]])
                .sum());
        Effect pairs =
                Lamina.learn(examples, options(2).layout("checkers")).effects().get(0);
        assertThat(pairs.feature().members()).hasSize(49);
        assertThat(pairs.origin().level()).isEqualTo(Level.GROUP);
        assertThat(Lamina.learn(examples, options(1).layout("checkers")).effects())
                .allMatch(effect -> effect.feature().members().get(0).axes().size() == 1);
    }

    @Test
    void theRuleOfCheckersRefusesAnIrregularClass() {
        Examples examples = board(500, 16, 3, cells -> count(cells, 0, 5, 7, 14));
        assertThat(Lamina.learn(examples, options(1).layout("grid:4x4"))
                        .effects()
                        .get(0)
                        .feature()
                        .columns())
                .containsExactlyInAnyOrder("c0", "c5", "c7", "c14");
        assertThat(Lamina.learn(examples, options(1).layout("grid:4x4").rules(REGULAR))
                        .effects())
                .allMatch(effect -> effect.feature().columns().size() % 4 == 0
                        && !effect.feature().columns().equals(Set.of("c0", "c5", "c7", "c14")));
    }

    @Test
    void twoOppositeEdgesAreRegular() {
        Examples examples = board(500, 16, 3, cells -> count(cells, 0, 1, 2, 3, 12, 13, 14, 15));
        Model model = Lamina.learn(examples, options(1).layout("grid:4x4").rules(REGULAR));
        assertThat(model.effects().get(0).feature().columns())
                .containsExactlyInAnyOrder("c0", "c1", "c2", "c3", "c12", "c13", "c14", "c15");
    }

    @Test
    void aKindWithTooManyPairsGetsThoseOfItsMostPromisingColumns() {
        double[] table = random.doubles(1600, -1, 1).toArray();
        Examples examples = board(
                5000, 4, 40, cells -> 3 * table[40 * cells[1] + cells[3]] + table[cells[1]] + table[40 + cells[3]]);
        Model model = Lamina.learn(
                examples,
                options(2)
                        .setting("max-weak-arity", 2)
                        .setting("rows-for-each-cell", 3)
                        .setting("most-pair-tables", 1));
        assertThat(model.effects())
                .filteredOn(effect -> effect.origin().rule().name().startsWith("Give every pair"))
                .singleElement()
                .satisfies(effect -> assertThat(effect.feature().columns()).containsExactly("c1", "c3"));
    }

    @Test
    void givesATripleATableOverItsCommonCellsOnlyWhenAskedTo() {
        double[] table = random.doubles(27, -1, 1).toArray();
        // The fourth value is too rare for a cell with it to get a region.
        Examples examples = Experts.examples(
                Experts.rows(4000, 5, () -> random.nextInt(50) == 0 ? "3" : "" + random.nextInt(3)),
                row -> random.nextGaussian()
                        + table[Integer.parseInt("" + row.get("c0") + row.get("c2") + row.get("c3"), 4) % 27]);
        for (int arity : List.of(2, 3)) {
            List<Effect> triples = Lamina.learn(
                            examples,
                            options(1)
                                    .setting("max-weak-arity", arity)
                                    .setting("weak-triples", 1)
                                    .setting("simplify", "off"))
                    .effects()
                    .stream()
                    .filter(effect -> effect.origin().rule().name().startsWith("Give the triples"))
                    .toList();
            assertThat(triples).hasSize(arity - 2).allSatisfy(triple -> {
                assertThat(triple.feature().columns()).containsExactly("c0", "c2", "c3");
                assertThat(triple.utilities()).hasSize(27);
            });
        }
    }

    @Test
    void givesPairsAFullTableOnlyWhenRowsArePlenty() {
        double[] table = random.doubles(100, -1, 1).toArray();
        Examples examples = board(2000, 3, 10, cells -> table[10 * cells[0] + cells[2]]);
        for (int needed : List.of(20, 21)) {
            Model model = Lamina.learn(
                    examples, options(2).setting("max-weak-arity", 2).setting("rows-for-each-cell", needed));
            assertThat(model.effects().stream()
                            .anyMatch(effect -> effect.origin().rule().name().startsWith("Give every pair")))
                    .isEqualTo(needed == 20);
        }
    }
}
