package lamina.update;

import lamina.fit.Solver;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/** When the solver of a revision has come close enough. */
final class StoppingRule {
    private static final int MOST_STEPS = 300;
    private static final double LEAST_TOLERANCE = 1e-5;

    /** A step must promise less than this share of what the first did, so that even a few new rows move the model. */
    private static final double SHARE_OF_FIRST = 1e-3;

    /** It must also promise less than this many nats for each utility. Chance alone moves each by half a nat. */
    private static final double NATS_A_UTILITY = 2e-4;

    private StoppingRule() {}

    /** The solver's move from these scores. */
    static double[] solve(Solver solver, double[] scores, double[] tilt) {
        Evidence start = solver.loss().apply(scores);
        double[] gradient = Vectors.plus(start.gradientIn(solver.designs()), -1, tilt);
        double first = Vectors.dot(gradient, solver.preconditioner().apply(gradient));
        double tolerance = Math.max(LEAST_TOLERANCE, Math.min(SHARE_OF_FIRST * first, NATS_A_UTILITY * tilt.length));
        return solver.minimise(scores, start, tilt, MOST_STEPS, at -> tolerance).move();
    }
}
