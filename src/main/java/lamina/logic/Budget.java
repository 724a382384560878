package lamina.logic;

import lamina.select.Described;
import lamina.select.Transient;

/**
 * What each step of MRP or HFC may spend on one class.
 *
 * @param patience how many steps in a row may gain nothing
 */
public record Budget(Unexplained unexplained, long work, int patience) implements Described, Transient {
    /** The classes share the work. */
    public static Budget of(Unexplained unexplained, double work, int patience) {
        return new Budget(unexplained, (long) work / unexplained.rivals(), patience);
    }

    public Contrast contrast() {
        return unexplained.contrast();
    }

    @Override
    public String describe() {
        return "budget of " + work + " steps a batch, for " + contrast();
    }
}
