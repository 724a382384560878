package lamina.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import lamina.table.Categories;
import lamina.table.Examples;

/**
 * Scores a model's predictions against the truth, row by row, beside one who always gives the training rows' usual
 * answer. Scores are weighted, and numbers of rows are not. A score that the rows do not define, such as the recall of a class that has none, is NaN.
 */
public final class Metrics {
    private static final double LEAST_PROBABILITY = 1e-15;

    private final Target target;
    private final long[][] confusion;
    private final double[][] weights;
    private final Ranking ranking;
    private long rows;
    private double total;
    private double loss;
    private double baselineLoss;
    private double mean;
    private double spread;

    public Metrics(Target target) {
        this.target = target;
        int classes = target.classes().size();
        confusion = new long[classes + 1][classes];
        weights = new double[classes + 1][classes];
        ranking = new Ranking(classes);
    }

    /** The metrics of a model on examples. */
    public static Metrics of(Model model, Examples examples) {
        Metrics metrics = new Metrics(model.target());
        Categories classes = new Categories(model.target().classes());
        double[][] outputs = Evaluator.of(model).outputs(examples.inputs());
        for (int row = 0; row < outputs.length; row++) {
            Object truth = examples.target().value(row);
            metrics.add(
                    Prediction.of(model.target(), outputs[row]),
                    model.target().numeric() && truth instanceof Double number
                            ? number
                            : classes.code(String.valueOf(truth)),
                    examples.weights()[row],
                    Math.round(examples.counts()[row]));
        }
        return metrics;
    }

    /**
     * Adds so many equal rows, each of this weight.
     *
     * @param truth a number, the index of a class, or -1 for a class that the model does not know
     */
    public void add(Prediction prediction, double truth, double each, long count) {
        double weight = each * count;
        rows += count;
        total += weight;
        if (target.numeric()) {
            loss += weight * Math.pow(truth - prediction.value(), 2);
            baselineLoss += weight * Math.pow(truth - target.baseline().get(0), 2);
            double step = truth - mean;
            mean += step * (weight / total);
            spread += weight * step * (truth - mean);
            return;
        }
        int label = (int) truth;
        int line = label < 0 ? confusion.length - 1 : label;
        confusion[line][(int) prediction.value()] += count;
        weights[line][(int) prediction.value()] += weight;
        loss += weight * surprise(label < 0 ? 0 : prediction.probabilities()[label]);
        baselineLoss += weight * surprise(label < 0 ? 0 : target.baseline().get(label));
        ranking.add(prediction.probabilities(), label, weight);
    }

    private static double surprise(double probability) {
        return -Math.log(Math.max(LEAST_PROBABILITY, probability));
    }

    public long rows() {
        return rows;
    }

    /** The rows that truly are of a class. */
    public long rows(int label) {
        return Arrays.stream(confusion[label]).sum();
    }

    /** The rows of one class that were predicted as another. */
    public long confusion(int truth, int predicted) {
        return confusion[truth][predicted];
    }

    public double accuracy() {
        return IntStream.range(0, target.classes().size())
                        .mapToDouble(label -> weights[label][label])
                        .sum()
                / total;
    }

    /** The index of the commonest class in training. */
    public int usualClass() {
        return target.baseline().indexOf(Collections.max(target.baseline()));
    }

    public double baselineAccuracy() {
        return Arrays.stream(weights[usualClass()]).sum() / total;
    }

    public double recall(int label) {
        return weights[label][label] / Arrays.stream(weights[label]).sum();
    }

    /** The mean negative logarithm of the true class's probability. */
    public double logLoss() {
        return loss / total;
    }

    public double baselineLogLoss() {
        return baselineLoss / total;
    }

    /** The area under the ROC curve. With many classes, the mean over each class against the rest. */
    public double auc() {
        return ranking.auc();
    }

    public double r2() {
        return spread > 0 ? 1 - loss / spread : Double.NaN;
    }

    public double baselineR2() {
        return spread > 0 ? 1 - baselineLoss / spread : Double.NaN;
    }

    public double rmse() {
        return Math.sqrt(loss / total);
    }

    public double baselineRmse() {
        return Math.sqrt(baselineLoss / total);
    }
}
