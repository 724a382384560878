package lamina;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.model.Evaluator;
import lamina.model.Metrics;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Target;
import lamina.model.provenance.HeldOut;
import lamina.table.Examples;
import org.jspecify.annotations.Nullable;

/** The AUC and the recall of each class, over the held-out rows of several folds. */
final class ClassScores {
    private final List<String> classes;
    private final double[] weights;
    private final double[] recalled;
    private final double[] rows;

    /** Each fold's AUC counts by its rows. Pooled, the folds' different bases would pass for a ranking. */
    private double areas;

    private double ranked;

    ClassScores(List<String> classes) {
        this.classes = classes;
        weights = new double[classes.size()];
        recalled = new double[classes.size()];
        rows = new double[classes.size()];
    }

    /** Adds rows that a model was not learned from. It may know only some of the classes. */
    void add(Model model, Examples held) {
        Target target = model.target();
        if (target.classes().size() < 2 || held.rows() == 0) {
            return;
        }
        Metrics metrics = new Metrics(target);
        double[][] outputs = Evaluator.of(model).outputs(held.inputs());
        for (int row = 0; row < outputs.length; row++) {
            String truth = String.valueOf(held.target().value(row));
            Prediction prediction = Prediction.of(target, outputs[row]);
            double count = held.counts()[row];
            metrics.add(prediction, target.classes().indexOf(truth), held.weights()[row], Math.round(count));
            int label = classes.indexOf(truth);
            rows[label] += count;
            weights[label] += count * held.weights()[row];
            recalled[label] += prediction.label().equals(truth) ? count * held.weights()[row] : 0;
        }
        double auc = metrics.auc();
        if (Double.isFinite(auc)) {
            areas += auc * held.total();
            ranked += held.total();
        }
    }

    /** Nothing if no fold held two classes. */
    HeldOut.@Nullable Separation separation(ClassScores uncorrected) {
        if (ranked == 0) {
            return null;
        }
        int[] seen = IntStream.range(0, classes.size())
                .filter(label -> weights[label] > 0)
                .toArray();
        double auc = areas / ranked;
        double all = Arrays.stream(rows).sum();
        double[] variances = Arrays.stream(seen)
                .mapToDouble(label -> variance(auc, rows[label], all - rows[label]))
                .toArray();
        return new HeldOut.Separation(
                auc,
                seen.length == 2
                        ? Math.sqrt(Math.max(variances[0], variances[1]))
                        : Math.sqrt(Arrays.stream(variances).sum()) / seen.length,
                uncorrected.ranked == 0 ? null : uncorrected.areas / uncorrected.ranked,
                Arrays.stream(seen)
                        .mapToObj(label -> new HeldOut.Recall(
                                classes.get(label), recalled[label] / weights[label], Math.round(rows[label])))
                        .toList());
    }

    /** Hanley and McNeil's, for so many rows of a class against so many others. */
    private static double variance(double auc, double own, double others) {
        return Math.max(
                0,
                (auc * (1 - auc)
                                + (own - 1) * (auc / (2 - auc) - auc * auc)
                                + (others - 1) * (2 * auc * auc / (1 + auc) - auc * auc))
                        / (own * others));
    }
}
