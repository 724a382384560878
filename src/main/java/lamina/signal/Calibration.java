package lamina.signal;

import lamina.fit.Fit;
import lamina.fit.loss.Loss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/**
 * Turns scores from least squares into those of the true loss, by one factor, as Platt's scaling does.
 *
 * @param gain the likelihood that they then add to a fit, in nats
 */
record Calibration(double factor, double gain) {
    /** The prior spread of the scaled scores. Without one, classes that the scores separate would become certain. */
    private static final double SPREAD = 6;

    private static final int STEPS = 40;
    private static final double LEAST_GAIN = 1e-3;

    /** The scores have one number for each row and output. The base moves with the factor. */
    static Calibration of(double[] scores, Fit fit) {
        Loss loss = fit.loss();
        int rows = loss.weights().length;
        double size = Math.sqrt(Vectors.dot(scores, scores) / scores.length);
        if (!(size > 0)) {
            return new Calibration(0, 0);
        }
        double[] along = Vectors.times(1 / size, scores);
        double precision = 1 / (SPREAD * SPREAD);
        double[] now = fit.scores();
        Evidence evidence = fit.evidence();
        double factor = 0;
        double length = 1;
        for (int step = 0; step < STEPS; step++) {
            double[] base = new double[loss.outputs()];
            for (int k = 0; k < base.length; k++) {
                base[k] = length * evidence.totalGradient()[k] / evidence.totalCurvature()[k];
            }
            double move = length
                    * (Vectors.dot(evidence.gradient(), along) - precision * factor)
                    / (loss.curvatureAlong(evidence, along) + precision);
            move = Math.max(move, -factor);
            double[] next = Vectors.plus(Vectors.plus(now, move, along), 1, Vectors.repeat(base, rows));
            Evidence there = loss.at(next);
            double gain = evidence.loss() - there.loss() - precision * move * (factor + move / 2);
            if (!(gain >= 0)) {
                length /= 2;
                continue;
            }
            now = next;
            evidence = there;
            factor += move;
            if (gain < LEAST_GAIN) {
                break;
            }
        }
        return new Calibration(factor / size, fit.evidence().loss() - evidence.loss());
    }
}
