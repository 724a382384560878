package lamina.model;

import java.util.List;
import java.util.Map;

/**
 * Where the training rows lay along one column.
 *
 * @param deciles of a number, from the least value to the greatest; none for a text
 * @param shares of the rows with each text; none for a number
 */
public record Coverage(List<Double> deciles, Map<String, Double> shares) {}
