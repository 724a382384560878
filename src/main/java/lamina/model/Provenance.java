package lamina.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a model came to be. It is for display and for checks; no prediction depends on it.
 *
 * @param dataHash SHA-256 of the examples
 * @param settings the options and settings in force, sorted by name
 * @param estimate absent when it was not asked for, or the rows were too few
 */
public record Provenance(
        String version,
        String dataHash,
        long rows,
        Map<String, String> settings,
        @Nullable Estimate estimate,
        RuleRecord rules) {}
