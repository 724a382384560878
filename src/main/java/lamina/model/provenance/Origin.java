package lamina.model.provenance;

import java.util.List;

/**
 * Where a feature came from.
 *
 * @param method pls0, pls1, mrp or hfc; or boosting, for a correction
 * @param operators for a group, the operators that generate its members from the first
 * @param assurance the likelihood that it gained, less the cost of naming it, in nats, when it was accepted
 * @param rule the rule that formed it
 * @param lineage the firings that led to it, each after those it depends on; the last accepted it
 */
public record Origin(
        Level level, String method, List<String> operators, double assurance, RulePlace rule, List<Firing> lineage) {
    /** The method of the corrections. */
    public static final String BOOSTING = "boosting";

    /** The method of an exposure, whose utilities are given and not learned. */
    public static final String GIVEN = "given";
}
