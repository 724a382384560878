package lamina.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.DesignMatrix;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;

/**
 * Guesses the Newton step of a revision: each feature's own, as if it stood alone with the base. The curvature is the loss's, H,
 * plus the prior's, {@code S H S + A}, where S and A are diagonal.
 */
final class Preconditioner implements UnaryOperator<double[]> {
    /**
     * One feature in one output.
     *
     * @param complement the base's curvature once the utilities are free to follow it
     */
    private record Block(BandMatrix factor, double[] towardsBase, double complement) {}

    private final DesignMatrix designs;
    private final double[] totals;
    private final List<Block[]> blocks = new ArrayList<>();

    Preconditioner(DesignMatrix designs, Evidence evidence, double[] scale, double[] alone) {
        this.designs = designs;
        int outputs = evidence.outputs();
        totals = new double[outputs];
        Arrays.setAll(totals, k -> evidence.totalCurvature()[k] * (1 + scale[k] * scale[k]) + alone[k]);
        for (Hessian hessian : evidence.hessians(designs)) {
            double[] scales = designs.part(blocks.size(), scale);
            double[] added = designs.part(blocks.size(), alone);
            Block[] each = new Block[outputs];
            for (int k = 0; k < outputs; k++) {
                double[] own = Vectors.output(scales, k, outputs);
                BandMatrix loss = hessian.matrices()[k];
                BandMatrix prior = loss.scaled(own);
                double[] withBase = new double[own.length];
                for (int region = 0; region < own.length; region++) {
                    prior.add(region, region, added[region * outputs + k]);
                    withBase[region] = hessian.withBase()[k][region] * (1 + own[region] * scale[k]);
                }
                BandMatrix factor = loss.factorPlus(1, prior);
                double[] towardsBase = factor.solve(withBase);
                double complement = totals[k] - Vectors.dot(withBase, towardsBase);
                each[k] = new Block(factor, towardsBase, Math.max(complement, 1e-12 * totals[k]));
            }
            blocks.add(each);
        }
    }

    @Override
    public double[] apply(double[] gradient) {
        int outputs = totals.length;
        double[] base = new double[outputs];
        Arrays.setAll(base, k -> gradient[k] / totals[k]);
        double[][] steps = new double[blocks.size()][];
        for (int feature = 0; feature < steps.length; feature++) {
            steps[feature] = designs.part(feature, gradient);
            for (int k = 0; k < outputs; k++) {
                Block block = blocks.get(feature)[k];
                double[] own = Vectors.output(steps[feature], k, outputs);
                double move = (gradient[k] - Vectors.dot(block.towardsBase, own)) / block.complement;
                Vectors.setOutput(
                        steps[feature], k, outputs, Vectors.plus(block.factor.solve(own), -move, block.towardsBase));
                base[k] += move - gradient[k] / totals[k];
            }
        }
        return designs.vector(base, feature -> steps[feature]);
    }
}
