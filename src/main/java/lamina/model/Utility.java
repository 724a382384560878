package lamina.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one member in a region adds to each of the model's outputs.
 *
 * @param precisions the inverse variance of each value: the paper's error, and the prior when more rows arrive
 * @param rows the training rows with a member in the region
 * @param errors the standard error of each value, with the feature's other utilities and the base free, and the other
 *     features as they are; absent for the base, for corrections and given utilities, and in a model of format 1
 */
public record Utility(
        List<Double> values,
        List<Double> precisions,
        long rows,
        @Nullable List<Double> errors) {
    public Utility(List<Double> values, List<Double> precisions, long rows) {
        this(values, precisions, rows, null);
    }

    /** With these standard errors, rounded. */
    public Utility withErrors(double[] standard) {
        return new Utility(
                values,
                precisions,
                rows,
                Arrays.stream(standard)
                        .map(error -> Double.isFinite(error) ? error : Double.MAX_VALUE / 8)
                        .mapToObj(error -> new BigDecimal(error, new MathContext(3)).doubleValue())
                        .toList());
    }

    /** The standard error of one output's value, or 0 if none is known. */
    public double error(int output) {
        return errors == null ? 0 : errors.get(output);
    }

    /** With each output's value moved. */
    public Utility plus(double[] move) {
        return new Utility(
                IntStream.range(0, move.length)
                        .mapToObj(output -> values.get(output) + move[output] + 0.0)
                        .toList(),
                precisions,
                rows,
                errors);
    }
}
