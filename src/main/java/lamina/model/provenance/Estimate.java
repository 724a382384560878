package lamina.model.provenance;

/**
 * The score to expect on new rows, measured by repeating the whole search without the rows that were scored.
 *
 * @param score accuracy from 0 to 1, or R² for a numeric target
 * @param error its standard error
 * @param baseline the score of always guessing the usual answer
 * @param method how it was measured, in words
 */
public record Estimate(double score, double error, double baseline, String method) {}
