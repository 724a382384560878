package lamina.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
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
    private static final double LEAST_GAIN_A_ROW = 2e-5;
    /** A run may lengthen the code by this share of the gain, since the blocks' costs were computed before it moved them. */
    private static final double SLACK = 0.02;

    /** The curvatures are measured again once their total has changed by this share. */
    private static final double STALE = 0.02;

    /** The most that one run multiplies or divides a weak effect's spread by. It shrinks each time that a run overshoots. */
    private static final double FIRST_FACTOR = 3;

    private static final double LEAST_FACTOR = 1.25;

    private record State(List<Block> blocks, double[] base, double[] scores, Loss loss, Evidence evidence) {}

    private Loss loss;
    private final double fixedFreedom;
    private final int outputs;
    private final boolean baseFree;
    private final List<Block> blocks;
    private final List<Boolean> tunable;
    private final DesignMatrix designs;
    private List<Posterior> posteriors = List.of();
    private List<Hessian> curvatures = List.of();
    private double measuredCurvature;
    private double[] base;
    private double[] scores;
    private Evidence evidence;

    /** The scores must already hold the base and the blocks' present utilities. Only tunable blocks get new spreads. */
    Fitter(
            Loss loss,
            double[] base,
            boolean baseFree,
            List<Block> blocks,
            Predicate<Block> tunable,
            double[] scores,
            Evidence evidence,
            double fixedFreedom) {
        this.fixedFreedom = fixedFreedom;
        this.loss = loss;
        this.outputs = loss.outputs();
        this.base = base;
        this.baseFree = baseFree;
        this.blocks = new ArrayList<>(blocks);
        this.tunable = blocks.stream().map(tunable::test).toList();
        this.designs = new DesignMatrix(blocks.stream().map(Block::design).toList(), evidence.rows(), outputs);
        this.scores = scores;
        this.evidence = evidence;
    }

    Loss loss() {
        return loss;
    }

    double[] base() {
        return base;
    }

    List<Block> blocks() {
        return blocks;
    }

    double[] scores() {
        return scores;
    }

    Evidence evidence() {
        return evidence;
    }

    /** Fits until a run gains less than this share of what was gained before it. */
    void fit(double tolerance) {
        double start = evidence.loss();
        // Weak effects that overlap must be fitted once before each can be judged beside the others.
        boolean fresh = blocks.stream()
                        .filter(block -> block.proposal().weak() && block.fresh())
                        .count()
                > 1;
        double shortest = Double.POSITIVE_INFINITY;
        double factor = FIRST_FACTOR;
        for (int run = 0; run < MOST_RUNS; run++) {
            State before = new State(List.copyOf(blocks), base, scores, loss, evidence);
            boolean choosing = run > 0 || !fresh;
            chooseSpreads(choosing ? factor : 1);
            double gained = descend(start, tolerance);
            double length =
                    evidence.loss() + blocks.stream().mapToDouble(Block::cost).sum();
            if (length > shortest + SLACK * Math.abs(start - evidence.loss()) + 1) {
                // Each spread was chosen with the others fixed, so those of overlapping features can overshoot
                // together.
                restore(before);
                factor = Math.sqrt(factor);
                if (factor < LEAST_FACTOR) {
                    return;
                }
                continue;
            }
            double shortened = run == 0 ? 0 : (shortest - length) / 4;
            shortest = choosing ? Math.min(shortest, length) : shortest;
            if (choosing
                    && Math.max(gained, Double.isInfinite(shortened) ? 0 : shortened)
                            < leastGain(start, evidence, 4 * tolerance)) {
                return;
            }
        }
    }

    private void restore(State state) {
        Collections.copy(blocks, state.blocks);
        base = state.base;
        scores = state.scores;
        loss = state.loss;
        evidence = state.evidence;
    }

    private static double leastGain(double start, Evidence at, double tolerance) {
        return LEAST_GAIN + LEAST_GAIN_A_ROW * at.rows() + tolerance * Math.abs(start - at.loss());
    }

    private void chooseSpreads(double factor) {
        double total = Arrays.stream(evidence.totalCurvature()).sum();
        if (Math.abs(total - measuredCurvature) > STALE * total) {
            curvatures = evidence.hessians(designs);
            measuredCurvature = total;
        }
        List<Shrinkage> chosen =
                PriorSpreads.choose(blocks, curvatures, loss, evidence, b -> factor > 1 && tunable.get(b), factor);
        posteriors = new ArrayList<>();
        for (int b = 0; b < blocks.size(); b++) {
            posteriors.add(new Posterior(
                    curvatures.get(b),
                    blocks.get(b).proposal().prior(),
                    chosen.get(b).spread()));
            blocks.set(b, blocks.get(b).with(chosen.get(b), posteriors.get(b)));
        }
        if (loss instanceof NumberLoss numbers) {
            for (int b = 0; b < blocks.size(); b++) {
                blocks.set(b, blocks.get(b).withFreedom(curvatures.get(b)));
            }
            loss = numbers.fittedWith(
                    fixedFreedom + blocks.stream().mapToDouble(Block::freedom).sum(), scores);
            evidence = loss.at(scores);
        }
    }

    /** One run of the solver under the present spreads. Returns what it gained. */
    private double descend(double start, double tolerance) {
        double[] utilities = designs.vector(base, b -> blocks.get(b).utilities());
        Solver.Iterate end = new Solver(
                        designs, loss::at, loss::curvatureAlong, this::pull, this::precondition, Solver.LONGEST_MOVE)
                .minimise(scores, evidence, pull(utilities), STEPS_A_RUN, at -> leastGain(start, at, tolerance));
        double[] moved = Vectors.plus(utilities, 1, end.move());
        for (int b = 0; b < blocks.size(); b++) {
            blocks.set(b, blocks.get(b).with(designs.part(b, moved)));
        }
        base = designs.base(moved);
        scores = end.scores();
        evidence = end.evidence();
        return end.gain();
    }

    /** The priors' precision matrix times a vector. The base has no prior. */
    private double[] pull(double[] vector) {
        return designs.vector(new double[outputs], b -> blocks.get(b).pull(designs.part(b, vector)));
    }

    /** Each block's Newton step as if it stood alone with the base. */
    private double[] precondition(double[] gradient) {
        double[] baseGradient = baseFree ? designs.base(gradient) : new double[outputs];
        double[] baseStep = new double[outputs];
        Arrays.setAll(baseStep, k -> baseGradient[k] / evidence.totalCurvature()[k]);
        double[][] steps = new double[blocks.size()][];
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
