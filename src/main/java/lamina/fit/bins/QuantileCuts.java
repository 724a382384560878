package lamina.fit.bins;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.table.Sorting;

/** Chooses the thresholds at which a numeric column may be cut. */
public final class QuantileCuts {
    /** So many numbers place some hundred quantiles well enough. */
    private static final int SAMPLE = 1 << 15;

    /** With fewer values in the sample, it matters which rare ones it has missed. */
    private static final int MANY_VALUES = 200;

    private QuantileCuts() {}

    /** The numbers within a bound, in rising order; of very many with many values, a sample with the least and the greatest. */
    public static double[] sorted(double[] numbers, double bound) {
        if (numbers.length > 2 * SAMPLE) {
            double[] sample = new SplittableRandom(0)
                    .ints(SAMPLE, 0, numbers.length)
                    .mapToDouble(row -> numbers[row])
                    .toArray();
            double least = Double.POSITIVE_INFINITY;
            double greatest = Double.NEGATIVE_INFINITY;
            for (double number : numbers) {
                least = number < least && number >= -bound ? number : least;
                greatest = number > greatest && number <= bound ? number : greatest;
            }
            sample[0] = least;
            sample[1] = greatest;
            sample = Sorting.within(sample, bound);
            if (distinct(sample) > MANY_VALUES) {
                return sample;
            }
        }
        return Sorting.within(numbers, bound);
    }

    /** At most {@code bins - 1} cuts that share the rows about evenly; a frequent value gets a bin of its own. */
    public static double[] of(double[] sorted, int bins) {
        int distinct = distinct(sorted);
        DoubleStream.Builder cuts = DoubleStream.builder();
        int start = 0;
        int left = bins;
        for (int end = endOfRun(sorted, 0); end < sorted.length && left > 1; ) {
            int next = endOfRun(sorted, end);
            distinct--;
            if (distinct < left || end - start + (next - end) / 2.0 >= (sorted.length - start) / (double) left) {
                cuts.add(between(sorted[end - 1], sorted[end]));
                start = end;
                left--;
            }
            end = next;
        }
        return cuts.build().toArray();
    }

    public static int distinct(double[] sorted) {
        int distinct = 0;
        for (int i = 0; i < sorted.length; i = endOfRun(sorted, i)) {
            distinct++;
        }
        return distinct;
    }

    /** A short decimal near the middle, from {@code low} up to but not including {@code high}. */
    public static double between(double low, double high) {
        double middle = low / 2 + high / 2;
        BigDecimal exact = BigDecimal.valueOf(middle);
        for (int digits = 1; digits <= 15; digits++) {
            double cut =
                    exact.round(new MathContext(digits, RoundingMode.HALF_DOWN)).doubleValue();
            if (cut > low && cut < high && Math.abs(cut - middle) <= (high - low) / 4) {
                return neighbours(low, high) ? low : cut;
            }
        }
        return low;
    }

    /** The decimal with the fewest digits from {@code low} to {@code high}. */
    public static double shortest(double low, double high) {
        if (low <= 0 && high >= 0) {
            return 0;
        }
        BigDecimal middle = BigDecimal.valueOf(low / 2 + high / 2);
        return IntStream.rangeClosed(1, 16)
                .mapToDouble(digits -> middle.round(new MathContext(digits, RoundingMode.HALF_EVEN))
                        .doubleValue())
                .filter(number -> number >= low && number <= high)
                .findFirst()
                .orElse(low);
    }

    /** Whether two numbers follow each other in their last digit, as 3 and 4 or 300 and 400 do, in whatever unit. */
    private static boolean neighbours(double low, double high) {
        BigDecimal step =
                BigDecimal.valueOf(high).subtract(BigDecimal.valueOf(low)).stripTrailingZeros();
        return step.unscaledValue().equals(BigInteger.ONE)
                && (low == 0 || BigDecimal.valueOf(low).stripTrailingZeros().scale() <= step.scale());
    }

    private static int endOfRun(double[] sorted, int start) {
        int end = start;
        while (end < sorted.length && sorted[end] == sorted[start]) {
            end++;
        }
        return end;
    }
}
