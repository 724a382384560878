package lamina.pls0.overlay;

import java.util.List;
import java.util.Locale;
import lamina.model.Member;
import lamina.pls0.Superposition;
import lamina.pls0.cluster.PrimitivePattern;
import lamina.select.Described;
import lamina.select.Transient;

/**
 * A trial of subspaces on top of each other.
 *
 * @param ground the assurance of the best of them alone
 * @param perfect what it would gain if their utilities lined up perfectly: the sum of what each gains alone
 */
public record Overlay(Superposition superposition, double ground, double perfect) implements Described, Transient {
    /** One pattern's descriptor on its own subspace and another's. */
    public static Overlay of(PrimitivePattern one, PrimitivePattern other) {
        Superposition first = one.superposition();
        Superposition both = first.over(
                List.of(one.specifier(), other.specifier()), Recruitment.cost(Recruitment.choices(first), 2));
        return new Overlay(
                both,
                Math.max(one.assurance(), other.assurance()),
                first.gain() + first.over(other.members(), 0).gain());
    }

    /** Subspaces that have not been tried alone, so the overlay has only to earn a share of its cost. */
    public static Overlay of(Superposition superposition) {
        double share = superposition.screening().settings().number("earned-to-pursue");
        return new Overlay(superposition, (share - 1) * superposition.cost(), superposition.gain());
    }

    public List<Member> members() {
        return superposition.members();
    }

    public double assurance() {
        return superposition.assurance();
    }

    /** How far it falls short of a perfect overlay, in nats. */
    public double shortfall() {
        return perfect - superposition.gain();
    }

    @Override
    public String describe() {
        return String.format(
                Locale.ROOT,
                "overlay of %d subspaces; %s, against %.1f on the ground",
                members().size(),
                Described.assurance(assurance()),
                ground);
    }
}
