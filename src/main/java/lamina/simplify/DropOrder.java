package lamina.simplify;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/**
 * The order in which a fit would miss its features least, guessed without fitting. Each feature keeps its shape, and those
 * that stay may grow to make up for those that go, so of two that say the same, one is cheap. This is the optimal brain surgeon
 * of Hassibi and Stork, on one weight a feature.
 */
final class DropOrder {
    /** The overlaps are measured on about this many scores. */
    private static final int SAMPLE = 20_000;

    private static final double RIDGE = 1e-3;

    /** A feature, and about how far the predictions would move without it, in nats, once those before it have gone. */
    record Next(Block block, double loss) {}

    private DropOrder() {}

    static List<Next> of(Fit fit, Predicate<Block> droppable) {
        List<Block> blocks = fit.blocks().stream().filter(droppable).toList();
        double[][] inverse = inverse(overlaps(blocks, fit));
        double[] weights = Vectors.repeat(new double[] {1}, blocks.size());
        // What each would give back of the code length, so that of two that matter as little, the longer goes first.
        double[] refunds = blocks.stream()
                .mapToDouble(block -> block.price() - Vectors.dot(block.utilities(), block.pull(block.utilities())) / 2)
                .toArray();
        List<Integer> left =
                new ArrayList<>(IntStream.range(0, blocks.size()).boxed().toList());
        List<Next> order = new ArrayList<>();
        while (!left.isEmpty()) {
            double[] costs = new double[blocks.size()];
            left.forEach(b -> costs[b] = weights[b] * weights[b] / inverse[b][b] / 2);
            Integer gone = left.stream()
                    .min(Comparator.comparingDouble(b -> costs[b] - refunds[b]))
                    .orElseThrow();
            left.remove(gone);
            order.add(new Next(blocks.get(gone), costs[gone]));
            for (int b : left) {
                double share = inverse[b][gone] / inverse[gone][gone];
                weights[b] -= share * weights[gone];
                inverse[b] = Vectors.plus(inverse[b], -share, inverse[gone]);
            }
        }
        return order;
    }

    /** The curvature of the loss in one weight for each feature. Each one's own is measured on all rows. */
    private static BandMatrix overlaps(List<Block> blocks, Fit fit) {
        Evidence evidence = fit.evidence();
        int outputs = evidence.outputs();
        int size = Math.min(evidence.rows(), Math.max(1, SAMPLE / outputs));
        int[] rows = IntStream.range(0, size)
                .map(at -> (int) ((long) at * evidence.rows() / size))
                .toArray();
        double[] curvature = Vectors.select(evidence.curvature(), rows, outputs);
        BandMatrix overlaps = new BandMatrix(blocks.size(), blocks.size());
        List<double[]> parts = new ArrayList<>();
        for (Block block : blocks) {
            double[] part = new double[fit.scores().length];
            block.design().addTo(part, block.utilities(), outputs);
            part = Simpler.centred(part, evidence);
            double own = Evidence.freeShare(outputs) * Vectors.dot(Vectors.product(part, part), evidence.curvature());
            double[] some = Vectors.select(part, rows, outputs);
            double seen = Vectors.dot(Vectors.product(some, some), curvature);
            some = Vectors.times(seen > 0 ? Math.sqrt(own / seen) : 0, some);
            double[] weighted = Vectors.product(some, curvature);
            for (int other = 0; other < parts.size(); other++) {
                overlaps.add(parts.size(), other, Vectors.dot(weighted, parts.get(other)));
            }
            overlaps.add(parts.size(), parts.size(), own * (1 + 1e-9) + RIDGE);
            parts.add(some);
        }
        return overlaps;
    }

    private static double[][] inverse(BandMatrix matrix) {
        BandMatrix factor = matrix.factorPlus(0, matrix);
        return IntStream.range(0, matrix.size())
                .mapToObj(column -> {
                    double[] unit = new double[matrix.size()];
                    unit[column] = 1;
                    return factor.solve(unit);
                })
                .toArray(double[][]::new);
    }
}
