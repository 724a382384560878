package lamina.fit;

import lamina.model.Feature;
import org.jspecify.annotations.Nullable;

/**
 * A feature that some method puts forward.
 *
 * @param cost of naming it, in nats: its columns, its regions and its members
 * @param weak whether it is one of many shrunken tables that share one naming cost
 * @param fixed its utilities, in the units of the model's sum, if they are given and not fitted
 */
public record Proposal(Feature feature, Prior prior, double cost, boolean weak, double @Nullable [] fixed) {
    public Proposal(Feature feature, Prior prior, double cost, boolean weak) {
        this(feature, prior, cost, weak, null);
    }

    /** Weak effects of one family bid together, and share a law of spreads: the tables of one arity, or the constructed axes. */
    public int family() {
        return arity() == 1 && cost > 0 ? 0 : arity();
    }

    /** The number of axes of a member. */
    public int arity() {
        return feature.members().get(0).axes().size();
    }

    /** The same table, paying for itself. */
    public Proposal alone(double ownCost) {
        return new Proposal(feature, prior, ownCost, false);
    }

    /** A feature that must pay for itself, with regions that are unrelated. */
    public static Proposal of(Feature feature, double cost) {
        return new Proposal(feature, Prior.independent(feature.cells()), cost, false);
    }
}
