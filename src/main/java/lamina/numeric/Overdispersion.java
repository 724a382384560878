package lamina.numeric;

import java.util.List;
import lamina.fit.Study;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Vectors;
import lamina.select.Evaluation;

/**
 * How much wider the errors are than a loss under which effects multiply takes them to be.
 *
 * @param ratio Pearson's estimate of their variance, over the deviance's, after a first fit
 */
public record Overdispersion(double ratio) {
    /** Nothing unless the target is numeric. */
    public static List<Overdispersion> of(Evaluation evaluation) {
        Study study = evaluation.study();
        return study.loss() instanceof NumberLoss loss
                ? List.of(
                        new Overdispersion(loss.overdispersion(study.additive().scores())))
                : List.of();
    }

    /** The start of a search in which each row counts for that much less. */
    public Evaluation allowedFor(Evaluation evaluation) {
        Loss loss = evaluation.study().loss();
        return new Evaluation(evaluation.study().under(loss.weighted(Vectors.times(1 / ratio, loss.weights()))));
    }
}
