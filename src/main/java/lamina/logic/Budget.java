package lamina.logic;

import lamina.select.Described;
import lamina.select.Transient;

/**
 * What each step of MRP or HFC may spend on one class.
 *
 * @param times how many times the work of a brief search it has
 * @param patience how many steps in a row may gain nothing
 */
public record Budget(Unexplained unexplained, long work, int patience, boolean thorough, double times)
        implements Described, Transient {
    /** So many times the work of a brief search. */
    public static Budget thorough(Unexplained unexplained, double work, double times, double patience) {
        return new Budget(unexplained, (long) (times * work) / unexplained.contrasts(), (int) patience, true, times);
    }

    /** It ends at the first step that gains nothing. The classes share the work. */
    public static Budget brief(Unexplained unexplained, double work) {
        return new Budget(unexplained, (long) work / unexplained.contrasts(), 1, false, 1);
    }

    /** What this class may spend where a brief search of all classes spends so much. */
    public long scaled(double briefWork) {
        return (long) (times * briefWork) / unexplained.contrasts();
    }

    /** Whether a batch has a step for every set of the axes. */
    public boolean covering() {
        return Math.pow(2, contrast().screening().axes().size()) <= work;
    }

    public Contrast contrast() {
        return unexplained.contrast();
    }

    @Override
    public String describe() {
        return "budget of " + work + " steps a batch, for " + contrast();
    }
}
