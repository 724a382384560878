package lamina.pls0;

import java.util.List;
import lamina.model.Member;
import lamina.model.provenance.Level;
import lamina.model.wording.Wording;
import lamina.pls0.cluster.Split;
import lamina.select.Described;
import lamina.select.Transient;
import org.jspecify.annotations.Nullable;

/** A fact of one of the three knowledge levels: members under one utility descriptor. */
public abstract class Structure implements Described, Transient {
    private final Superposition superposition;
    private final @Nullable Structure refines;

    protected Structure(Superposition superposition, @Nullable Structure refines) {
        this.superposition = superposition;
        this.refines = refines;
    }

    public abstract Level level();

    /** The same members under another descriptor. */
    protected abstract Structure refined(Superposition finer);

    public Superposition superposition() {
        return superposition;
    }

    /** The structure that this one was split from, if any. */
    public @Nullable Structure refines() {
        return refines;
    }

    /** The names of the operators that generate its members. */
    public List<String> operators() {
        return List.of();
    }

    public List<Member> members() {
        return superposition.members();
    }

    public int memberCount() {
        return members().size();
    }

    /** Every input column that it reads. */
    public List<String> columns() {
        return List.copyOf(superposition.feature().columns());
    }

    /** The number of axes of a member. */
    public int arity() {
        return superposition.descriptor().arity();
    }

    /** The regions that have been made. One that is only suggested does not count. */
    public int regions() {
        return suggested() ? 0 : superposition.descriptor().regions().size();
    }

    /** Whether a screen has suggested a region that no split has made yet. Its assurance is then what that would give. */
    public boolean suggested() {
        return superposition.suggested();
    }

    /** The number of cells that a whole table over its subspace would have. */
    public int cells() {
        return superposition.cells();
    }

    /** Whether it has a region for every cell. */
    public boolean whole() {
        return superposition.descriptor().whole() != null;
    }

    /** The likelihood that it gains, less the cost of naming it, in nats. An estimate: selection prices it exactly. */
    public double assurance() {
        return superposition.assurance();
    }

    /** The share of its naming cost that it earns back. */
    public double earned() {
        return superposition.gain() / superposition.cost();
    }

    public Split trySplit() {
        return superposition.trySplit();
    }

    public Structure after(Split split) {
        return refined(superposition.after(split));
    }

    /** With a region for every cell, of at most this many levels an axis. */
    public Structure tabled(double levels) {
        return refined(superposition.whole((int) levels));
    }

    @Override
    public String describe() {
        return (suggested() ? "suggested " : "") + level().label() + ": "
                + (regions() == 0 && !suggested()
                        ? "the subspace " + Wording.of(members().get(0))
                        : Wording.of(superposition.feature()) + "; " + Described.assurance(assurance()));
    }
}
