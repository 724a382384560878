package lamina.pls0.cluster;

import java.util.List;
import lamina.fit.bins.Scale;
import lamina.model.Member;
import lamina.model.provenance.Level;
import lamina.pls0.Structure;
import lamina.pls0.Superposition;
import lamina.pls0.overlay.Recruitment;

/** Knowledge level 1: one subspace specifier with its utility descriptor. */
public final class PrimitivePattern extends Structure {

    public PrimitivePattern(Superposition superposition) {
        super(superposition, null);
    }

    private PrimitivePattern(Superposition superposition, Structure refines) {
        super(superposition, refines);
    }

    @Override
    public Level level() {
        return Level.PATTERN;
    }

    @Override
    protected Structure refined(Superposition finer) {
        return new PrimitivePattern(finer, this);
    }

    public Member specifier() {
        return members().get(0);
    }

    /** How many subspaces its descriptor could be laid on. */
    public double places() {
        return Recruitment.choices(superposition());
    }

    /** The kind of each axis. Only patterns of the same kinds can be overlaid. */
    public List<Scale> kinds() {
        return superposition().descriptor().scales();
    }
}
