package lamina.model.provenance;

/**
 * The score to expect on new rows from a model of at most so many features, with no corrections.
 *
 * @param measure {@code R2}, {@code accuracy}, or {@code AUC} where a class is rare
 * @param error the score's standard error
 */
public record SizeScore(int features, String measure, double score, double error) {}
