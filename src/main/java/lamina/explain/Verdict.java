package lamina.explain;

import lamina.model.Prediction;
import lamina.model.Target;
import lamina.model.Wording;

/** A prediction in words. */
final class Verdict {
    private Verdict() {}

    static String of(Target target, double[] outputs) {
        Prediction prediction = Prediction.of(target, outputs);
        return target.numeric()
                ? Figures.rounded(prediction.value(), 4)
                : Wording.text(prediction.label()) + " ("
                        + Figures.percent(prediction.probabilities()[(int) prediction.value()]) + ")";
    }
}
