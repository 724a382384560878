package lamina.explain;

import java.util.Arrays;
import lamina.model.Target;
import lamina.model.Wording;

/** A prediction in words. */
final class Verdict {
    private Verdict() {}

    static String of(Target target, double[] outputs) {
        if (target.numeric()) {
            return Figures.rounded(outputs[0], 4);
        }
        double[] scores = outputs.length == 1 ? new double[] {0, outputs[0]} : outputs;
        int best = Influence.greatest(scores.length, label -> scores[label]);
        double sum = Arrays.stream(scores)
                .map(score -> Math.exp(score - scores[best]))
                .sum();
        return Wording.text(target.classes().get(best)) + " (" + Figures.percent(1 / sum) + ")";
    }
}
