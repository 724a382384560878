package lamina.model;

import lamina.table.read.Numeral;

/**
 * What a model says of one row.
 *
 * @param value the index of the predicted class, or the predicted number
 * @param probabilities one for each class, in the target's order; none for a numeric target
 */
public record Prediction(Target target, double value, double[] probabilities) {
    /** From a model's outputs. Of equally likely classes, the first is predicted. */
    public static Prediction of(Target target, double[] outputs) {
        if (target.numeric()) {
            return new Prediction(target, outputs[0], new double[0]);
        }
        double[] scores = outputs.length == 1 ? new double[] {0, outputs[0]} : outputs;
        double highest = scores[likeliest(scores, -1)];
        double[] probabilities = new double[scores.length];
        double sum = 0;
        for (int label = 0; label < scores.length; label++) {
            probabilities[label] = StrictMath.exp(scores[label] - highest);
            sum += probabilities[label];
        }
        for (int label = 0; label < scores.length; label++) {
            probabilities[label] /= sum;
        }
        Target.Threshold threshold = target.threshold();
        int favoured = threshold == null ? -1 : target.classes().indexOf(threshold.label());
        boolean reached = threshold != null && probabilities[favoured] >= threshold.probability();
        return new Prediction(target, reached ? favoured : likeliest(scores, favoured), probabilities);
    }

    /** The predicted class, spelt as in the training file, or the predicted number as text. */
    public String label() {
        return target.numeric() ? Numeral.spell(value) : target.classes().get((int) value);
    }

    private static int likeliest(double[] scores, int except) {
        int best = except == 0 ? 1 : 0;
        for (int label = best + 1; label < scores.length; label++) {
            if (label != except && scores[label] > scores[best]) {
                best = label;
            }
        }
        return best;
    }
}
