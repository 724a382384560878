package lamina.numeric;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import lamina.fit.Proposal;
import lamina.fit.bins.QuantileCuts;
import lamina.fit.sums.Vectors;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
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
        double[] values = evaluation.study().variables().numbers(term);
        int[] order = IntStream.range(0, values.length)
                .filter(row -> Double.isFinite(values[row]))
                .boxed()
                .sorted(Comparator.comparingDouble(row -> values[row]))
                .mapToInt(Integer::intValue)
                .toArray();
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
            if (gain > most && values[order[last]] < values[order[last + 1]]) {
                most = gain;
                best = last;
            }
        }
        if (best < 0) {
            return Optional.empty();
        }
        double cut = QuantileCuts.between(values[order[best]], values[order[best + 1]]);
        return Optional.of(Proposal.of(
                new Feature(List.of(Region.of(new Condition.Between(0, cut, null, false))), List.of(Member.of(term))),
                cost));
    }
}
