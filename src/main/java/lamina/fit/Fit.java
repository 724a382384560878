package lamina.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.Variables;
import lamina.fit.loss.CorrelatedClassLoss;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import lamina.fit.sums.Workers;

/** Features fitted together, as a sum, to the training rows. It never changes: each operation gives a new one. */
public final class Fit {
    private static final double RANKING_TOLERANCE = 0.04;
    private static final double PRICING_TOLERANCE = 0.01;
    private static final double REFIT_TOLERANCE = 0.001;

    private static final int MOST_REFITTED = 8;
    private static final int RESTRICTED_PASSES = 3;

    private final Variables variables;
    private final Loss loss;
    private final Guidance guidance;
    private final double[] base;
    private final List<Block> blocks;
    private final double[] scores;
    private final Evidence evidence;
    private final double codeLength;

    private Fit(
            Variables variables,
            Loss loss,
            Guidance guidance,
            double[] base,
            List<Block> blocks,
            double[] scores,
            Evidence evidence) {
        this.variables = variables;
        this.loss = loss;
        this.guidance = guidance;
        this.base = base;
        this.blocks = List.copyOf(blocks);
        this.scores = scores;
        this.evidence = evidence;
        this.codeLength =
                evidence.loss() + blocks.stream().mapToDouble(Block::cost).sum();
    }

    /** The fit with no features. */
    public static Fit of(Variables variables, Loss loss, Guidance guidance) {
        Restriction restriction = guidance.baseRestriction();
        double[] base = restriction == null
                ? loss.usual()
                : restriction.project(loss.usual(), Vectors.repeat(new double[] {1}, loss.outputs()));
        double[] scores = Vectors.repeat(base, variables.rows());
        return new Fit(variables, loss, guidance, base, List.of(), scores, loss.at(scores));
    }

    public Variables variables() {
        return variables;
    }

    public Loss loss() {
        return loss;
    }

    public List<Block> blocks() {
        return blocks;
    }

    public Evidence evidence() {
        return evidence;
    }

    double[] base() {
        return base;
    }

    /** Per row and output. */
    public double[] scores() {
        return scores;
    }

    /** The nats that it takes to write down the features and then the targets. Assurance is a fall in this. */
    public double codeLength() {
        return codeLength;
    }

    /** The blocks that most overlap some columns, as many as one pass of this much work can visit. */
    public Predicate<Block> neighbours(Set<String> columns, double work) {
        Set<Block> near = Collections.newSetFromMap(new IdentityHashMap<>());
        double left = work / loss.outputs();
        IdentityHashMap<Block, Double> overlaps = new IdentityHashMap<>();
        blocks.forEach(block -> overlaps.put(block, block.overlap(columns)));
        boolean all = blocks.stream().mapToLong(block -> block.design().size()).sum() <= left;
        for (Block block : blocks.stream()
                .sorted(Comparator.comparing(block -> -overlaps.getOrDefault(block, 0.0)))
                .toList()) {
            left -= block.design().size();
            if (all || (left >= 0 && overlaps.getOrDefault(block, 0.0) > 0)) {
                near.add(block);
            }
        }
        return near::contains;
    }

    /** The loss of the classes; half a nat a row for a numeric target, whose loss has no zero. */
    public double unexplained() {
        return loss instanceof NumberLoss ? Arrays.stream(loss.weights()).sum() / 2 : evidence.loss();
    }

    /** Whether each row's own class is likelier than all others together. Never for a numeric target. */
    public boolean consistent() {
        double[] gradient = evidence.perClass().gradient();
        return !(loss instanceof NumberLoss)
                && IntStream.range(0, gradient.length)
                        .allMatch(i -> Math.abs(gradient[i]) < loss.weights()[i / loss.outputs()] / 2);
    }

    /** With more blocks fitted, and with those of the present ones that {@code refit} selects. */
    public Fit plus(List<Block> added, Predicate<Block> refit) {
        return plus(added, refit, PRICING_TOLERANCE);
    }

    /** The same, for ranking candidates. With many classes each step is dear and gains little, so it stops sooner. */
    public Fit roughlyPlus(List<Block> added, Predicate<Block> refit) {
        return plus(added, refit, loss.outputs() > 1 ? RANKING_TOLERANCE : PRICING_TOLERANCE);
    }

    private Fit plus(List<Block> added, Predicate<Block> refit, double tolerance) {
        List<Block> all = Stream.concat(blocks.stream(), added.stream()).toList();
        Fit start =
                added.stream().anyMatch(Block::fixed) ? replacing(List.of(), added) : at(base, all, scores, evidence);
        return start.fitted(b -> b >= blocks.size() || refit.test(all.get(b)), tolerance);
    }

    /** Without some blocks. Those of the others that {@code refit} selects are fitted again. */
    public Fit minus(Predicate<Block> dropped, Predicate<Block> refit) {
        Fit rest = replacing(blocks.stream().filter(dropped).toList(), List.of());
        return rest.fitted(b -> refit.test(rest.blocks.get(b)), REFIT_TOLERANCE);
    }

    /** With some blocks in the place of others, each with the utilities that it has. The base keeps the mean score. */
    public Fit replacing(List<Block> removed, List<Block> added) {
        double[] change = new double[scores.length];
        removed.forEach(block -> block.design().addTo(change, Vectors.times(-1, block.utilities()), loss.outputs()));
        added.forEach(block -> block.design().addTo(change, block.utilities(), loss.outputs()));
        double[] mean = Vectors.times(
                guidance.baseRestriction() == null ? 1.0 / variables.rows() : 0,
                Vectors.totals(change, loss.outputs()));
        double[] newScores = Vectors.plus(Vectors.plus(scores, 1, change), -1, Vectors.repeat(mean, variables.rows()));
        return at(
                Vectors.plus(base, -1, mean),
                Stream.concat(blocks.stream().filter(block -> !removed.contains(block)), added.stream())
                        .toList(),
                newScores,
                loss.at(newScores));
    }

    /** With these blocks in place of its own, each with the utilities that it has. Only the base is fitted again. */
    public Fit as(List<Block> others) {
        Fit replaced = replacing(
                blocks.stream().filter(block -> !others.contains(block)).toList(),
                others.stream().filter(block -> !blocks.contains(block)).toList());
        return at(replaced.base, others, replaced.scores, replaced.evidence).fitted(b -> false, REFIT_TOLERANCE);
    }

    /** With every fitted utility multiplied by a share, to make room for more blocks whose utilities are given. */
    public Fit sharing(double share, List<Block> given) {
        Stream<Block> weakened = blocks.stream()
                .map(block -> block.fixed() ? block : block.with(Vectors.times(share, block.utilities())));
        return as(Stream.concat(weakened, given.stream()).toList());
    }

    /** With more blocks whose utilities are settled, and the scores and evidence that follow. */
    public Fit with(List<Block> settled, double[] newScores, Evidence newEvidence) {
        return at(base, Stream.concat(blocks.stream(), settled.stream()).toList(), newScores, newEvidence);
    }

    /** The scores of all rows, with the utilities fitted again as if some rows had never been seen. */
    public double[] scoresWithout(IntPredicate held) {
        double[] weights = loss.weights().clone();
        Arrays.setAll(weights, row -> held.test(row) ? Loss.NO_WEIGHT : weights[row]);
        Loss rest = loss.weighted(weights);
        List<Block> free = blocks.stream().filter(block -> !block.fixed()).toList();
        Fit start = at(rest, base, free, scores, rest.at(scores));
        return new Fitter(start, true, block -> false, 0, PRICING_TOLERANCE).fit().scores;
    }

    /** With all utilities and spreads fitted again. */
    public Fit refitted() {
        return fitted(b -> true, REFIT_TOLERANCE);
    }

    /** Refitted under priors that expect like utilities for classes that have had like utilities so far. */
    public Fit withCorrelatedClasses() {
        CorrelatedClassLoss correlated = CorrelatedClassLoss.of(loss, blocks);
        UnaryOperator<double[]> rotated = values -> correlated.perDirection(loss.perClass(values));
        double[] newScores = rotated.apply(scores);
        List<Block> newBlocks = blocks.stream()
                .map(block -> block.with(rotated.apply(block.utilities())))
                .toList();
        return at(correlated, rotated.apply(base), newBlocks, newScores, correlated.at(newScores))
                .refitted();
    }

    /** What weak effects would gain together if they did not overlap: a quick guess at their assurance. */
    public double guess(List<Block> weak) {
        return PriorSpreads.gainTogether(Workers.map(weak, this::gains))
                - weak.stream().mapToDouble(block -> block.proposal().cost()).sum();
    }

    /** What one block would gain if the loss were a parabola. */
    public double guess(Block block) {
        return PriorSpreads.top(gains(block)) - block.proposal().cost();
    }

    private double[] gains(Block block) {
        Hessian curvature = evidence.hessian(block.design());
        return PriorSpreads.gains(
                block.proposal().prior(), curvature, evidence.centredGradient(block.design(), curvature), 1);
    }

    /** Fits freely; then moves what is restricted to the nearest allowed values, and fits the rest around it. */
    private Fit fitted(IntPredicate free, double tolerance) {
        Fit unrestricted = solved(free, true, tolerance);
        Restriction onBase = guidance.baseRestriction();
        if (onBase == null
                && IntStream.range(0, blocks.size())
                        .filter(free)
                        .allMatch(b -> blocks.get(b).restriction() == null)) {
            return unrestricted;
        }
        IntPredicate plain = b -> free.test(b) && blocks.get(b).restriction() == null;
        int[] held = IntStream.range(0, blocks.size())
                .filter(free)
                .filter(plain.negate())
                .toArray();
        Fit fit = unrestricted.projected(held).solved(plain, onBase == null, tolerance);
        // Restricted blocks that overlap were fitted to offset each other, so each is fitted again beside the rest as
        // they now are.
        boolean lossy = held.length > 1 && held.length <= MOST_REFITTED && fit.codeLength > unrestricted.codeLength + 1;
        for (int pass = 0; lossy && pass < RESTRICTED_PASSES; pass++) {
            double before = fit.codeLength;
            for (int one : held) {
                Fit tried = fit.solved(b -> b == one, onBase == null, tolerance)
                        .projected(one)
                        .solved(b -> false, onBase == null, tolerance);
                fit = tried.codeLength < fit.codeLength ? tried : fit;
            }
            fit = fit.solved(plain, onBase == null, tolerance);
            lossy = fit.codeLength < before - 1;
        }
        return fit;
    }

    /** With the base and these blocks at the nearest values that their restrictions allow. */
    private Fit projected(int... held) {
        Restriction onBase = guidance.baseRestriction();
        double[] newBase = onBase == null ? base : onBase.project(base, evidence.totalCurvature());
        double[] newScores = Vectors.plus(scores, 1, Vectors.repeat(Vectors.plus(newBase, -1, base), variables.rows()));
        List<Block> moved = new ArrayList<>(blocks);
        for (int b : held) {
            Block block = blocks.get(b);
            double[] allowed =
                    Objects.requireNonNull(block.restriction()).project(block.utilities(), block.precisions());
            block.design().addTo(newScores, Vectors.plus(allowed, -1, block.utilities()), loss.outputs());
            moved.set(b, block.with(allowed));
        }
        return at(newBase, moved, newScores, loss.at(newScores));
    }

    private Fit solved(IntPredicate asked, boolean baseFree, double tolerance) {
        IntPredicate free = b -> asked.test(b) && !blocks.get(b).fixed();
        int[] moving = IntStream.range(0, blocks.size()).filter(free).toArray();
        // Weak effects choose their spreads together, so some of them cannot do it without the others.
        boolean allWeak = IntStream.range(0, blocks.size())
                .allMatch(b -> free.test(b) || !blocks.get(b).proposal().weak());
        Predicate<Block> tunable =
                block -> allWeak || block.fresh() || !block.proposal().weak();
        double fixedFreedom = IntStream.range(0, blocks.size())
                .filter(free.negate())
                .mapToDouble(b -> blocks.get(b).freedom())
                .sum();
        Fit start = at(base, Arrays.stream(moving).mapToObj(blocks::get).toList(), scores, evidence);
        Fit end = new Fitter(start, baseFree, tunable, fixedFreedom, tolerance).fit();
        List<Block> fitted = new ArrayList<>(blocks);
        for (int i = 0; i < moving.length; i++) {
            fitted.set(moving[i], end.blocks.get(i));
        }
        return end.at(end.base, fitted, end.scores, end.evidence);
    }

    Fit at(Loss newLoss, double[] newBase, List<Block> newBlocks, double[] newScores, Evidence newEvidence) {
        return new Fit(variables, newLoss, guidance, newBase, newBlocks, newScores, newEvidence);
    }

    private Fit at(double[] newBase, List<Block> newBlocks, double[] newScores, Evidence newEvidence) {
        return at(loss, newBase, newBlocks, newScores, newEvidence);
    }

    /** The loss with a nat for each number that its last blocks were free to fit: what as many new rows would have. */
    public double expectedLoss(int lastBlocks) {
        return evidence.loss()
                + blocks.stream()
                        .skip(Math.max(0, blocks.size() - lastBlocks))
                        .mapToDouble(block -> OverlapCorrection.freedom(
                                block,
                                evidence.hessian(block.design()),
                                block.shrinkage().room()))
                        .sum();
    }
}
