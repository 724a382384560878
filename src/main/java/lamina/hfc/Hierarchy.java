package lamina.hfc;

import java.util.List;
import lamina.fit.Proposal;
import lamina.logic.LogicSearch;
import lamina.select.Described;
import lamina.select.Transient;

/** A hierarchy that has stopped growing. Its top is the best feature of any layer. */
public record Hierarchy(Layer top) implements Described, Transient {
    public double assurance() {
        return top.assurance();
    }

    /** The top feature, with a name for each of its parts. */
    public List<Proposal> proposal(LogicSearch search) {
        return search.terms().proposal(top.budget().contrast(), top.best());
    }

    @Override
    public String describe() {
        return "hierarchy of " + top.number() + " layers; " + Described.assurance(assurance());
    }
}
