package lamina.model.provenance;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a feature came from.
 *
 * @param method pls0, pls1, mrp or hfc; or boosting, for a correction
 * @param operators for a group, the operators that generate its members from the first
 * @param assurance the likelihood that it gained, less the cost of naming it, in nats, when it was accepted
 * @param rule the rule that formed it
 * @param lineage the firings that led to it, each after those it depends on; the last accepted it
 * @param updates what each later update did to it, the earliest first; absent if there was none
 */
public record Origin(
        Level level,
        String method,
        List<String> operators,
        double assurance,
        RulePlace rule,
        List<Firing> lineage,
        @Nullable List<Revision> updates) {
    /** The method of the corrections. */
    public static final String BOOSTING = "boosting";

    /** The method of an exposure, whose utilities are given and not learned. */
    public static final String GIVEN = "given";

    /** Of a feature that no update has met. */
    public Origin(
            Level level,
            String method,
            List<String> operators,
            double assurance,
            RulePlace rule,
            List<Firing> lineage) {
        this(level, method, operators, assurance, rule, lineage, null);
    }

    public List<Revision> revisions() {
        return updates == null ? List.of() : updates;
    }

    /** After one more update. */
    public Origin after(Revision revision) {
        return new Origin(
                level,
                method,
                operators,
                assurance,
                rule,
                lineage,
                Stream.concat(revisions().stream(), Stream.of(revision)).toList());
    }
}
