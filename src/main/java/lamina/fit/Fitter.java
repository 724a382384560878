package lamina.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.JointDesigns;
import lamina.fit.sums.Vectors;
import lamina.fit.sums.Workers;

/**
 * Fits the base and some blocks by penalised likelihood, while the rest of the scores stay as they are. It takes
 * conjugate gradient steps, preconditioned by each block's own curvature, and between runs of them chooses the spreads.
 */
final class Fitter {
    private static final int MOST_RUNS = 10;
    private static final int STEPS_A_RUN = 8;
    private static final double LEAST_GAIN = 0.02;
    private static final double LEAST_GAIN_A_ROW = 2e-5;
    /** The share of the gain by which a run may lengthen the code, since prices lag a run behind. */
    private static final double SLACK = 0.02;
    /** No step moves a score further than this: the parabola is not to be trusted there. */
    private static final double LONGEST_MOVE = 12;

    /** The curvatures are measured again once their total has changed by this share. */
    private static final double STALE = 0.02;

    /** The most that one run multiplies or divides a weak effect's spread by. It shrinks each time that a run overshoots. */
    private static final double FIRST_REACH = 3;

    private static final double LEAST_REACH = 1.25;

    private record State(List<Block> blocks, double[] base, double[] scores, Loss loss, Evidence evidence) {}

    private Loss loss;
    private final double fixedFreedom;
    private final int outputs;
    private final boolean baseFree;
    private final List<Block> blocks;
    private final List<Boolean> tunable;
    private final JointDesigns designs;
    private List<Posterior> posteriors = List.of();
    private List<Hessian> curvatures = List.of();
    private double measuredBend;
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
        this.designs = new JointDesigns(blocks.stream().map(Block::design).toList(), evidence.rows(), outputs);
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
        double reach = FIRST_REACH;
        for (int run = 0; run < MOST_RUNS; run++) {
            State before = new State(List.copyOf(blocks), base, scores, loss, evidence);
            boolean choosing = run > 0 || !fresh;
            prepare(choosing ? reach : 1);
            double gained = descend(start, tolerance);
            double length =
                    evidence.loss() + blocks.stream().mapToDouble(Block::cost).sum();
            if (length > shortest + SLACK * Math.abs(start - evidence.loss()) + 1) {
                // Overlapping features all make room for each other at once, or all claim it, and so overshoot.
                restore(before);
                reach = Math.sqrt(reach);
                if (reach < LEAST_REACH) {
                    return;
                }
                continue;
            }
            double shortened = run == 0 ? 0 : (shortest - length) / 4;
            shortest = choosing ? Math.min(shortest, length) : shortest;
            if (choosing
                    && Math.max(gained, Double.isInfinite(shortened) ? 0 : shortened) < enough(start, 4 * tolerance)) {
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

    private double enough(double start, double tolerance) {
        return LEAST_GAIN + LEAST_GAIN_A_ROW * evidence.rows() + tolerance * Math.abs(start - evidence.loss());
    }

    private void prepare(double reach) {
        double bend = Arrays.stream(evidence.totalCurvature()).sum();
        if (Math.abs(bend - measuredBend) > STALE * bend) {
            curvatures = Workers.map(blocks, block -> block.design().curvature(evidence));
            measuredBend = bend;
        }
        List<Shrinkage> chosen =
                PriorSpreads.choose(blocks, curvatures, loss, evidence, b -> reach > 1 && tunable.get(b), reach);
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

    /** One run of steps. Vectors have a row for each block, and a last one for the base. Returns what it gained. */
    private double descend(double start, double tolerance) {
        double total = 0;
        double[][] direction = {};
        double[][] lastNewton = {};
        double lastProduct = 0;
        for (int step = 0; step < STEPS_A_RUN; step++) {
            double[][] gradient = gradient();
            double[][] newton = precondition(gradient);
            double product = dot(gradient, newton);
            if (product / 2 < enough(start, tolerance) / 2) {
                break;
            }
            double keep = step == 0 ? 0 : Math.max(0, (product - dot(gradient, lastNewton)) / lastProduct);
            double[][] previous = direction;
            direction = keep == 0
                    ? newton
                    : IntStream.range(0, newton.length)
                            .mapToObj(b -> Vectors.plus(newton[b], keep, previous[b]))
                            .toArray(double[][]::new);
            lastNewton = newton;
            lastProduct = product;
            double gained = move(direction, dot(gradient, direction));
            total += gained;
            if (gained < enough(start, tolerance) / 4) {
                break;
            }
        }
        return total;
    }

    private double[][] gradient() {
        double[][] gradient = Arrays.copyOf(designs.gather(evidence.gradient()), blocks.size() + 1);
        for (int b = 0; b < blocks.size(); b++) {
            Block block = blocks.get(b);
            gradient[b] = Vectors.plus(gradient[b], -1, block.pull(block.utilities()));
        }
        gradient[blocks.size()] = baseFree ? evidence.totalGradient() : new double[outputs];
        return gradient;
    }

    private double[][] precondition(double[][] gradient) {
        double[] baseGradient = gradient[blocks.size()];
        double[][] newton = new double[gradient.length][];
        double[] baseStep = new double[outputs];
        for (int b = 0; b < blocks.size(); b++) {
            Hessian curvature = posteriors.get(b).curvature();
            newton[b] = posteriors.get(b).step(curvature.centred(gradient[b], baseGradient));
            for (int k = 0; k < outputs; k++) {
                baseStep[k] -= curvature.mean(Vectors.output(newton[b], k, outputs), k);
            }
        }
        for (int k = 0; k < outputs; k++) {
            baseStep[k] = baseFree ? baseStep[k] + baseGradient[k] / evidence.totalCurvature()[k] : 0;
        }
        newton[blocks.size()] = baseStep;
        return newton;
    }

    /** Moves to about the lowest point along a direction, and returns the gain. */
    private double move(double[][] direction, double slope) {
        double[] change = Vectors.repeat(direction[blocks.size()], evidence.rows());
        designs.addTo(change, direction);
        double priorSlope = 0;
        double priorCurvature = 0;
        for (int b = 0; b < blocks.size(); b++) {
            Block block = blocks.get(b);
            double[] pull = block.pull(direction[b]);
            priorSlope += Vectors.dot(pull, block.utilities());
            priorCurvature += Vectors.dot(pull, direction[b]);
        }
        double longest = 0;
        for (double moved : change) {
            longest = Math.abs(moved) > longest ? Math.abs(moved) : longest;
        }
        double length =
                Math.min(slope / (loss.curvatureAlong(evidence, change) + priorCurvature), LONGEST_MOVE / longest);
        for (int tries = 0; tries < 8 && length > 0; tries++, length *= 0.4) {
            double[] moved = Vectors.plus(scores, length, change);
            Evidence there = loss.at(moved);
            double gained = evidence.loss() - there.loss() - length * priorSlope - length * length * priorCurvature / 2;
            if (gained > 0.15 * length * slope) {
                for (int b = 0; b < blocks.size(); b++) {
                    blocks.set(b, blocks.get(b).with(Vectors.plus(blocks.get(b).utilities(), length, direction[b])));
                }
                base = Vectors.plus(base, length, direction[blocks.size()]);
                scores = moved;
                evidence = there;
                return gained;
            }
        }
        return 0;
    }

    private static double dot(double[][] a, double[][] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += Vectors.dot(a[i], b[i]);
        }
        return sum;
    }
}
