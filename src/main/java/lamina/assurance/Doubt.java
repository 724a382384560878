package lamina.assurance;

import java.util.Arrays;

/** The part of a gain in likelihood that rests on assumptions which the rows do not bear out. */
final class Doubt {
    /** The degrees of freedom of the heavy-tailed errors under which a numeric gain must also hold. */
    private static final double TAILS = 5;

    private final int[] groupOfRow;
    private final int groups;

    Doubt(int[] groupOfRow) {
        int[] names = Arrays.stream(groupOfRow).sorted().distinct().toArray();
        this.groupOfRow = Arrays.stream(groupOfRow)
                .map(group -> Arrays.binarySearch(names, group))
                .toArray();
        this.groups = names.length;
    }

    /** The nats to take off what one fit gains over another. */
    double of(Fit before, Fit after) {
        double gain = before.evidence().loss() - after.evidence().loss();
        if (gain <= 0) {
            return 0;
        }
        double robust = after.loss() instanceof NumberLoss loss
                ? Math.min(gain, heavyTailed(loss, before) - heavyTailed(loss, after))
                : gain;
        double effect = designEffect(before, after);
        double byChance = Math.max(0, byChance(after) - byChance(before));
        return gain - robust + Math.min(robust * (1 - 1 / effect), (effect - 1) * byChance);
    }

    /** About what a search would gain by chance on independent rows with such features: their names, and half a nat a number. */
    private static double byChance(Fit fit) {
        double free = Evidence.freeShare(fit.loss().outputs());
        return fit.blocks().stream()
                .mapToDouble(
                        block -> block.proposal().cost() + Math.min(block.price(), free * block.utilities().length / 2))
                .sum();
    }

    /** The code length of the errors under Student's law, so that a few outliers cannot pay for a feature. */
    private static double heavyTailed(NumberLoss loss, Fit fit) {
        double variance = loss.weights()[0] / fit.evidence().curvature()[0];
        double length = fit.evidence().loss();
        for (int row = 0; row < fit.scores().length; row++) {
            double error = loss.standardised()[row] - fit.scores()[row];
            length += loss.weights()[row] * (TAILS + 1) / 2 * Math.log1p(error * error / (variance * (TAILS - 2)));
        }
        return length;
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
