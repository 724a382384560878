package lamina.fit.loss;

import java.util.List;
import java.util.function.Function;
import lamina.fit.sums.Evidence;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/** The likelihood of the training targets given each row's scores. */
public sealed interface Loss permits ClassLoss, CorrelatedClassLoss, NumberLoss, OffsetLoss {
    /** The weight of a row that is left out. With none at all, a region of such rows would have no curvature. */
    double NO_WEIGHT = 1e-12;

    static Loss of(Examples examples) {
        Function<double[], Loss> loss = weights -> examples.target() instanceof TextColumn classes
                ? new ClassLoss(classes.codes(), Math.max(2, classes.values().size()), weights)
                : NumberLoss.of(((NumberColumn) examples.target()).numbers(), weights);
        return loss.apply(RowWeights.of(examples, loss));
    }

    int outputs();

    double[] weights();

    /** The same targets under other weights. */
    Loss weighted(double[] others);

    /** The loss of some of the rows. */
    Loss select(int[] rows);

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

    /** The inverse of {@link #perClass}. */
    default double[] perDirection(double[] values) {
        return values;
    }

    default double[] precisionsPerClass(double[] precisions) {
        return precisions;
    }

    /** The model's sum at a score of zero. */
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
