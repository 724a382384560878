package lamina.pls0.closure;

import java.util.List;
import lamina.fit.Operator;
import lamina.model.provenance.Level;
import lamina.pls0.Structure;
import lamina.pls0.Superposition;
import org.jspecify.annotations.Nullable;

/** Knowledge level 3: a class and the operators that generate it. */
public final class PatternGroup extends Structure {
    private final List<Operator> generators;

    public PatternGroup(Closure closure) {
        this(closure.superposition(), closure.operators(), null);
    }

    private PatternGroup(Superposition superposition, List<Operator> generators, @Nullable Structure refines) {
        super(superposition, refines);
        this.generators = generators;
    }

    @Override
    public Level level() {
        return Level.GROUP;
    }

    @Override
    protected Structure refined(Superposition finer) {
        return new PatternGroup(finer, generators, this);
    }

    @Override
    public List<String> operators() {
        return generators.stream().map(Operator::name).toList();
    }

    List<Operator> generators() {
        return generators;
    }

    /** The same members on a new round's evidence, with no region yet. */
    public PatternGroup anew(Superposition again) {
        return new PatternGroup(again, generators, null);
    }

    @Override
    public String describe() {
        return super.describe() + "; closed under " + String.join(", ", operators());
    }
}
