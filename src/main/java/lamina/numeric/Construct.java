package lamina.numeric;

import java.util.Arrays;
import java.util.List;
import lamina.fit.Curves;
import lamina.fit.Proposal;
import lamina.fit.Screening;
import lamina.fit.WholeTables;
import lamina.fit.bins.Variables;
import lamina.fit.loss.NumberLoss;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.model.wording.Wording;
import lamina.pls0.Superposition;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.select.Round;
import lamina.select.Transient;

/**
 * An axis that is computed from several numbers.
 *
 * @param kind sum, law, product, total, largest, smallest, trend, count, motif or letter group
 * @param cost of naming it, in nats
 * @param gain what its screen expects a curve over it to gain, in nats
 * @param joint whether it was fitted beside others, and means little without them
 */
public record Construct(String kind, Term term, double cost, double gain, boolean joint)
        implements Described, Transient {
    private static final int MOST_KNOTS = 16;
    private static final int JOINT_KNOTS = 9;

    /** With the gain of a coarse table over it. */
    static Construct scored(String kind, Term term, double cost, Screening screening) {
        Proposal table = WholeTables.of(List.of(Member.of(term)), screening.variables(), JOINT_KNOTS, 0, false);
        return new Construct(kind, term, cost, screening.gain(table.feature(), table.prior()), false);
    }

    /** The share of its naming cost that it is expected to earn back. */
    public double earned() {
        return gain / cost;
    }

    /** What it is expected to gain, less the cost of naming it, in nats. */
    public double assurance() {
        return gain - cost;
    }

    /** How many columns it reads. */
    public int arity() {
        return term.columns().size();
    }

    /** A curve over it. One of several that were fitted together is a weak effect. */
    public Candidate curve(Evaluation evaluation) {
        Variables variables = evaluation.study().variables();
        int knots = joint
                ? JOINT_KNOTS
                : Math.min(MOST_KNOTS, variables.of(term).scale().size());
        return candidate(
                kind.equals("count")
                        ? WholeTables.of(List.of(Member.of(term)), variables, MOST_KNOTS, named(evaluation), false)
                        : Curves.smooth(term, variables, knots, joint ? cost : named(evaluation) + 1, joint),
                evaluation);
    }

    /** A straight line over it; over the logarithm of a law, unless the target is a plain sum. */
    public Candidate line(Evaluation evaluation) {
        Variables variables = evaluation.study().variables();
        boolean plain = evaluation.fit().loss() instanceof NumberLoss numbers
                && numbers.errors().power() == 0;
        boolean logged = kind.equals("law")
                && !plain
                && Arrays.stream(variables.numbers(term)).noneMatch(value -> value <= 0);
        return candidate(
                Curves.line(logged ? Term.Apply.of(Op.LOG, term) : term, variables, named(evaluation)), evaluation);
    }

    /** A region for each way that the two sides of a ratio can compare; nothing unless they are ever equal. */
    public List<Candidate> comparison(Evaluation evaluation) {
        if (!(term instanceof Term.Apply ratio && ratio.op() == Op.DIVIDE)
                || Arrays.stream(evaluation.study().variables().numbers(term))
                                .filter(value -> value == 1)
                                .count()
                        < 2) {
            return List.of();
        }
        List<Region> regions = List.of(
                Region.of(new Condition.Less(0, 1)),
                Region.of(new Condition.Same(0, 1)),
                Region.of(new Condition.Less(1, 0)));
        return List.of(candidate(
                Proposal.of(new Feature(regions, List.of(new Member(ratio.args(), 1))), named(evaluation)),
                evaluation));
    }

    /** As a subspace of one axis, for CLUSTER to split. */
    public Superposition subspace(Round round) {
        return Superposition.unsplit(round.survey(), List.of(Member.of(term)), cost);
    }

    private double named(Evaluation evaluation) {
        return cost + evaluation.study().settings().number("feature-cost");
    }

    private static Candidate candidate(Proposal proposal, Evaluation evaluation) {
        return new Candidate(proposal, Level.DERIVED, "pls0", evaluation);
    }

    @Override
    public String describe() {
        return kind + ": " + Wording.of(term) + "; " + Described.assurance(assurance());
    }
}
