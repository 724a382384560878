package lamina.model.provenance;

/**
 * The score to expect on new rows from a model of at most so many features, with no corrections.
 *
 * @param score as that of an {@link Estimate}
 * @param error its standard error
 */
public record SizeScore(int features, double score, double error) {}
