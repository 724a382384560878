package lamina.numeric;

import java.util.List;
import java.util.Optional;
import lamina.fit.Proposal;
import lamina.fit.sums.Vectors;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.select.Candidate;
import lamina.select.Evaluation;

/** Finds where the target jumps along a curve. The curve has smoothed a jump over, so it shows only in the rows close by. */
public final class JumpScreen {
    /** The rows on either side that are compared. */
    private static final int NEAR = 8;

    private JumpScreen() {}

    /** For each strong curve, a step at its sharpest jump, if that jump alone would pay for naming it. */
    public static List<Candidate> of(Evaluation evaluation) {
        return evaluation.proposals().stream()
                .filter(proposal -> evaluation.outputs() == 1
                        && !proposal.weak()
                        && proposal.feature().curve() != null
                        && proposal.feature().members().size() == 1)
                .map(proposal -> proposal.feature().members().get(0).axes().get(0))
                .filter(term -> evaluation.study().guidance().cuts(term) == null)
                .flatMap(term -> step(term, evaluation).stream())
                .map(step -> new Candidate(step, Level.PATTERN, "pls0", evaluation))
                .toList();
    }

    private static Optional<Proposal> step(Term term, Evaluation evaluation) {
        SortedRows rows = SortedRows.of(term, evaluation);
        int[] order = rows.order();
        double[] gradient = Vectors.select(evaluation.fit().evidence().gradient(), order);
        double[] curvature = Vectors.select(evaluation.fit().evidence().curvature(), order);
        for (int at = 1; at < order.length; at++) {
            gradient[at] += gradient[at - 1];
            curvature[at] += curvature[at - 1];
        }
        double cost = Math.log(order.length) + evaluation.study().settings().number("feature-cost");
        double most = cost;
        int best = -1;
        for (int last = NEAR; last + NEAR < order.length; last++) {
            double below = curvature[last] - curvature[last - NEAR];
            double above = curvature[last + NEAR] - curvature[last];
            double jump =
                    (gradient[last + NEAR] - gradient[last]) / above - (gradient[last] - gradient[last - NEAR]) / below;
            double gain = jump * jump * below * above / (below + above) / 2;
            if (gain > most && rows.risesAfter(last)) {
                most = gain;
                best = last;
            }
        }
        return best < 0 ? Optional.empty() : Optional.of(rows.stepAfter(best, cost));
    }
}
