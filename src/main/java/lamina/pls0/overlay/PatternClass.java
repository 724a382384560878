package lamina.pls0.overlay;

import lamina.model.provenance.Level;
import lamina.pls0.Structure;
import lamina.pls0.Superposition;

/** Knowledge level 2: subspace specifiers that share one utility descriptor. */
public final class PatternClass extends Structure {
    public PatternClass(Superposition superposition) {
        super(superposition, null);
    }

    private PatternClass(Superposition superposition, Structure refines) {
        super(superposition, refines);
    }

    @Override
    public Level level() {
        return Level.CLASS;
    }

    @Override
    protected Structure refined(Superposition finer) {
        return new PatternClass(finer, this);
    }
}
