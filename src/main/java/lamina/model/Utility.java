package lamina.model;

import java.util.List;

/**
 * What one member in a region adds to each of the model's outputs.
 *
 * @param precisions the inverse variance of each value: the paper's error, and the prior when more rows arrive
 * @param rows the training rows with a member in the region
 */
public record Utility(List<Double> values, List<Double> precisions, long rows) {}
