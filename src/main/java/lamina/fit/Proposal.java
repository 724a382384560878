package lamina.fit;

import lamina.model.Feature;

/**
 * A feature that some method puts forward.
 *
 * @param cost of naming it, in nats: its columns, its regions and its members
 * @param weak whether it is one of many shrunken tables that share one naming cost
 */
public record Proposal(Feature feature, Prior prior, double cost, boolean weak) {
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
        return new Proposal(feature, Prior.independent(feature.regions().size()), cost, false);
    }
}
