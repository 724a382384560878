package lamina.logic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.engine.Search;
import lamina.fit.Guidance;
import lamina.fit.Screening;
import lamina.fit.Settings;
import lamina.fit.Study;
import lamina.fit.bins.Layout;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Variable;
import lamina.model.Feature;
import lamina.model.PlainEvaluator;
import lamina.mrp.CountSearch;
import lamina.mrp.ParitySearch;
import lamina.table.Column;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.Reading;
import lamina.table.TextColumn;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds the bit sets and the transforms equal to plain versions. */
class LogicTest {
    private static final int ROWS = 70;

    /** Bits, letters and numbers, some with missing values. */
    private static Examples examples(Random random) {
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < 9; i++) {
            int values = i < 5 ? 2 : i;
            double missing = i % 4 == 3 ? 0.1 : 0;
            double[] cells = random.doubles(ROWS)
                    .map(draw -> draw < missing ? Double.NaN : random.nextInt(values))
                    .toArray();
            columns.add(
                    i == 4 || i == 5 || i == 7
                            ? TextColumn.of(
                                    "c" + i,
                                    Arrays.stream(cells)
                                            .mapToObj(cell -> Double.isNaN(cell) ? null : "v" + cell)
                                            .toList())
                            : new NumberColumn("c" + i, cells));
        }
        return Examples.of(
                columns,
                TextColumn.of(
                        "y",
                        random.ints(ROWS, 0, 2).mapToObj(label -> "k" + label).toList()));
    }

    private static final Settings SETTINGS = settings();

    private static Settings settings() {
        try (Search search = new Learner(new LearnOptions())
                .search(new Dataset(examples(new Random(0)), Reading.PLAIN, List.of(), List.of(), List.of()))) {
            return search.settings();
        }
    }

    private static Contrast contrast(Examples examples) {
        Study study = new Study(examples, SETTINGS, Guidance.NONE, Layout.NONE, 0);
        Screening screening = new Screening(study, study.start(), List.of());
        return Contrast.of(screening, screening.axes(), study.start(), ROWS, 0).get(0);
    }

    /** Its atoms are often the first few, which are bits of one kind. */
    private static Formula formula(Contrast contrast, Random random, int depth) {
        Formula formula;
        if (depth == 0) {
            formula = contrast.atoms().get(random.nextInt(random.nextInt(4) == 0 ? contrast.literals() : 3));
        } else {
            List<Formula> parts = Stream.generate(() -> formula(contrast, random, random.nextInt(depth)))
                    .limit(2 + random.nextInt(4))
                    .toList();
            List<Span> spans = Span.all(parts.size(), List.of(0, 0, 3, 4, 5).get(random.nextInt(5)));
            formula = switch (random.nextInt(5)) {
                case 0 -> Formula.and(parts.toArray(Formula[]::new));
                case 1 -> Formula.parity(parts.toArray(Formula[]::new));
                case 2 -> Formula.choice(parts.get(0), parts.get(1), formula(contrast, random, depth - 1));
                default -> Formula.count(parts, spans.get(random.nextInt(spans.size())));
            };
        }
        return random.nextBoolean() ? formula : formula.not();
    }

    @Property(tries = 400, seed = "1")
    void aFormulaHoldsWhereItsFeatureDoes(@ForAll long seed) {
        Random random = new Random(seed);
        Examples examples = examples(random);
        Contrast contrast = contrast(examples);
        Formula formula = formula(contrast, random, random.nextInt(4));
        Feature feature = new FormulaTerms(contrast.screening(), "part", 1).statement(formula);
        for (int place = 0; place < ROWS; place++) {
            int row = contrast.sample().row(place);
            assertThat(PlainEvaluator.counts(
                            feature, column -> examples.inputs().column(column).value(row)))
                    .containsExactly(BitWords.has(formula.rows(), place) ? 1 : 0);
        }
    }

    @Property(tries = 20, seed = "2")
    void theTransformIsEverySignedSum(@ForAll long seed) {
        Random random = new Random(seed);
        int[] values = random.ints(1 << random.nextInt(7), -9, 10).toArray();
        float[] fast = new float[values.length];
        IntStream.range(0, values.length).forEach(i -> fast[i] = values[i]);
        ParitySearch.transform(fast);
        for (int set = 0; set < values.length; set++) {
            int sum = 0;
            for (int i = 0; i < values.length; i++) {
                sum += Integer.bitCount(set & i) % 2 == 0 ? values[i] : -values[i];
            }
            assertThat((int) fast[set]).isEqualTo(sum);
        }
    }

    @Property(tries = 200, seed = "3")
    void anEquationHoldsWhereItsSumHasItsRemainder(@ForAll long seed) {
        Random random = new Random(seed);
        Examples examples = examples(random);
        Contrast contrast = contrast(examples);
        int modulus = List.of(0, 0, 2, 3, 4, 7).get(random.nextInt(6));
        int largest = modulus == 2 || random.nextBoolean() ? 1 : 3;
        List<Equation.Summand> summands = new ArrayList<>();
        long[] sums = new long[ROWS];
        for (Variable axis : contrast.axes()) {
            if (summands.isEmpty() || random.nextBoolean()) {
                boolean number = largest > 1 && axis.scale().numeric() && !axis.hasMissing();
                Literal test =
                        number ? null : contrast.atoms(axis).get(0).atom().literal();
                int weight = (modulus == 2 || random.nextBoolean() ? 1 : -1)
                        * (1 + random.nextInt(Math.min(largest, modulus == 0 ? 3 : modulus - 1)));
                summands.add(new Equation.Summand(axis, test, weight));
                for (int row = 0; row < ROWS; row++) {
                    int code = axis.codes()[row];
                    sums[row] += weight
                            * (test != null
                                    ? test.holds(code) ? 1L : 0L
                                    : (long) contrast.screening().variables().numbers(axis.term())[row]);
                }
            }
        }
        Arrays.setAll(sums, row -> modulus == 0 ? sums[row] : Math.floorMod(sums[row], (long) modulus));
        Formula formula = new Equation(summands, modulus, sums[0]).formula(contrast);
        Feature feature = new FormulaTerms(contrast.screening(), "part", 1).statement(formula);
        for (int place = 0; place < ROWS; place++) {
            int row = contrast.sample().row(place);
            assertThat(BitWords.has(formula.rows(), place)).isEqualTo(sums[row] == sums[0]);
            assertThat(PlainEvaluator.counts(
                            feature, column -> examples.inputs().column(column).value(row)))
                    .containsExactly(sums[row] == sums[0] ? 1 : 0);
        }
    }

    @Property(tries = 20, seed = "4")
    void aCellsScoreIsTheLikelihoodOfItsRowsOneByOne(@ForAll long seed) {
        Random random = new Random(seed);
        ContrastSample sample = contrast(examples(random)).sample();
        double share = (sample.yeses() + 0.5) / (ROWS + 1);
        int[] seen = new int[2];
        double plain = 0;
        for (int side : random.ints(random.nextInt(20), 0, 2).toArray()) {
            double prior = side == 1 ? share : 1 - share;
            plain += Math.log((seen[side] + 0.6 * prior) / (seen[0] + seen[1] + 0.6) / prior);
            seen[side]++;
        }
        assertThat(sample.cell(seen[1], seen[0])).isCloseTo(plain, within(1e-9));
    }

    @Test
    void theSpansOfACountAreACode() {
        for (int size = 3; size <= CountSearch.MOST_MEMBERS; size++) {
            int members = size;
            assertThat(IntStream.rangeClosed(2, size)
                            .mapToObj(modulus -> Span.all(members, modulus == 2 ? 0 : modulus))
                            .flatMap(List::stream)
                            .filter(span -> Formula.count(
                                                    Collections.nCopies(members, Formula.atom(null, 0, new long[1])),
                                                    span)
                                            .kind()
                                    == Formula.Kind.COUNT)
                            .mapToDouble(span -> Math.exp(-span.cost(members)))
                            .sum())
                    .isBetween(0.5, 1 + 1e-9);
        }
    }
}
