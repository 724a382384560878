package lamina.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.Planted;
import lamina.engine.Search;
import lamina.fit.sums.Vectors;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.model.window.WeightTable;
import lamina.model.window.WordTable;
import lamina.select.Evaluation;
import lamina.select.Round;
import lamina.table.Dataset;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds each quick count of the search equal to what the model's own terms give. */
class SequenceScreensTest {
    private static final Dataset DATA = Planted.data(
            40, (random, yes) -> Planted.letters(random, "ACGTACGTACGTN", 3 + random.nextInt(30), yes ? "GAT" : ""));
    private static final Residual RESIDUAL = residual();
    private static final CodedRows ROWS = RESIDUAL.rows();

    private static Residual residual() {
        try (Search search = new Learner(new LearnOptions()).search(DATA)) {
            Evaluation start = new Evaluation(search.study());
            return Residual.of(Sequence.of(start).get(0).rows(), Round.open(1, start, List.of()), start.fit())
                    .get(0);
        }
    }

    private static double[] plain(Term term) {
        return Arrays.stream(ROWS.rows())
                .mapToDouble(row ->
                        PlainEvaluator.value(term, DATA.examples().inputs().row(row)) instanceof Double value
                                ? value
                                : Double.NaN)
                .toArray();
    }

    private static double slope(LetterSets pattern) {
        return Vectors.dot(
                RESIDUAL.gradient(),
                Arrays.stream(plain(pattern.term(ROWS))).map(Math::signum).toArray());
    }

    @Property(tries = 40, seed = "1")
    void wordsAndTheirChangesAreCountedAsTheirTermsCountThem(@ForAll long seed) {
        Random random = new Random(seed);
        SeedScreen screen = new SeedScreen(List.of(RESIDUAL), random.nextBoolean());
        SeedScreen.Shape shape = new SeedScreen.Shape(2, random.nextInt(3), 1, Stretch.ALL);
        int word = random.nextInt(64);
        LetterSets pattern = screen.pattern(shape, word);
        assertThat(SeedScreen.sums(screen.words(shape), 64, RESIDUAL)[2 * word])
                .isCloseTo(slope(pattern), within(1e-9));
        int place = random.nextInt(pattern.span() + 4) - 2;
        long set = 1 + random.nextInt(14);
        assertThat(new Matches(pattern, RESIDUAL).sums(place, set)[0])
                .isCloseTo(slope(pattern.with(place, set)), within(1e-9));
    }

    @Property(tries = 20, seed = "1")
    void aSoftScanGivesTheSoftBestAndItsDerivatives(@ForAll long seed) {
        Random random = new Random(seed);
        int span = 1 + random.nextInt(10);
        boolean both = random.nextBoolean();
        double[] weights = random.doubles(4L * span).toArray();
        Function<double[], double[]> plain = own -> Arrays.stream(plain(new Term.Pooled(
                        new WeightTable(
                                ROWS.column(),
                                ROWS.letters(),
                                IntStream.range(0, span)
                                        .mapToObj(at -> Arrays.stream(own, 4 * at, 4 * at + 4)
                                                .boxed()
                                                .toList())
                                        .toList(),
                                both),
                        Stretch.ALL,
                        Pool.SOFT_BEST)))
                .map(score -> Double.isNaN(score) ? 0 : score)
                .toArray();
        SoftScan scan = new SoftScan(ROWS, span, 0, both, Stretch.ALL);
        scan.follow(weights, 3);
        assertThat(Arrays.stream(scan.scores(weights))
                        .map(score -> Double.isNaN(score) ? 0 : score)
                        .toArray())
                .containsExactly(plain.apply(weights), within(0.01));
        scan.follow(weights, 40);
        scan.scores(weights);
        double[] moved = weights.clone();
        moved[0] += 1e-5;
        assertThat(scan.derivatives(RESIDUAL.gradient())[0])
                .isCloseTo(
                        Vectors.dot(RESIDUAL.gradient(), Vectors.plus(plain.apply(moved), -1, plain.apply(weights)))
                                / 1e-5,
                        within(0.3));
    }

    @Property(tries = 4, seed = "1")
    void wordsAreScoredAsTheirTableScoresThem(@ForAll boolean both) {
        WordRidge words = new WordRidge(ROWS, both);
        double[] weights = words.weights(RESIDUAL.gradient(), RESIDUAL.curvature(), 0.1);
        Term table = new Term.Pooled(new WordTable(ROWS.column(), words.spelt(weights), both), Stretch.ALL, Pool.MEAN);
        assertThat(words.spelt(weights)).isNotEmpty();
        assertThat(words.scores(weights)).containsExactly(plain(table), within(1e-9));
    }
}
