package lamina.knowledge;

import java.util.List;
import lamina.assurance.Scale;
import lamina.assurance.Superposition;
import lamina.model.Level;
import lamina.model.Member;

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
    Structure refined(Superposition finer) {
        return new PrimitivePattern(finer, this);
    }

    public Member specifier() {
        return members().get(0);
    }

    /** The kind of each axis. Only patterns of the same kinds can be overlaid. */
    public List<Scale> kinds() {
        return superposition().descriptor().scales();
    }
}
