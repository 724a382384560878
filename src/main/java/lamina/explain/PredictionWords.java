package lamina.explain;

import lamina.model.Prediction;
import lamina.model.Target;
import lamina.model.wording.Wording;

/** A prediction in words. */
final class PredictionWords {
    private PredictionWords() {}

    static String of(Target target, double[] outputs) {
        Prediction prediction = Prediction.of(target, outputs);
        int predicted = (int) prediction.value();
        return target.numeric()
                ? RoundedNumbers.rounded(prediction.value(), 4)
                : label(target, predicted) + " ("
                        + RoundedNumbers.percent(prediction.probabilities()[predicted]) + ")";
    }

    /** A class. One such as 1 or +, which could be taken for a figure, comes with the target's name. */
    static String label(Target target, int index) {
        String label = target.classes().get(index);
        return (label.chars().anyMatch(Character::isLetter) ? "" : Wording.text(target.name()) + " = ")
                + Wording.text(label);
    }
}
