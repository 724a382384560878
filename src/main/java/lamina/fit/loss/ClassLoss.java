package lamina.fit.loss;

import java.util.Arrays;
import java.util.List;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/** Log loss: logistic for two classes, softmax for more. */
public record ClassLoss(int[] labels, int classes, double[] weights) implements Loss {
    private static final double LEAST_CURVATURE = 1e-9;

    @Override
    public ClassLoss weighted(double[] others) {
        return new ClassLoss(labels, classes, others);
    }

    @Override
    public ClassLoss select(int[] rows) {
        return new ClassLoss(
                Arrays.stream(rows).map(row -> labels[row]).toArray(), classes, Vectors.select(weights, rows));
    }

    @Override
    public int outputs() {
        return classes == 2 ? 1 : classes;
    }

    @Override
    public List<Double> baseline() {
        double[] sums = new double[classes];
        for (int row = 0; row < labels.length; row++) {
            sums[labels[row]] += weights[row];
        }
        double total = Arrays.stream(sums).sum();
        return Arrays.stream(sums).map(sum -> sum / total).boxed().toList();
    }

    @Override
    public double[] usual() {
        double[] logs = baseline().stream()
                .mapToDouble(share -> Math.log(Math.max(share, 1e-9)))
                .toArray();
        return classes == 2 ? new double[] {logs[1] - logs[0]} : logs;
    }

    @Override
    public boolean success(int row) {
        return labels[row] == 0;
    }

    @Override
    public Evidence at(double[] scores) {
        return classes == 2 ? logistic(scores) : softmax(scores);
    }

    private Evidence logistic(double[] scores) {
        double[] gradient = new double[scores.length];
        double[] curvature = new double[scores.length];
        LogSum loss = new LogSum();
        for (int row = 0; row < scores.length; row++) {
            double margin = labels[row] == 1 ? scores[row] : -scores[row];
            double odds = Math.exp(-Math.abs(margin));
            double likelier = 1 / (1 + odds);
            double wrong = margin > 0 ? odds * likelier : likelier;
            loss.add(weights[row], Math.max(0, -margin), 1 + odds);
            gradient[row] = weights[row] * (labels[row] == 1 ? wrong : -wrong);
            curvature[row] = weights[row] * (odds * likelier * likelier + LEAST_CURVATURE);
        }
        return new Evidence(1, loss.total(), gradient, curvature);
    }

    private Evidence softmax(double[] scores) {
        double[] gradient = new double[scores.length];
        int classes = this.classes;
        LogSum loss = new LogSum();
        for (int row = 0, first = 0; row < labels.length; row++, first += classes) {
            int end = first + classes;
            double top = scores[first];
            for (int at = first + 1; at < end; at++) {
                top = scores[at] > top ? scores[at] : top;
            }
            double sum = 0;
            for (int at = first; at < end; at++) {
                double gap = scores[at] - top;
                double odds = gap == 0 ? 1 : Math.exp(gap);
                gradient[at] = odds;
                sum += odds;
            }
            loss.add(weights[row], top - scores[first + labels[row]], sum);
            double share = -weights[row] / sum;
            for (int at = first; at < end; at++) {
                gradient[at] *= share;
            }
            gradient[first + labels[row]] += weights[row];
        }
        return new Evidence(classes, loss.total(), gradient, this::softmaxCurvature);
    }

    /** The diagonal, raised so that moving all outputs at once does not overshoot. A slope's size is a weight times p or 1 - p. */
    private double[] softmaxCurvature(double[] gradient) {
        double[] curvature = new double[gradient.length];
        double raised = 1 / Evidence.freeShare(classes);
        for (int row = 0, at = 0; row < labels.length; row++) {
            double least = weights[row] * LEAST_CURVATURE;
            double share = 1 / weights[row];
            for (int end = at + classes; at < end; at++) {
                double size = Math.abs(gradient[at]);
                curvature[at] = raised * size * Math.abs(1 - size * share) + least;
            }
        }
        return curvature;
    }

    @Override
    public double curvatureAlong(Evidence evidence, double[] change) {
        if (classes == 2) {
            return Loss.super.curvatureAlong(evidence, change);
        }
        double[] gradient = evidence.gradient();
        int classes = this.classes;
        double sum = 0;
        for (int row = 0, at = 0; row < labels.length; row++, at += classes) {
            double own = change[at + labels[row]];
            double mean = 0;
            double square = 0;
            for (int k = 0; k < classes; k++) {
                double gap = change[at + k] - own;
                mean -= gradient[at + k] * gap;
                square -= gradient[at + k] * gap * gap;
            }
            sum += square - mean * mean / weights[row];
        }
        return sum;
    }

    /** A sum of {@code weight * (plain + log(factor))}, with one logarithm for many rows of weight 1. */
    private static final class LogSum {
        private double sum;
        private double product = 1;

        void add(double weight, double plain, double factor) {
            sum += weight * plain;
            if (weight != 1) {
                sum += weight * Math.log(factor);
            } else if (product < 1e200) {
                product *= factor;
            } else {
                sum += Math.log(product);
                product = factor;
            }
        }

        double total() {
            return sum + Math.log(product);
        }
    }
}
