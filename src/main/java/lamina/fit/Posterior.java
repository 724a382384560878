package lamina.fit;

import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;

/** What the data and a prior together say of one feature's utilities, by Laplace's approximation, with the base free. */
public final class Posterior {
    private final Hessian curvature;
    private final BandMatrix[] factors;
    private final double[][] towardsBase;
    /** The Schur complement: the base's curvature once the utilities are free to follow it. */
    private final double[] baseComplement;

    private final double price;

    public Posterior(Hessian curvature, Prior prior, double spread) {
        int outputs = curvature.outputs();
        this.curvature = curvature;
        factors = new BandMatrix[outputs];
        towardsBase = new double[outputs][];
        baseComplement = new double[outputs];
        double logRatio = -outputs * prior.logDeterminant(spread);
        for (int k = 0; k < outputs; k++) {
            double total = curvature.totals()[k];
            factors[k] = curvature.matrices()[k].factorPlus(1 / (spread * spread), prior.precision());
            towardsBase[k] = factors[k].solve(curvature.withBase()[k]);
            baseComplement[k] = Math.max(total - Vectors.dot(curvature.withBase()[k], towardsBase[k]), 1e-12 * total);
            logRatio += factors[k].logDeterminant() + Math.log(baseComplement[k] / total);
        }
        price = Evidence.freeShare(outputs) * logRatio / 2;
    }

    Hessian curvature() {
        return curvature;
    }

    /** The Occam factor: what the marginal likelihood charges for the fitted numbers, in nats. */
    double price() {
        return price;
    }

    /** The Newton step in the utilities for a centred gradient. */
    public double[] step(double[] gradient) {
        double[] step = new double[gradient.length];
        for (int k = 0; k < factors.length; k++) {
            double[] one = Vectors.output(gradient, k, factors.length);
            double along = Vectors.dot(towardsBase[k], one) / baseComplement[k];
            Vectors.setOutput(step, k, factors.length, Vectors.plus(factors[k].solve(one), along, towardsBase[k]));
        }
        return step;
    }

    /** The log marginal likelihood that the feature gains, given the centred gradient without it. */
    public double gain(double[] gradient) {
        return Vectors.dot(gradient, step(gradient)) / 2 - price;
    }
}
