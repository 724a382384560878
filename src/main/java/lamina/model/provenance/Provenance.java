package lamina.model.provenance;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a model came to be. It is for display and for checks; no prediction depends on it, though its interval does.
 *
 * @param dataHash SHA-256 of the examples
 * @param settings the options and settings in force, sorted by name
 * @param estimate absent when it was not asked for, or the rows were too few
 * @param columns the names of all the input columns of the training rows, read or not
 * @param coverage where the training rows lay along each column
 * @param unfinished what the search left untried for want of budget, in words
 * @param mistyped the targets that the last batch of rows was learned without
 * @param errors how far off a numeric prediction is; absent for classes, and in a model of format 1
 */
public record Provenance(
        String version,
        String dataHash,
        long rows,
        Map<String, String> settings,
        @Nullable Estimate estimate,
        RuleRecord rules,
        List<String> columns,
        Map<String, Coverage> coverage,
        List<String> unfinished,
        List<Double> mistyped,
        @Nullable ErrorQuantiles errors) {
    /** Among the settings of a model whose search saw only a sample: the rows of that. */
    public static final String SAMPLED_ROWS = "sampled-rows";

    /** Of a model whose rows and search are not known. */
    public Provenance(
            String version,
            String dataHash,
            long rows,
            Map<String, String> settings,
            @Nullable Estimate estimate,
            RuleRecord rules) {
        this(version, dataHash, rows, settings, estimate, rules, List.of(), Map.of(), List.of(), List.of(), null);
    }

    /** The same, with what is known only once all the searches are done. */
    public Provenance finished(String hash, Map<String, String> allSettings, @Nullable Estimate measured) {
        return new Provenance(
                version, hash, rows, allSettings, measured, rules, columns, coverage, unfinished, mistyped, errors);
    }

    public Provenance withErrors(@Nullable ErrorQuantiles measured) {
        return new Provenance(
                version, dataHash, rows, settings, estimate, rules, columns, coverage, unfinished, mistyped, measured);
    }

    /** What the repeated searches show, if there were any. */
    public Optional<HeldOut> heldOut() {
        return Optional.ofNullable(estimate).map(Estimate::heldOut);
    }
}
