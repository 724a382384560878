package lamina.fit.loss;

import java.util.List;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/** The loss of classes when scores are added to an earlier model's outputs. */
public record OffsetLoss(Loss plain, double[] outputsBefore, double[] usual) implements Loss {
    private static final int NEWTON_STEPS = 12;

    /** Keeps the base finite where all the rows are of one class. */
    private static final double RIDGE = 0.1;

    /** A numeric target's loss takes offsets itself. */
    public static Loss of(Loss plain, double[] outputs) {
        if (plain instanceof NumberLoss numbers) {
            return numbers.beyond(outputs);
        }
        // The base starts at its best, or the first feature would be credited with a change in the classes' shares.
        double[] usual = new double[plain.outputs()];
        for (int step = 0; step < NEWTON_STEPS; step++) {
            Evidence evidence = plain.at(Vectors.plus(outputs, 1, Vectors.repeat(usual, plain.weights().length)));
            for (int k = 0; k < usual.length; k++) {
                usual[k] += Math.max(
                        -1,
                        Math.min(
                                1,
                                (evidence.totalGradient()[k] - RIDGE * usual[k])
                                        / (evidence.totalCurvature()[k] + RIDGE)));
            }
        }
        return new OffsetLoss(plain, outputs, usual);
    }

    @Override
    public OffsetLoss weighted(double[] others) {
        return new OffsetLoss(plain.weighted(others), outputsBefore, usual);
    }

    @Override
    public OffsetLoss select(int[] rows) {
        return new OffsetLoss(plain.select(rows), Vectors.select(outputsBefore, rows, outputs()), usual);
    }

    @Override
    public int outputs() {
        return plain.outputs();
    }

    @Override
    public double[] weights() {
        return plain.weights();
    }

    @Override
    public List<Double> baseline() {
        return plain.baseline();
    }

    @Override
    public Evidence at(double[] scores) {
        return plain.at(Vectors.plus(scores, 1, outputsBefore));
    }

    @Override
    public double curvatureAlong(Evidence evidence, double[] change) {
        return plain.curvatureAlong(evidence, change);
    }

    @Override
    public boolean success(int row) {
        return plain.success(row);
    }
}
