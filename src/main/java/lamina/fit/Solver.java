package lamina.fit;

import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import lamina.fit.sums.DesignMatrix;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/**
 * Finds the move of the utilities that minimises {@code loss + tilt * move + move * penalty(move) / 2}, by preconditioned
 * nonlinear conjugate gradients (Polak and Ribière). Each line search starts from the Newton step and backtracks, so a step
 * nearly always evaluates the loss once. General optimisers evaluate it several times, and each time is a pass over the rows.
 *
 * @param loss at given scores
 * @param curvatureAlong the second derivative of the loss along a change of the scores
 * @param penalty multiplies by a symmetric matrix
 * @param preconditioner turns a gradient into a guess at the Newton step
 * @param longestMove the most that one step may change a score
 */
public record Solver(
        DesignMatrix designs,
        Function<double[], Evidence> loss,
        ToDoubleBiFunction<Evidence, double[]> curvatureAlong,
        UnaryOperator<double[]> penalty,
        UnaryOperator<double[]> preconditioner,
        double longestMove) {
    /** For scores that are log-odds or standard deviations. Further out, the loss is nothing like its parabola. */
    public static final double LONGEST_MOVE = 12;

    private static final int BACKTRACKS = 8;
    private static final double SHORTER = 0.4;

    /** Armijo's condition: a step must gain this share of what its first slope promises. */
    private static final double SUFFICIENT = 0.15;

    /**
     * Where a move leads.
     *
     * @param tilt the slope there of all terms but the loss
     * @param gain how far the objective has fallen, in nats
     */
    public record Iterate(double[] move, double[] tilt, double[] scores, Evidence evidence, double gain) {}

    /** Starts from these scores and their evidence. It stops early once a step promises less than the tolerance, in nats. */
    public Iterate minimise(
            double[] scores, Evidence evidence, double[] tilt, int steps, ToDoubleFunction<Evidence> tolerance) {
        Iterate at = new Iterate(new double[tilt.length], tilt, scores, evidence, 0);
        double[] direction = at.move;
        double[] lastNewton = at.move;
        double lastProduct = Double.POSITIVE_INFINITY;
        for (int step = 0; step < steps; step++) {
            double[] gradient = Vectors.plus(at.evidence.gradientIn(designs), -1, at.tilt);
            double[] newton = preconditioner.apply(gradient);
            double product = Vectors.dot(gradient, newton);
            if (product < tolerance.applyAsDouble(at.evidence)) {
                break;
            }
            double keep = Math.max(0, (product - Vectors.dot(gradient, lastNewton)) / lastProduct);
            direction = Vectors.plus(newton, keep, direction);
            direction = Vectors.dot(gradient, direction) > 0 ? direction : newton;
            lastNewton = newton;
            lastProduct = product;
            double before = at.gain;
            at = lineSearch(at, direction, Vectors.dot(gradient, direction));
            if (at.gain - before < tolerance.applyAsDouble(at.evidence) / 4) {
                break;
            }
        }
        return at;
    }

    private Iterate lineSearch(Iterate from, double[] direction, double slope) {
        double[] change = designs.times(direction);
        double[] pull = penalty.apply(direction);
        double penaltySlope = Vectors.dot(from.tilt, direction);
        double penaltyCurvature = Vectors.dot(pull, direction);
        double longest = 0;
        for (double moved : change) {
            longest = Math.abs(moved) > longest ? Math.abs(moved) : longest;
        }
        double length = Math.min(
                slope / (curvatureAlong.applyAsDouble(from.evidence, change) + penaltyCurvature),
                longestMove / longest);
        for (int tries = 0; tries < BACKTRACKS && length > 0; tries++, length *= SHORTER) {
            double[] scores = Vectors.plus(from.scores, length, change);
            Evidence there = loss.apply(scores);
            double gain = from.evidence.loss() - there.loss() - length * (penaltySlope + length * penaltyCurvature / 2);
            if (gain > SUFFICIENT * length * slope) {
                return new Iterate(
                        Vectors.plus(from.move, length, direction),
                        Vectors.plus(from.tilt, length, pull),
                        scores,
                        there,
                        from.gain + gain);
            }
        }
        return from;
    }
}
