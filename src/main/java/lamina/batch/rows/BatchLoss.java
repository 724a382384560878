package lamina.batch.rows;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.fit.loss.ClassLoss;
import lamina.fit.loss.Errors;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/**
 * The learner's loss in a form that adds up over batches. For a number it is half the deviance, in the sample's units: the
 * variance of the errors is known only from all batches together.
 *
 * @param classes 0 for a numeric target
 */
public record BatchLoss(int classes, Errors errors, double origin, double unit) implements Serializable {
    public static BatchLoss like(Loss sample, int classes) {
        return new BatchLoss(
                classes,
                sample instanceof NumberLoss numbers ? numbers.errors() : Errors.SQUARED,
                sample.origin(),
                sample.unit());
    }

    public int outputs() {
        return classes > 2 ? classes : 1;
    }

    /** Whether it is a parabola in the scores. */
    public boolean quadratic() {
        return classes == 0 && errors.equals(Errors.SQUARED);
    }

    /** A numeric target's prediction at a score. */
    double mean(double score) {
        return errors.link().output(origin + unit * score);
    }

    /** The scores of always giving this answer: the classes' shares, or the mean. */
    public double[] usual(double[] baseline) {
        return classes > 0
                ? new ClassLoss(IntStream.range(0, classes).toArray(), classes, baseline).usual()
                : new double[] {((errors.power() > 0 ? Math.log(baseline[0]) : baseline[0]) - origin) / unit};
    }

    /** The evidence of a batch's rows at any scores. */
    Function<double[], Evidence> of(CodedBatch batch) {
        double[] weights = batch.allWeights();
        if (classes > 0) {
            return new ClassLoss(
                    IntStream.range(0, batch.rows()).map(batch::label).toArray(), classes, weights)::at;
        }
        double[] standardised = errors.power() > 0
                ? Vectors.times(Math.exp(-origin), batch.targets())
                : Arrays.stream(batch.targets())
                        .map(target -> (target - origin) / unit)
                        .toArray();
        return new NumberLoss(
                        batch.targets(),
                        new double[weights.length],
                        weights,
                        errors,
                        standardised,
                        weights,
                        origin,
                        unit,
                        0,
                        0)::halfDeviance;
    }
}
