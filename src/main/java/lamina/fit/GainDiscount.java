package lamina.fit;

import java.util.Arrays;
import lamina.fit.loss.NumberLoss;
import lamina.fit.loss.RowWeights;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.table.Examples;
import org.hipparchus.special.Erf;

/** The part of a gain in likelihood that rests on assumptions which the rows do not bear out. */
final class GainDiscount {
    /** Naming costs this share more for a numeric target: where its error variance is uneven, a search finds more by chance. */
    static final double UNEVEN_ERRORS = 0.8;

    private final int[] groupOfRow;
    private final int groups;
    private final double[] counts;
    private final boolean weighted;
    private double[] ranked = {};
    private double[] normalScores = {};
    private double[] quantiles = {};

    GainDiscount(Examples examples) {
        int[] groupOfRow = examples.groups();
        this.counts = examples.counts();
        this.weighted = !RowWeights.even(examples.weights());
        int[] names = Arrays.stream(groupOfRow).sorted().distinct().toArray();
        this.groupOfRow = Arrays.stream(groupOfRow)
                .map(group -> Arrays.binarySearch(names, group))
                .toArray();
        this.groups = names.length;
    }

    int[] groupOfRow() {
        return groupOfRow;
    }

    /** The nats to take off what one fit gains over another. */
    double of(Fit before, Fit after) {
        double gain = before.evidence().loss() - after.evidence().loss();
        if (gain <= 0) {
            return 0;
        }
        double robust = gain;
        if (after.loss() instanceof NumberLoss) {
            robust = gain * upheldByRanks(before, after);
            robust = robust == gain ? gain : Math.max(robust, Math.min(gain, upheldByRows(before, after)));
            robust -= UNEVEN_ERRORS * Math.max(0, namingCost(after) - namingCost(before));
        } else if (weighted) {
            robust = Math.min(gain, upheldByRows(before, after));
        }
        double effect = designEffect(before, after);
        double byChance = Math.max(0, byChance(after) - byChance(before));
        return gain - robust + forGroups(robust, effect, byChance);
    }

    /** What a design effect takes off a gain. */
    static double forGroups(double gain, double effect, double byChance) {
        return Math.min(gain * (1 - 1 / effect), (effect - 1) * byChance);
    }

    private static double namingCost(Fit fit) {
        return fit.blocks().stream()
                .mapToDouble(block -> block.proposal().cost())
                .sum();
    }

    /** About what a search would gain by chance on independent rows with such features: their names, and half a nat a number. */
    private static double byChance(Fit fit) {
        double free = Evidence.freeShare(fit.loss().outputs());
        return namingCost(fit)
                + fit.blocks().stream()
                        .mapToDouble(block -> Math.min(block.price(), free * block.utilities().length / 2))
                        .sum();
    }

    /** The share of a numeric gain that the errors' ranks bear out, so that a few outliers cannot pay for a feature. */
    private double upheldByRanks(Fit before, Fit after) {
        double[] errors = before.evidence().gradient();
        if (errors != ranked) {
            ranked = errors;
            normalScores = normalScores(errors);
        }
        double[] change = Vectors.plus(after.scores(), -1, before.scores());
        double byValues = explained(errors, change) + Double.MIN_NORMAL;
        double byRanks = explained(normalScores, change);
        return byRanks >= byValues
                ? 1
                : Math.min(1, Math.max(byRanks, explained(normalScores, normalScores(change))) / byValues);
    }

    /**
     * Half the squared score statistic along the change, with its variance measured on the rows themselves. No row adds
     * more than half a nat to it, however large its error or its weight; yet it sees rare large amounts, which ranks do not.
     */
    private double upheldByRows(Fit before, Fit after) {
        Evidence evidence = before.evidence();
        int outputs = evidence.outputs();
        double[] change = Vectors.plus(after.scores(), -1, before.scores());
        double[] mean = Vectors.totals(Vectors.product(change, evidence.curvature()), outputs);
        Arrays.setAll(mean, k -> mean[k] / evidence.totalCurvature()[k]);
        double sum = 0;
        double squares = Double.MIN_NORMAL;
        for (int row = 0; row < counts.length; row++) {
            double slope = 0;
            for (int k = 0; k < outputs; k++) {
                slope += evidence.gradient()[row * outputs + k] * (change[row * outputs + k] - mean[k]);
            }
            sum += slope;
            squares += slope * slope / counts[row];
        }
        return sum > 0 ? sum * sum / squares / 2 : 0;
    }

    /** The squared correlation, or 0 if it is negative. */
    private static double explained(double[] errors, double[] change) {
        double[] one = Vectors.centred(errors, 1);
        double[] other = Vectors.centred(change, 1);
        return Math.pow(Math.max(0, Vectors.dot(one, other)), 2)
                / (Vectors.dot(one, one) * Vectors.dot(other, other) + Double.MIN_NORMAL);
    }

    /** What the values would be if they were normal and kept their order. Ties stay tied. */
    private double[] normalScores(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double[] scores = new double[sorted.length];
        for (int start = 0, end = 0; start < sorted.length; start = end) {
            while (end < sorted.length && sorted[end] == sorted[start]) {
                end++;
            }
            Arrays.fill(scores, start, end, quantile(start + end));
        }
        return Arrays.stream(values)
                .map(value -> scores[Arrays.binarySearch(sorted, value)])
                .toArray();
    }

    /** The normal quantile of so many half rows. */
    private double quantile(int halves) {
        if (quantiles.length == 0) {
            quantiles = new double[2 * counts.length];
        }
        if (quantiles[halves] == 0) {
            quantiles[halves] = Math.sqrt(2) * Erf.erfInv(2 * (halves / 2.0 / counts.length) - 1);
        }
        return quantiles[halves];
    }

    /** How many rows it takes to give one row's evidence, since the rows of a group tend to err together. */
    private double designEffect(Fit before, Fit after) {
        if (groups == groupOfRow.length) {
            return 1;
        }
        int outputs = after.loss().outputs();
        double[] byGroup = new double[groups];
        double byRow = Double.MIN_NORMAL;
        for (int row = 0; row < groupOfRow.length; row++) {
            double slope = 0;
            for (int i = row * outputs; i < (row + 1) * outputs; i++) {
                slope += after.evidence().gradient()[i] * (after.scores()[i] - before.scores()[i]);
            }
            byGroup[groupOfRow[row]] += slope;
            byRow += slope * slope;
        }
        return Math.max(1, Vectors.dot(byGroup, byGroup) / byRow);
    }
}
