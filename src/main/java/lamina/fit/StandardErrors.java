package lamina.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.loss.Loss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import lamina.model.Utility;

/** How far a feature's fitted utilities may be off, by the posterior of that feature and the base. */
public final class StandardErrors {
    private final Loss loss;
    private final Evidence evidence;

    /** The corrections follow the training rows closely, so the noise is measured without them. */
    public StandardErrors(Fit fit) {
        loss = fit.loss();
        List<Block> corrections =
                fit.blocks().stream().filter(Block::correction).toList();
        evidence = (corrections.isEmpty() ? fit : fit.replacing(corrections, List.of())).evidence();
    }

    /** A block's utilities, each with its errors in the model's units. Corrections and given utilities get none. */
    public List<Utility> added(List<Utility> utilities, Block block) {
        return block.fixed() || block.correction()
                ? utilities
                : added(utilities, block, evidence.hessian(block.design()), loss);
    }

    /** The same for a fitted block whose curvature is known. */
    public static List<Utility> added(List<Utility> utilities, Block block, Hessian curvature, Loss loss) {
        int outputs = loss.outputs();
        Posterior posterior = new Posterior(curvature, block.proposal().prior(), block.spread());
        double[] origin = origin(block, curvature);
        double[][] loadings = IntStream.range(0, outputs)
                .mapToObj(k -> loss.perClass(IntStream.range(0, outputs)
                        .mapToDouble(at -> at == k ? 1 : 0)
                        .toArray()))
                .toArray(double[][]::new);
        List<Utility> measured = new ArrayList<>();
        for (int cell = 0; cell < utilities.size(); cell++) {
            double[] contrast = Vectors.times(-1, origin);
            for (int k = 0; k < outputs; k++) {
                contrast[cell * outputs + k] += 1;
            }
            double[] variances = Vectors.totals(Vectors.product(contrast, posterior.step(contrast)), outputs);
            measured.add(utilities
                    .get(cell)
                    .withErrors(IntStream.range(0, outputs)
                            .mapToDouble(label -> IntStream.range(0, outputs)
                                    .mapToDouble(k -> variances[k] * loadings[k][label] * loadings[k][label])
                                    .sum())
                            .map(variance -> loss.unit() * Math.sqrt(Math.max(0, variance)))
                            .toArray()));
        }
        return measured;
    }

    /**
     * The mix of the utilities that each is measured from. Where every member of every row is in some region, only
     * their differences count, so it is their mean. Else it is nothing: a member in no region.
     */
    private static double[] origin(Block block, Hessian curvature) {
        int outputs = curvature.outputs();
        double[] origin = new double[block.utilities().length];
        double[] all = Vectors.repeat(new double[] {1}, origin.length);
        double[] left = Vectors.totals(curvature.times(all), outputs);
        for (int k = 0; k < outputs; k++) {
            double[] counts = curvature.withBase()[k];
            double total = Arrays.stream(counts).sum();
            if (counts.length > 1 && total > 1e-6 * curvature.totals()[k] && Math.abs(left[k]) < 1e-6 * total) {
                Vectors.setOutput(origin, k, outputs, Vectors.times(1 / total, counts));
            }
        }
        return origin;
    }
}
