package lamina.model;

import java.util.List;
import java.util.stream.IntStream;

/**
 * What one member in a region adds to each of the model's outputs.
 *
 * @param precisions the inverse variance of each value: the paper's error, and the prior when more rows arrive
 * @param rows the training rows with a member in the region
 */
public record Utility(List<Double> values, List<Double> precisions, long rows) {
    /** With each output's value moved. */
    public Utility plus(double[] move) {
        return new Utility(
                IntStream.range(0, move.length)
                        .mapToObj(output -> values.get(output) + move[output] + 0.0)
                        .toList(),
                precisions,
                rows);
    }
}
