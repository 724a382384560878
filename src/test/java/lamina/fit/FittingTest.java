package lamina.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import lamina.Made;
import lamina.fit.loss.CorrelatedClassLoss;
import lamina.fit.loss.Loss;
import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The fitter and its algebra against plain versions. */
class FittingTest {
    private static Fit fitted(long seed, int classes) {
        Study study = Studies.of(Made.numbers(200, 3, seed, (x, random) -> {
            double score = x[0] + x[1] / 2 + random.nextGaussian();
            return classes == 0
                    ? (Object) score
                    : "g" + Math.max(0, Math.min(classes - 1, Math.round(score + classes / 2.0)));
        }));
        return study.start()
                .plus(study.weakTables().stream().map(study::block).toList(), block -> true)
                .refitted();
    }

    /** The penalised loss, from nothing but the utilities. */
    private static double objective(Fit fit, List<Block> blocks) {
        double[] scores = Vectors.repeat(fit.base(), fit.variables().rows());
        blocks.forEach(block ->
                block.design().addTo(scores, block.utilities(), fit.loss().outputs()));
        return fit.loss().at(scores).loss()
                + blocks.stream()
                        .mapToDouble(block -> Vectors.dot(block.utilities(), block.pull(block.utilities())) / 2)
                        .sum();
    }

    @Property(seed = "1", tries = 12)
    void noPlainStepOnOneUtilityImprovesAFit(@ForAll long seed) {
        Fit plain = fitted(seed, new int[] {0, 2, 4}[Math.floorMod(seed, 3)]);
        Fit fit = plain.loss().outputs() > 1 ? plain.withCorrelatedClasses() : plain;
        double reached = objective(fit, fit.blocks());
        Block first = fit.blocks().get(0);
        for (int i = 0; i < first.utilities().length; i++) {
            for (double step : new double[] {-0.1, 0.1}) {
                double[] moved = first.utilities().clone();
                moved[i] += step;
                List<Block> blocks = new ArrayList<>(fit.blocks());
                blocks.set(0, first.with(moved));
                assertThat(objective(fit, blocks)).isGreaterThan(reached - 0.05);
            }
        }
    }

    @Property(seed = "2", tries = 12)
    void slopesAndBendsAreTheLossesDifferences(@ForAll long seed) {
        Fit fit = fitted(seed, 2 + Math.floorMod(seed, 3));
        Loss loss = fit.loss().outputs() > 1 && seed % 2 == 0
                ? CorrelatedClassLoss.of(fit.loss(), fit.blocks())
                : fit.loss();
        double[] change = new Random(seed).doubles(fit.scores().length, -1, 1).toArray();
        Evidence here = loss.at(fit.scores());
        double ahead = loss.at(Vectors.plus(fit.scores(), 1e-3, change)).loss();
        double behind = loss.at(Vectors.plus(fit.scores(), -1e-3, change)).loss();
        assertThat(Vectors.dot(here.gradient(), change)).isCloseTo((behind - ahead) / 2e-3, within(1e-3));
        assertThat(loss.curvatureAlong(here, change))
                .isCloseTo((ahead + behind - 2 * here.loss()) / 1e-6, within(1e-2));
    }

    @Property(seed = "3", tries = 8)
    void utilitiesPerClassGiveTheFitsProbabilities(@ForAll long seed) {
        Fit fit = fitted(seed, 4).withCorrelatedClasses();
        double[] scores = Vectors.repeat(
                FittedUtilities.base(fit).values().stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray(),
                200);
        for (Block block : fit.blocks()) {
            block.design()
                    .addTo(
                            scores,
                            FittedUtilities.of(block, fit).stream()
                                    .flatMap(utility -> utility.values().stream())
                                    .mapToDouble(Double::doubleValue)
                                    .toArray(),
                            fit.loss().outputs());
        }
        assertThat(((CorrelatedClassLoss) fit.loss()).plain().at(scores).loss())
                .isCloseTo(fit.evidence().loss(), within(1e-6));
    }

    @Property(seed = "4", tries = 40)
    void aBandSolvesAsGaussianEliminationDoes(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 1 + random.nextInt(8);
        int width = random.nextInt(size);
        BandMatrix band = new BandMatrix(size, width);
        double[][] dense = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = Math.max(0, i - width); j <= i; j++) {
                dense[i][j] = i == j ? size + 1 : random.nextDouble(-1, 1);
                dense[j][i] = dense[i][j];
                band.add(i, j, dense[i][j]);
            }
        }
        double[] x = random.doubles(size).toArray();
        double[] product =
                Arrays.stream(dense).mapToDouble(row -> Vectors.dot(row, x)).toArray();
        double logDeterminant = 0;
        for (int i = 0; i < size; i++) {
            logDeterminant += Math.log(dense[i][i]);
            for (int below = i + 1; below < size; below++) {
                dense[below] = Vectors.plus(dense[below], -dense[below][i] / dense[i][i], dense[i]);
            }
        }
        assertThat(band.times(x)).containsExactly(product, within(1e-9));
        assertThat(band.factorPlus(0, band).solve(product)).containsExactly(x, within(1e-9));
        assertThat(band.factorPlus(0, band).logDeterminant()).isCloseTo(logDeterminant, within(1e-9));
    }
}
