package lamina.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;

/** Lets the data choose how strongly each feature's utilities are shrunk, by marginal likelihood. */
final class PriorSpreads {
    private static final double LEAST = 0.004;
    private static final double MOST = 24;
    private static final double STEP = 1.5;
    private static final double[] GRID =
            DoubleStream.iterate(LEAST, spread -> spread * 2).limit(12).toArray();
    /** Of the hyperpriors, in steps of the grid. A wide one lets the strongest of overlapping effects take all the credit. */
    private static final double[] WIDTHS = {0.7, 2};

    /** What a wide hyperprior must gain over a narrow one, in nats an effect. */
    private static final double WIDE_COST = 0.5;

    private static final double[][] HYPERPRIORS = hyperpriors();
    /** What naming the hyperprior of the weak effects' spreads costs, in nats. */
    private static final double HYPERPRIOR_COST = 5;

    private PriorSpreads() {}

    /** A shrinkage for each block: a new one where it is tunable, and else its own. */
    static List<Shrinkage> choose(
            List<Block> blocks,
            List<Hessian> curvatures,
            Loss loss,
            Evidence evidence,
            IntPredicate tunable,
            double mostFactor) {
        Shrinkage[] chosen = blocks.stream().map(Block::shrinkage).toArray(Shrinkage[]::new);
        int[] weak = IntStream.range(0, chosen.length)
                .filter(tunable)
                .filter(b -> blocks.get(b).proposal().weak())
                .toArray();
        OverlapCorrection overlap = loss instanceof NumberLoss
                ? OverlapCorrection.NONE
                : OverlapCorrection.of(
                        Arrays.stream(weak).mapToObj(blocks::get).toList(),
                        Arrays.stream(weak).mapToObj(curvatures::get).toList(),
                        evidence);
        Map<Integer, Map<Integer, double[]>> families = new TreeMap<>();
        for (int b : IntStream.range(0, chosen.length).filter(tunable).toArray()) {
            Block block = blocks.get(b);
            Hessian curvature = curvatures.get(b);
            double room = block.proposal().weak() ? overlap.room() : 1;
            // A fitted block is taken to be at its optimum, where its gradient equals its prior's pull.
            // With the measured gradient, overlapping blocks would each count the same remainder.
            double[] left =
                    block.fresh() ? evidence.centredGradient(block.design(), curvature) : block.pull(block.utilities());
            double[] without = Vectors.plus(left, room, curvature.times(block.utilities()));
            if (block.proposal().weak()) {
                families.computeIfAbsent(block.proposal().family(), unused -> new TreeMap<>())
                        .put(b, gains(block.proposal().prior(), curvature, without, room));
            } else {
                chosen[b] = new Shrinkage(climb(block, curvature, without), 1, 0);
            }
        }
        for (Map<Integer, double[]> family : families.values()) {
            Iterator<Shrinkage> together = together(
                            List.copyOf(family.values()),
                            family.keySet().stream()
                                    .map(b -> blocks.get(b).spread())
                                    .toList(),
                            mostFactor)
                    .iterator();
            for (int b : family.keySet()) {
                Shrinkage own = together.next();
                chosen[b] = new Shrinkage(own.spread(), overlap.room(), own.price() + overlap.price() / weak.length);
            }
        }
        return List.of(chosen);
    }

    /** Climbs from the block's spread to the best one, given the centred gradient without the block. */
    private static double climb(Block block, Hessian curvature, double[] gradient) {
        Prior prior = block.proposal().prior();
        double spread = block.spread();
        double best = new Posterior(curvature, prior, spread).gain(gradient);
        for (double step : new double[] {STEP, 1 / STEP}) {
            for (double next = spread * step; next >= LEAST && next <= MOST; next *= step) {
                double gain = new Posterior(curvature, prior, next).gain(gradient);
                if (gain <= best + 1e-3) {
                    break;
                }
                best = gain;
                spread = next;
            }
            if (spread != block.spread()) {
                break;
            }
        }
        return spread;
    }

    /** A feature's gain at each spread of the grid, when only this share of the curvature is its own. */
    static double[] gains(Prior prior, Hessian curvature, double[] gradient, double room) {
        double[] scaled = Vectors.times(1 / Math.sqrt(room), gradient);
        double[] gains = new double[GRID.length];
        for (int point = 0; point < gains.length; point++) {
            boolean falling = point > 1 && gains[point - 1] < gains[point - 2] - 8;
            gains[point] = falling
                    ? 2 * gains[point - 1] - gains[point - 2]
                    : new Posterior(curvature, prior, GRID[point] * Math.sqrt(room)).gain(scaled);
        }
        return gains;
    }

    /**
     * Spreads for weak effects, which are taken to be drawn from one hyperprior: none has the evidence to choose its own, and
     * together they do. Returns the choices; {@code gains} has a row of {@link #gains} for each effect.
     */
    private static List<Shrinkage> together(List<double[]> gains, List<Double> present, double mostFactor) {
        List<double[]> likelihoods = gains.stream().map(PriorSpreads::relative).toList();
        double[] hyperprior = bestHyperprior(likelihoods);
        List<Shrinkage> choices = new ArrayList<>();
        for (double[] effect : likelihoods) {
            double total = Vectors.dot(hyperprior, effect);
            double spread = 0;
            for (int point = 0; point < GRID.length; point++) {
                spread += hyperprior[point] * effect[point] / total * GRID[point];
            }
            double from = present.get(choices.size());
            spread = Math.max(from / mostFactor, Math.min(from * mostFactor, spread));
            double place = Math.min(GRID.length - 1.001, Math.max(0, Math.log(spread / LEAST) / Math.log(2)));
            int below = (int) place;
            double atSpread = (1 - place + below) * effect[below] + (place - below) * effect[below + 1];
            choices.add(new Shrinkage(
                    spread, 1, Math.max(0, Math.log(atSpread / total)) + HYPERPRIOR_COST / likelihoods.size()));
        }
        return choices;
    }

    /** What weak effects gain together if they do not overlap. */
    static double gainTogether(List<double[]> gains) {
        List<double[]> likelihoods = gains.stream().map(PriorSpreads::relative).toList();
        return logLikelihood(bestHyperprior(likelihoods), likelihoods)
                + gains.stream().mapToDouble(PriorSpreads::top).sum()
                - HYPERPRIOR_COST;
    }

    private static double[] bestHyperprior(List<double[]> likelihoods) {
        double[] best = HYPERPRIORS[0];
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < HYPERPRIORS.length; i++) {
            double likelihood = logLikelihood(HYPERPRIORS[i], likelihoods)
                    - (i < HYPERPRIORS.length / 2 ? 0 : WIDE_COST * likelihoods.size());
            if (likelihood > most) {
                most = likelihood;
                best = HYPERPRIORS[i];
            }
        }
        return best;
    }

    private static double logLikelihood(double[] hyperprior, List<double[]> likelihoods) {
        double sum = 0;
        for (double[] effect : likelihoods) {
            sum += Math.log(Vectors.dot(hyperprior, effect));
        }
        return sum;
    }

    static double top(double[] gains) {
        return Arrays.stream(gains).max().orElseThrow();
    }

    /** Likelihoods, relative to the greatest. */
    private static double[] relative(double[] gains) {
        double top = top(gains);
        return Arrays.stream(gains).map(gain -> Math.exp(gain - top)).toArray();
    }

    /** Log-normal distributions over the grid of spreads: narrow ones, then wide ones, with centres half a step apart. */
    private static double[][] hyperpriors() {
        List<double[]> hyperpriors = new ArrayList<>();
        for (double width : WIDTHS) {
            for (double centre = 0; centre < GRID.length; centre += 0.5) {
                double[] hyperprior = new double[GRID.length];
                for (int point = 0; point < hyperprior.length; point++) {
                    hyperprior[point] = Math.exp(-Math.pow((point - centre) / width, 2) / 2) + 1e-9;
                }
                hyperpriors.add(Vectors.times(1 / Arrays.stream(hyperprior).sum(), hyperprior));
            }
        }
        return hyperpriors.toArray(double[][]::new);
    }
}
