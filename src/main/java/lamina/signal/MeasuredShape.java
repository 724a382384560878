package lamina.signal;

import java.util.Optional;

/**
 * A shape's value at each row of a bank, less its mean and over its spread. A missing value is 0, and a made-up row's is
 * kept within the range of the real ones.
 */
record MeasuredShape(Shape shape, float[] values, double mean, double spread, double low, double high) {
    /** Values that differ by less than this share of their size differ only by rounding. */
    private static final double ROUNDING = 1e-9;

    /**
     * Nothing if it is the same at all the real rows, which come first.
     *
     * @param size about how large the numbers are that the values were computed from
     */
    static Optional<MeasuredShape> of(Shape shape, double[] raw, int real, double size) {
        int present = 0;
        double mean = 0;
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int row = 0; row < real; row++) {
            double value = raw[row];
            if (!Double.isNaN(value)) {
                present++;
                mean += value;
                low = value < low ? value : low;
                high = value > high ? value : high;
            }
        }
        mean /= present;
        double squares = 0;
        for (int row = 0; row < real; row++) {
            squares += Double.isNaN(raw[row]) ? 0 : (raw[row] - mean) * (raw[row] - mean);
        }
        double spread = Math.sqrt(squares / present);
        if (!(high - low > ROUNDING * size && spread > 0 && Double.isFinite(spread))) {
            return Optional.empty();
        }
        MeasuredShape measure = new MeasuredShape(shape, new float[raw.length], mean, spread, low, high);
        for (int row = 0; row < raw.length; row++) {
            measure.values[row] = (float) measure.standardised(raw[row], low, high);
        }
        return Optional.of(measure);
    }

    /** A value as it counts within these bounds. */
    double standardised(double value, double least, double most) {
        return Double.isNaN(value) ? 0 : ((value < least ? least : value > most ? most : value) - mean) / spread;
    }
}
