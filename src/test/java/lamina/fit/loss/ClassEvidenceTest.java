package lamina.fit.loss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import lamina.fit.sums.Evidence;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Slopes and curvatures that are derived late, against their definitions. */
class ClassEvidenceTest {
    @Property(seed = "1", tries = 30)
    void theyAreMeansAndVariancesUnderTheProbabilities(@ForAll long seed) {
        Random random = new Random(seed);
        int classes = 3 + random.nextInt(7);
        int label = random.nextInt(classes);
        double weight = 0.1 + 3 * random.nextDouble();
        double[][] directions = new double[classes][];
        Arrays.setAll(directions, j -> random.doubles(classes, -1, 1).toArray());
        CorrelatedClassLoss loss =
                new CorrelatedClassLoss(new ClassLoss(new int[] {label}, classes, new double[] {weight}), directions);
        double[] scores = random.doubles(classes, -2, 2).toArray();
        double[] odds = Arrays.stream(loss.perClass(scores)).map(Math::exp).toArray();
        double total = Arrays.stream(odds).sum();
        Evidence evidence = loss.at(scores);
        for (int j = 0; j < classes; j++) {
            double mean = 0;
            double square = 0;
            for (int k = 0; k < classes; k++) {
                mean += odds[k] / total * directions[j][k];
                square += odds[k] / total * directions[j][k] * directions[j][k];
            }
            double p = odds[j] / total;
            assertThat(evidence.gradient()[j]).isCloseTo(weight * (directions[j][label] - mean), within(1e-9));
            assertThat(evidence.curvature()[j]).isCloseTo(weight * (square - mean * mean), within(1e-8));
            assertThat(evidence.perClass().curvature()[j])
                    .isCloseTo(weight * p * (1 - p) / Evidence.freeShare(classes), within(1e-8));
        }
    }
}
