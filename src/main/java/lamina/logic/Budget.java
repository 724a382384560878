package lamina.logic;

import lamina.select.Described;
import lamina.select.Transient;

/**
 * What each step of MRP or HFC may spend on one class.
 *
 * @param patience how many steps in a row may gain nothing
 */
public record Budget(Unexplained unexplained, long work, int patience, boolean thorough)
        implements Described, Transient {
    /** The classes share the work. */
    public static Budget thorough(Unexplained unexplained, double work, double patience) {
        return new Budget(unexplained, (long) work / unexplained.contrasts(), (int) patience, true);
    }

    /** It ends at the first step that gains nothing. */
    public static Budget brief(Unexplained unexplained, double work) {
        return new Budget(unexplained, (long) work / unexplained.contrasts(), 1, false);
    }

    public Contrast contrast() {
        return unexplained.contrast();
    }

    @Override
    public String describe() {
        return "budget of " + work + " steps a batch, for " + contrast();
    }
}
