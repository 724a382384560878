package lamina.model.provenance;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How far off a numeric prediction is on new rows. Each error is divided by its prediction to half the power.
 *
 * @param power of the mean, to which the loss takes the variance to be in proportion
 * @param whole whether every target was a whole number
 * @param bands from small predictions to large, since no power fits all errors
 */
public record ErrorQuantiles(double power, boolean whole, List<Band> bands) {
    /** The greatest probability that an interval can have. */
    public static final double MOST = 0.999;

    private static final double[] LOWER = {
        0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4
    };

    /** The share of the errors that lie below each quantile. */
    public static final List<Double> LEVELS = DoubleStream.concat(
                    Arrays.stream(LOWER).flatMap(level -> DoubleStream.of(level, 1 - level)), DoubleStream.of(0.5))
            .sorted()
            .boxed()
            .toList();

    /**
     * The errors of the predictions around one size.
     *
     * @param rows how many errors were measured
     */
    public record Band(double prediction, long rows, List<Double> quantiles) {
        /** The error that this share of all lie below. */
        public double quantile(double level) {
            return interpolated(LEVELS, quantiles, level);
        }
    }

    /** The numbers between which a new row's target lies with this probability. */
    public record Interval(double low, double high) {}

    /** What an error of this prediction is divided by. */
    public static double scale(double prediction, double power) {
        return StrictMath.pow(prediction, power / 2);
    }

    /** Straight lines through some points, whose places never fall; beyond them, the end's value. */
    public static double interpolated(List<Double> places, List<Double> values, double at) {
        int next = 0;
        while (next < places.size() && places.get(next) < at) {
            next++;
        }
        if (next == 0 || next == places.size()) {
            return values.get(Math.max(0, next - 1));
        }
        double along = (at - places.get(next - 1)) / (places.get(next) - places.get(next - 1));
        return values.get(next - 1) + along * (values.get(next) - values.get(next - 1));
    }

    /** The interval around a prediction, where no target can be below {@code least}. */
    public Interval around(double prediction, double probability, double least) {
        return new Interval(
                Math.max(least, bound(prediction, (1 - probability) / 2)),
                Math.max(least, bound(prediction, (1 + probability) / 2)));
    }

    private double bound(double prediction, double level) {
        double error = interpolated(
                bands.stream().map(Band::prediction).toList(),
                bands.stream().map(band -> band.quantile(level)).toList(),
                prediction);
        double bound = prediction + error * scale(prediction, power);
        // A bound of 0.01 on a count would leave out all the zeros.
        return whole ? Math.rint(bound) + 0.0 : bound;
    }

    /** Whether its numbers are all there, and in order. */
    public boolean sound() {
        return power >= 0
                && power <= 2
                && !bands.isEmpty()
                && rising(bands.stream().map(Band::prediction).toList())
                && bands.stream()
                        .allMatch(band ->
                                band.rows > 0 && band.quantiles.size() == LEVELS.size() && rising(band.quantiles));
    }

    private static boolean rising(List<Double> numbers) {
        return numbers.stream().allMatch(Double::isFinite)
                && IntStream.range(1, numbers.size()).allMatch(at -> numbers.get(at - 1) <= numbers.get(at));
    }
}
