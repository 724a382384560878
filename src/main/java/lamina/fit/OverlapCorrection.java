package lamina.fit;

import java.util.List;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;

/**
 * Corrects the judging of weak effects one at a time. When they have nearly as many numbers as there are rows, the others
 * can absorb much of what each would explain, and it would be shrunk too far and priced too high. The correction is that
 * of Thouless, Anderson and Palmer for unrelated columns.
 *
 * @param room the share of the rows' degrees of freedom that the effects leave
 * @param price what the sum of their prices then lacks, in nats
 */
record OverlapCorrection(double room, double price) {
    /** Also right for a numeric target: its errors are measured after the fit, which corrects by the same factor. */
    static final OverlapCorrection NONE = new OverlapCorrection(1, 0);

    private static final int PASSES = 3;
    private static final double NUDGE = 1.2;
    private static final double ALL_ROOM = 0.98;

    static OverlapCorrection of(List<Block> weak, List<Hessian> curvatures, Evidence evidence) {
        double rows = weak.size() < 2 ? Double.POSITIVE_INFINITY : effectiveRows(evidence);
        if (weak.stream().mapToDouble(block -> block.utilities().length).sum() < (1 - ALL_ROOM) * rows) {
            return NONE;
        }
        double room = weak.get(0).shrinkage().room();
        for (int pass = 0; pass < PASSES; pass++) {
            double freedom = 0;
            for (int b = 0; b < weak.size(); b++) {
                freedom += freedom(weak.get(b), curvatures.get(b), room);
            }
            double next = 1 / (1 + freedom / (room * rows));
            boolean settled = Math.abs(next - room) < 1 - ALL_ROOM;
            room = next;
            if (settled) {
                break;
            }
        }
        return new OverlapCorrection(room, rows * (room - 1 - Math.log(room)) / 2);
    }

    /** A block's effective degrees of freedom: the slope of its price against the logarithm of its spread. */
    static double freedom(Block block, Hessian curvature, double room) {
        Prior prior = block.proposal().prior();
        double spread = block.spread() * Math.sqrt(room);
        return (new Posterior(curvature, prior, spread * NUDGE).price()
                        - new Posterior(curvature, prior, spread / NUDGE).price())
                / (2 * Math.log(NUDGE));
    }

    /** Kish's effective number of rows, weighted by curvature and summed over the outputs. */
    private static double effectiveRows(Evidence evidence) {
        double rows = 0;
        for (int k = 0; k < evidence.outputs(); k++) {
            double[] curvatures = Vectors.output(evidence.curvature(), k, evidence.outputs());
            rows += Math.pow(evidence.totalCurvature()[k], 2) / Vectors.dot(curvatures, curvatures);
        }
        return rows * Evidence.freeShare(evidence.outputs());
    }
}
