package lamina.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/**
 * Fits utilities that are drawn towards their present values, where a plain fit draws them towards zero. Repeated on
 * fresh rows, it follows a target that moves: a common cell at once, and a rare one over several batches.
 */
public final class ProximalFit {
    private static final double TOLERANCE = 0.01;

    private ProximalFit() {}

    /** The same features, fitted as if each present utility rested on so many rows. */
    public static Fit of(Fit earlier, double rows) {
        Fit present = rescaled(earlier);
        Evidence evidence = present.evidence();
        double curvatureOfARow =
                Arrays.stream(evidence.totalCurvature()).average().orElseThrow()
                        / Arrays.stream(present.loss().weights()).sum();
        Shrinkage inertia = new Shrinkage(1 / Math.sqrt(rows * curvatureOfARow), 1, 0);
        List<Block> unmoved = present.blocks().stream()
                .map(block -> {
                    Proposal move = Proposal.of(block.proposal().feature(), 0);
                    return Block.of(move, block.design(), null, present.loss())
                            .with(
                                    inertia,
                                    new Posterior(evidence.hessian(block.design()), move.prior(), inertia.spread()));
                })
                .toList();
        Fit start = present.at(present.loss(), present.base(), unmoved, present.scores(), evidence);
        Fit moves = new Fitter(start, true, block -> false, 0, TOLERANCE).fit();
        return present.as(IntStream.range(0, unmoved.size())
                .mapToObj(b -> {
                    Block block = present.blocks().get(b);
                    Block move = moves.blocks().get(b);
                    return block.standingFor(
                            move, Vectors.plus(block.utilities(), 1, move.utilities()), moves.evidence());
                })
                .toList());
    }

    /**
     * With all utilities times the one factor that fits best. A change in the target's scale would otherwise fall on the
     * features with the most rows in each cell, until the others said what they should.
     */
    private static Fit rescaled(Fit fit) {
        double[] centred = Vectors.centred(fit.scores(), fit.loss().outputs());
        double curvature = fit.loss().curvatureAlong(fit.evidence(), centred);
        double factor = 1 + Vectors.dot(fit.evidence().gradient(), centred) / (curvature + 1);
        return factor > 0 ? fit.sharing(factor, List.of()) : fit;
    }
}
