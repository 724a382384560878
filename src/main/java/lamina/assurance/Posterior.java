package lamina.assurance;

/** What the data and a prior together say of one feature's utilities, by Laplace's approximation, with the base free. */
final class Posterior {
    private final Curvature curvature;
    private final Band[] factors;
    private final double[][] towardsBase;
    private final double[] baseRest;
    private final double price;

    Posterior(Curvature curvature, Prior prior, double spread) {
        int outputs = curvature.outputs();
        this.curvature = curvature;
        factors = new Band[outputs];
        towardsBase = new double[outputs][];
        baseRest = new double[outputs];
        double logRatio = -outputs * prior.logDeterminant(spread);
        for (int k = 0; k < outputs; k++) {
            double total = curvature.totals()[k];
            factors[k] = curvature.matrices()[k].factorPlus(1 / (spread * spread), prior.precision());
            towardsBase[k] = factors[k].solve(curvature.withBase()[k]);
            baseRest[k] = Math.max(total - Vectors.dot(curvature.withBase()[k], towardsBase[k]), 1e-12 * total);
            logRatio += factors[k].logDeterminant() + Math.log(baseRest[k] / total);
        }
        price = Evidence.freeShare(outputs) * logRatio / 2;
    }

    Curvature curvature() {
        return curvature;
    }

    /** The price of the fitted numbers in a marginal likelihood, in nats. */
    double price() {
        return price;
    }

    /** The Newton step in the utilities for a centred gradient. */
    double[] step(double[] gradient) {
        double[] step = new double[gradient.length];
        for (int k = 0; k < factors.length; k++) {
            double[] one = Vectors.output(gradient, k, factors.length);
            double along = Vectors.dot(towardsBase[k], one) / baseRest[k];
            Vectors.setOutput(step, k, factors.length, Vectors.plus(factors[k].solve(one), along, towardsBase[k]));
        }
        return step;
    }

    /** The log marginal likelihood that the feature gains, given the centred gradient without it. */
    double gain(double[] gradient) {
        return Vectors.dot(gradient, step(gradient)) / 2 - price;
    }
}
