package lamina.fit;

import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Vectors;

/** What is believed of a feature's utilities before the data: a normal distribution, up to a spread that the data chooses. */
public final class Prior {
    private final BandMatrix precision;
    private final double logDeterminant;

    Prior(BandMatrix precision) {
        this.precision = precision;
        this.logDeterminant = precision.factorPlus(0, precision).logDeterminant();
    }

    /** Each region's utility lies near zero, whatever the others'. */
    public static Prior independent(int regions) {
        BandMatrix precision = new BandMatrix(regions, 0);
        for (int region = 0; region < regions; region++) {
            precision.add(region, region, 1);
        }
        return new Prior(precision);
    }

    /** The same belief, where each region has become part of one of fewer, or of none (-1) and then has no utility. */
    public Prior joined(int[] into, int regions) {
        return independent() ? independent(regions) : new Prior(precision.summed(into, regions));
    }

    /** Whether it ties no region to another. */
    public boolean independent() {
        return precision.width() == 0;
    }

    /** The precision matrix at a spread of 1. */
    BandMatrix precision() {
        return precision;
    }

    double logDeterminant(double spread) {
        return logDeterminant - 2 * precision.size() * Math.log(spread);
    }

    /** The precision matrix times the utilities: how hard the prior pulls each towards zero. */
    double[] pull(double[] utilities, double spread) {
        int outputs = utilities.length / precision.size();
        double[] pull = new double[utilities.length];
        for (int k = 0; k < outputs; k++) {
            Vectors.setOutput(pull, k, outputs, precision.times(Vectors.output(utilities, k, outputs)));
        }
        return Vectors.times(1 / (spread * spread), pull);
    }
}
