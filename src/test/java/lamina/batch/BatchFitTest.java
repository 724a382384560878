package lamina.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.batch.rows.Census;
import lamina.batch.rows.RowBatch;
import lamina.engine.AllRows;
import lamina.engine.Search;
import lamina.fit.Block;
import lamina.fit.Solver;
import lamina.fit.SummedBlocks;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Design;
import lamina.fit.sums.DesignMatrix;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Utility;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the fit over batches equal to the learner's solver on one table. */
class BatchFitTest {
    private static Examples rows(String kind) {
        Policies policies = Policies.of(1500, 0, kind.hashCode());
        Random random = policies.random();
        double[] risk = policies.risk();
        return switch (kind) {
            case "two" -> policies.classes(-1);
            case "three" -> policies.grades();
            case "weighted" ->
                policies.grades()
                        .withWeights(IntStream.range(0, 1500)
                                .mapToDouble(row -> row == 7 ? 1e6 : 1 + row % 9)
                                .toArray());
            case "counted" ->
                policies.classes(-1)
                        .withCounts(random.ints(1500, 1, 4).asDoubleStream().toArray());
            case "count" -> policies.claims();
            case "relative" -> policies.amounts(row -> 1000 * Math.exp(risk[row]) * random.nextExponential());
            case "squared" ->
                policies.amounts(row -> 5 + 3 * risk[row] + random.nextGaussian())
                        .withWeights(random.doubles(1500, 1, 5).toArray());
            case "robust" -> policies.amounts(row -> risk[row] + random.nextGaussian() * (row % 20 == 0 ? 10 : 0.5));
            default -> shared(random);
        };
    }

    /** Eight columns that act alike, and so share a feature. */
    private static Examples shared(Random random) {
        List<TextColumn> places = IntStream.range(0, 8)
                .mapToObj(place -> TextColumn.of(
                        "p" + place,
                        random.ints(1500, 0, 3)
                                .mapToObj(List.of("x", "o", "b")::get)
                                .toList()))
                .toList();
        return Examples.of(
                places,
                TextColumn.of(
                        "won",
                        IntStream.range(0, 1500)
                                .mapToObj(row -> places.stream()
                                                                .filter(place -> "x".equals(place.value(row)))
                                                                .count()
                                                        + random.nextGaussian()
                                                > 3
                                        ? "yes"
                                        : "no")
                                .toList()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"two", "three", "weighted", "counted", "count", "relative", "squared", "robust", "shared"})
    void theUtilitiesAreThoseOfOneTable(String kind) {
        Examples rows = rows(kind).asTheyAre();
        LearnOptions options =
                new LearnOptions().effort(LearnOptions.Effort.QUICK).method(LearnOptions.Method.PLS0);
        if (rows.target() instanceof NumberColumn) {
            options.loss(kind);
        }
        LocalBatches<RowBatch> batches = LocalBatches.of(rows, 97, 3);
        try (Search search = new Learner(options).search(Dataset.of(rows))) {
            Model model = new AllRows(search.run(), search, Census.of(batches, null)).fittedTo(batches);
            BatchOutcome outcome = search.session().facts(BatchFit.class).get(0).outcome();
            List<Block> blocks =
                    outcome.features().stream().map(BatchFeature::block).toList();
            assertThat(blocks).isNotEmpty();
            DesignMatrix designs =
                    new DesignMatrix(blocks.stream().map(Block::design).toList(), rows.rows(), outcome.base().length);
            double[] found = designs.vector(outcome.base(), b -> blocks.get(b).utilities());
            Loss loss = outcome.study().units() instanceof NumberLoss numbers
                    ? numbers.fittedWith(SummedBlocks.freedom(blocks), designs.times(found))
                    : Loss.of(rows);

            double[] local = solved(designs, blocks, loss, found.length);

            int outputs = outcome.base().length;

            assertThat(Arrays.copyOfRange(found, outputs, found.length))
                    .containsExactly(Arrays.copyOfRange(local, outputs, local.length), within(1e-6));
            for (Effect effect : model.effects()) {
                long[] support =
                        Design.of(effect.feature(), search.study().variables()).support(rows.counts());
                assertThat(effect.utilities().stream().mapToLong(Utility::rows).toArray())
                        .containsExactly(Arrays.copyOf(support, effect.feature().cells()));
            }
        }
    }

    /** From nothing, by Newton's method on the learner's own gradient, whose slopes are found by differences. */
    private static double[] solved(DesignMatrix designs, List<Block> blocks, Loss loss, int size) {
        UnaryOperator<double[]> pull = vector ->
                designs.vector(new double[loss.outputs()], b -> blocks.get(b).pull(designs.part(b, vector)));
        UnaryOperator<double[]> gradient =
                at -> Vectors.plus(loss.at(designs.times(at)).gradientIn(designs), -1, pull.apply(at));
        double[] none = new double[size];
        double[] at = new Solver(designs, loss::at, loss::curvatureAlong, pull, slope -> slope, Solver.LONGEST_MOVE)
                .minimise(designs.times(none), loss.at(designs.times(none)), none, 1000, evidence -> 1e-6)
                .move();
        for (int step = 0; step < 4; step++) {
            BandMatrix hessian = new BandMatrix(size, size);
            for (int i = 0; i < size; i++) {
                double[] nudge = new double[size];
                nudge[i] = 1e-4;
                double[] change = Vectors.plus(
                        gradient.apply(Vectors.plus(at, -1, nudge)), -1, gradient.apply(Vectors.plus(at, 1, nudge)));
                for (int j = 0; j <= i; j++) {
                    hessian.add(i, j, change[j] / 2e-4 + (i == 0 && loss.outputs() > 1 ? 1e6 : 0));
                }
            }
            at = Vectors.plus(at, 1, hessian.factorPlus(0, hessian).solve(gradient.apply(at)));
        }
        return at;
    }
}
