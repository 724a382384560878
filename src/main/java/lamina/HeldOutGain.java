package lamina;

import java.util.Arrays;
import lamina.fit.sums.Vectors;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Target;
import lamina.table.Examples;

/** What each of a model's features gains on rows that it was not learned from, divided as on the training rows. */
final class HeldOutGain {
    private static final int PATH_POINTS = 6;

    private final Target target;
    private final Examples held;
    private final double power;

    private HeldOutGain(Target target, Examples held, double power) {
        this.target = target;
        this.held = held;
        this.power = power;
    }

    /**
     * A credit for each feature, and last one for all corrections. The features are turned up together from the average
     * row, and then the corrections, and each is credited with the slope of the likelihood that it meets on the way.
     *
     * @param power that of the mean to which a number's variance is in proportion
     */
    static double[] credits(Model model, Examples held, double power) {
        Model features = model.withoutCorrections();
        int outputs = model.target().outputs();
        int count = features.effects().size();
        double[][] parts = Evaluator.of(features).parts(held.inputs());
        double[] average = Vectors.repeat(features.average(), held.rows());
        double[] uncorrected = average.clone();
        for (int row = 0; row < parts.length; row++) {
            for (int at = 0; at < parts[row].length; at++) {
                uncorrected[row * outputs + at % outputs] += parts[row][at];
            }
        }
        HeldOutGain gain = new HeldOutGain(model.target(), held, power);
        double[] slope = gain.slope(average, uncorrected);
        double[] credits = new double[count + 1];
        for (int row = 0; row < parts.length; row++) {
            for (int at = 0; at < parts[row].length; at++) {
                credits[at / outputs] += parts[row][at] * slope[row * outputs + at % outputs];
            }
        }
        if (count < model.effects().size()) {
            double[] corrected = sums(model, held);
            credits[count] = Vectors.dot(Vectors.plus(corrected, -1, uncorrected), gain.slope(uncorrected, corrected));
        }
        return credits;
    }

    private static double[] sums(Model model, Examples held) {
        Target target = model.target();
        Model unlinked = new Model(
                new Target(target.name(), target.classes(), target.baseline(), null),
                model.inputs(),
                model.base(),
                model.effects(),
                model.provenance());
        return Arrays.stream(Evaluator.of(unlinked).outputs(held.inputs()))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    /** Each row's weighted gradient, summed along the way between two sets of sums, less what the base would take. */
    private double[] slope(double[] from, double[] to) {
        int outputs = target.outputs();
        double[] slope = new double[from.length];
        double[] weights = Vectors.product(held.weights(), held.counts());
        double[] sums = new double[outputs];
        for (int row = 0; row < weights.length; row++) {
            Object truth = held.target().value(row);
            int label = target.classes().indexOf(String.valueOf(truth));
            for (int point = 0; point < PATH_POINTS; point++) {
                for (int k = 0, at = row * outputs; k < outputs; k++, at++) {
                    sums[k] = from[at] + (point + 0.5) / PATH_POINTS * (to[at] - from[at]);
                }
                if (truth instanceof Double number) {
                    double mean = target.link().output(sums[0]);
                    double scale = target.link() == Target.Link.LOG ? StrictMath.pow(mean, 1 - power) : 1;
                    slope[row] += weights[row] * (number - mean) * scale;
                    continue;
                }
                double[] probabilities = Prediction.of(target, sums).probabilities();
                for (int k = 0, own = probabilities.length - outputs; k < outputs; k++, own++) {
                    slope[row * outputs + k] += weights[row] * ((own == label ? 1 : 0) - probabilities[own]);
                }
            }
        }
        double[] totals = Vectors.totals(slope, outputs);
        double weight = Arrays.stream(weights).sum();
        Arrays.setAll(slope, at -> slope[at] - weights[at / outputs] / weight * totals[at % outputs]);
        return slope;
    }
}
