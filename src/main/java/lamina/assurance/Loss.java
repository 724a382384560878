package lamina.assurance;

import java.util.Arrays;
import java.util.List;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/** The likelihood of the training targets given each row's scores. */
public sealed interface Loss permits ClassLoss, KinLoss, NumberLoss, ShiftedLoss {
    /**
     * Weights say how much a row matters, not how often it was seen: they are scaled to add up to the effective number
     * of rows, so that large weights cannot pass for evidence.
     */
    static Loss of(Examples examples) {
        double most = Arrays.stream(examples.weights()).max().orElse(1);
        double[] relative =
                Arrays.stream(examples.weights()).map(weight -> weight / most).toArray();
        double[] weights = Vectors.times(Arrays.stream(relative).sum() / Vectors.dot(relative, relative), relative);
        return examples.target() instanceof TextColumn classes
                ? new ClassLoss(classes.codes(), Math.max(2, classes.values().size()), weights)
                : NumberLoss.of(((NumberColumn) examples.target()).numbers(), weights);
    }

    int outputs();

    double[] weights();

    /** The same targets under other weights. */
    Loss weighted(double[] others);

    /** The scores of always guessing the usual answer. */
    double[] usual();

    /** Each class's share of the rows, or the mean. */
    List<Double> baseline();

    Evidence at(double[] scores);

    /** The second derivative of the loss along a change of the scores. */
    default double curvatureAlong(Evidence evidence, double[] change) {
        double sum = 0;
        for (int i = 0; i < change.length; i++) {
            sum += evidence.curvature()[i] * change[i] * change[i];
        }
        return sum;
    }

    /** Utilities or scores as the model holds them: one number for each of its outputs. */
    default double[] perClass(double[] values) {
        return values;
    }

    default double[] precisionsPerClass(double[] precisions) {
        return precisions;
    }

    /** The target's value at a score of zero. */
    default double origin() {
        return 0;
    }

    /** The size of one unit of score in the model's outputs. */
    default double unit() {
        return 1;
    }

    /** Whether a row is one of the paper's successes: of the first class, or above the mean. */
    boolean success(int row);
}
