package lamina.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Design;
import lamina.fit.sums.DesignMatrix;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;

/**
 * Fits the base and some blocks by penalised likelihood, while the rest of the scores stay as they are. It alternates
 * between choosing the priors' spreads and a short run of the {@link Solver}, preconditioned by each block's own Hessian.
 */
final class Fitter {
    private static final int MOST_RUNS = 10;
    private static final int STEPS_A_RUN = 8;
    private static final double LEAST_GAIN = 0.02;
    private static final double LEAST_GAIN_A_SCORE = 2e-5;
    /** A run may lengthen the code by this share of the gain, since the blocks' costs were computed before it moved them. */
    private static final double SLACK = 0.02;

    /** The curvatures are measured again once their total has changed by this share. */
    private static final double STALE = 0.02;

    /** The most that one run multiplies or divides a weak effect's spread by. It shrinks each time that a run overshoots. */
    private static final double FIRST_FACTOR = 3;

    private static final double LEAST_FACTOR = 1.25;

    /** What one run leads to, and what its solver gained. */
    private record Run(Fit fit, double gain) {}

    private final Fit start;
    private final boolean baseFree;
    private final List<Boolean> tunable;
    private final double fixedFreedom;
    private final double tolerance;
    private final DesignMatrix designs;
    private List<Hessian> curvatures = List.of();
    private double measuredCurvature;

    /**
     * Only tunable blocks get new spreads.
     *
     * @param start has just the blocks that may move, but the scores of all
     * @param fixedFreedom the degrees of freedom of the others
     * @param tolerance fitting ends when a run gains less than this share of what was gained before it
     */
    Fitter(Fit start, boolean baseFree, Predicate<Block> tunable, double fixedFreedom, double tolerance) {
        this.start = start;
        this.baseFree = baseFree;
        this.tunable = start.blocks().stream().map(tunable::test).toList();
        this.fixedFreedom = fixedFreedom;
        this.tolerance = tolerance;
        List<Design> each = start.blocks().stream().map(Block::design).toList();
        designs = new DesignMatrix(each, start.evidence().rows(), start.loss().outputs());
    }

    Fit fit() {
        // Weak effects that overlap must be fitted once before each can be judged beside the others.
        long fresh = start.blocks().stream()
                .filter(block -> block.proposal().weak() && block.fresh())
                .count();
        Fit fit = start;
        double shortest = Double.POSITIVE_INFINITY;
        double factor = FIRST_FACTOR;
        for (int runs = 0; runs < MOST_RUNS && factor >= LEAST_FACTOR; runs++) {
            boolean choosing = runs > 0 || fresh < 2;
            Run run = run(fit, choosing ? factor : 1);
            if (run.fit.codeLength() > shortest + SLACK * gained(run.fit.evidence()) + 1) {
                // Each spread was chosen with the others fixed, so overlapping features can overshoot together.
                factor = Math.sqrt(factor);
                continue;
            }
            fit = run.fit;
            double shortened = Double.isInfinite(shortest) ? 0 : (shortest - fit.codeLength()) / 4;
            shortest = choosing ? Math.min(shortest, fit.codeLength()) : shortest;
            if (choosing && Math.max(run.gain, shortened) < leastGain(fit.evidence(), 4 * tolerance)) {
                break;
            }
        }
        return fit;
    }

    private double gained(Evidence at) {
        return Math.abs(start.evidence().loss() - at.loss());
    }

    private double leastGain(Evidence at, double share) {
        return LEAST_GAIN + LEAST_GAIN_A_SCORE * at.rows() * at.outputs() + share * gained(at);
    }

    /** Chooses the spreads, with those of weak effects changing by at most this factor, and then runs the solver. */
    private Run run(Fit fit, double factor) {
        Loss loss = fit.loss();
        Evidence evidence = fit.evidence();
        double total = Arrays.stream(evidence.totalCurvature()).sum();
        if (Math.abs(total - measuredCurvature) > STALE * total) {
            curvatures = evidence.hessians(designs);
            measuredCurvature = total;
        }
        List<Shrinkage> chosen = PriorSpreads.choose(
                fit.blocks(), curvatures, loss, evidence, b -> factor > 1 && tunable.get(b), factor);
        List<Posterior> posteriors = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        for (int b = 0; b < chosen.size(); b++) {
            Block block = fit.blocks().get(b);
            Shrinkage shrinkage = chosen.get(b);
            posteriors.add(new Posterior(curvatures.get(b), block.proposal().prior(), shrinkage.spread()));
            block = block.with(shrinkage, posteriors.get(b));
            blocks.add(loss instanceof NumberLoss ? block.withFreedom(curvatures.get(b)) : block);
        }
        if (loss instanceof NumberLoss numbers) {
            double freedom = blocks.stream().mapToDouble(Block::freedom).sum();
            loss = numbers.fittedWith(fixedFreedom + freedom, fit.scores());
            evidence = loss.at(fit.scores());
        }
        // The priors' precision matrix times a vector. The base has no prior.
        UnaryOperator<double[]> pull = vector ->
                designs.vector(new double[fit.base().length], b -> blocks.get(b).pull(designs.part(b, vector)));
        double[] baseCurvature = evidence.totalCurvature();
        UnaryOperator<double[]> newton = gradient -> precondition(posteriors, baseCurvature, gradient);
        double[] utilities = designs.vector(fit.base(), b -> blocks.get(b).utilities());
        Solver.Iterate end = new Solver(designs, loss::at, loss::curvatureAlong, pull, newton, Solver.LONGEST_MOVE)
                .minimise(fit.scores(), evidence, pull.apply(utilities), STEPS_A_RUN, at -> leastGain(at, tolerance));
        double[] moved = Vectors.plus(utilities, 1, end.move());
        for (int b = 0; b < blocks.size(); b++) {
            blocks.set(b, blocks.get(b).with(designs.part(b, moved)));
        }
        return new Run(fit.at(loss, designs.base(moved), blocks, end.scores(), end.evidence()), end.gain());
    }

    /** Each block's Newton step as if it stood alone with the base. */
    private double[] precondition(List<Posterior> posteriors, double[] baseCurvature, double[] gradient) {
        int outputs = baseCurvature.length;
        double[] baseGradient = baseFree ? designs.base(gradient) : new double[outputs];
        double[] baseStep = new double[outputs];
        Arrays.setAll(baseStep, k -> baseGradient[k] / baseCurvature[k]);
        double[][] steps = new double[posteriors.size()][];
        for (int b = 0; b < steps.length; b++) {
            Hessian curvature = curvatures.get(b);
            steps[b] = posteriors.get(b).step(curvature.centred(designs.part(b, gradient), baseGradient));
            for (int k = 0; baseFree && k < outputs; k++) {
                baseStep[k] -= curvature.mean(Vectors.output(steps[b], k, outputs), k);
            }
        }
        return designs.vector(baseStep, b -> steps[b]);
    }
}
