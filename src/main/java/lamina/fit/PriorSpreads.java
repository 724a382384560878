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
    private static final double[] LADDER =
            DoubleStream.iterate(LEAST, spread -> spread * 2).limit(12).toArray();
    /** Wide laws let the strongest of overlapping effects take all the credit, so they must be clearly better. */
    private static final double[] WIDTHS = {0.7, 2};

    private static final double WIDE_COST = 0.5;
    private static final double[][] LAWS = laws();
    /** What naming the law of the weak effects' spreads costs, in nats. */
    private static final double LAW_COST = 5;

    private PriorSpreads() {}

    /** A shrinkage for each block: a new one where it is tunable, and else its own. */
    static List<Shrinkage> choose(
            List<Block> blocks,
            List<Hessian> curvatures,
            Loss loss,
            Evidence evidence,
            IntPredicate tunable,
            double reach) {
        Shrinkage[] chosen = blocks.stream().map(Block::shrinkage).toArray(Shrinkage[]::new);
        int[] weak = IntStream.range(0, chosen.length)
                .filter(tunable)
                .filter(b -> blocks.get(b).proposal().weak())
                .toArray();
        OverlapCorrection crowding = loss instanceof NumberLoss
                ? OverlapCorrection.NONE
                : OverlapCorrection.of(
                        Arrays.stream(weak).mapToObj(blocks::get).toList(),
                        Arrays.stream(weak).mapToObj(curvatures::get).toList(),
                        evidence);
        Map<Integer, Map<Integer, double[]>> weakByArity = new TreeMap<>();
        for (int b : IntStream.range(0, chosen.length).filter(tunable).toArray()) {
            Block block = blocks.get(b);
            Hessian curvature = curvatures.get(b);
            double room = block.proposal().weak() ? crowding.room() : 1;
            // A fitted block is taken to be at rest, since overlapping blocks would each claim the same leftover slope.
            double[] left = block.fresh()
                    ? curvature.centred(
                            block.design().gather(evidence.gradient(), evidence.outputs()), evidence.totalGradient())
                    : block.pull(block.utilities());
            double[] without = Vectors.plus(left, room, curvature.times(block.utilities()));
            if (block.proposal().weak()) {
                weakByArity
                        .computeIfAbsent(block.proposal().family(), unused -> new TreeMap<>())
                        .put(b, gains(block.proposal().prior(), curvature, without, room));
            } else {
                chosen[b] = new Shrinkage(climb(block, curvature, without), 1, 0);
            }
        }
        for (Map<Integer, double[]> family : weakByArity.values()) {
            Iterator<Shrinkage> together = together(
                            List.copyOf(family.values()),
                            family.keySet().stream()
                                    .map(b -> blocks.get(b).spread())
                                    .toList(),
                            reach)
                    .iterator();
            for (int b : family.keySet()) {
                Shrinkage own = together.next();
                chosen[b] = new Shrinkage(own.spread(), crowding.room(), own.price() + crowding.price() / weak.length);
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

    /** A feature's gain at each rung of the ladder of spreads, when only this share of the curvature is its own. */
    static double[] gains(Prior prior, Hessian curvature, double[] gradient, double room) {
        double[] scaled = Vectors.times(1 / Math.sqrt(room), gradient);
        double[] gains = new double[LADDER.length];
        for (int rung = 0; rung < gains.length; rung++) {
            boolean falling = rung > 1 && gains[rung - 1] < gains[rung - 2] - 8;
            gains[rung] = falling
                    ? 2 * gains[rung - 1] - gains[rung - 2]
                    : new Posterior(curvature, prior, LADDER[rung] * Math.sqrt(room)).gain(scaled);
        }
        return gains;
    }

    /**
     * Spreads for weak effects, which are taken to be drawn from one law: none has the evidence to choose its own, and
     * together they do. Returns the choices; {@code gains} has a row of {@link #gains} for each effect.
     */
    private static List<Shrinkage> together(List<double[]> gains, List<Double> present, double reach) {
        List<double[]> odds = gains.stream().map(PriorSpreads::relative).toList();
        double[] law = bestLaw(odds);
        List<Shrinkage> choices = new ArrayList<>();
        for (double[] effect : odds) {
            double total = Vectors.dot(law, effect);
            double spread = 0;
            for (int rung = 0; rung < LADDER.length; rung++) {
                spread += law[rung] * effect[rung] / total * LADDER[rung];
            }
            double from = present.get(choices.size());
            spread = Math.max(from / reach, Math.min(from * reach, spread));
            double place = Math.min(LADDER.length - 1.001, Math.max(0, Math.log(spread / LEAST) / Math.log(2)));
            int below = (int) place;
            double atSpread = (1 - place + below) * effect[below] + (place - below) * effect[below + 1];
            choices.add(new Shrinkage(spread, 1, Math.max(0, Math.log(atSpread / total)) + LAW_COST / odds.size()));
        }
        return choices;
    }

    /** What weak effects gain together if they do not overlap. */
    static double gainTogether(List<double[]> gains) {
        List<double[]> odds = gains.stream().map(PriorSpreads::relative).toList();
        return logLikelihood(bestLaw(odds), odds)
                + gains.stream().mapToDouble(PriorSpreads::top).sum()
                - LAW_COST;
    }

    private static double[] bestLaw(List<double[]> odds) {
        double[] best = LAWS[0];
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < LAWS.length; i++) {
            double likelihood = logLikelihood(LAWS[i], odds) - (i < LAWS.length / 2 ? 0 : WIDE_COST * odds.size());
            if (likelihood > most) {
                most = likelihood;
                best = LAWS[i];
            }
        }
        return best;
    }

    private static double logLikelihood(double[] law, List<double[]> odds) {
        double sum = 0;
        for (double[] effect : odds) {
            sum += Math.log(Vectors.dot(law, effect));
        }
        return sum;
    }

    static double top(double[] gains) {
        return Arrays.stream(gains).max().orElseThrow();
    }

    private static double[] relative(double[] gains) {
        double top = top(gains);
        return Arrays.stream(gains).map(gain -> Math.exp(gain - top)).toArray();
    }

    /** Bell curves over the ladder, narrow and wide, about each rung. */
    private static double[][] laws() {
        List<double[]> laws = new ArrayList<>();
        for (double width : WIDTHS) {
            for (double centre = 0; centre < LADDER.length; centre += 0.5) {
                double[] law = new double[LADDER.length];
                for (int rung = 0; rung < law.length; rung++) {
                    law[rung] = Math.exp(-Math.pow((rung - centre) / width, 2) / 2) + 1e-9;
                }
                laws.add(Vectors.times(1 / Arrays.stream(law).sum(), law));
            }
        }
        return laws.toArray(double[][]::new);
    }
}
