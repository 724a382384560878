package lamina.signal;

import java.util.List;
import java.util.Locale;
import lamina.model.Term;
import lamina.model.wording.Wording;
import lamina.select.Described;

/**
 * Numeric columns that measure one thing at neighbouring places.
 *
 * @param columns row after row
 * @param rows 1, unless it is a grid
 * @param numbered whether the columns' names differ only in their numbers
 * @param levels how many different values it takes, counted up to a hundred
 * @param near the usual size of the correlation between neighbouring places, or every other place if that is greater
 * @param far the same between places that are far apart
 * @param roughness the usual size of a bend, as a share of how much a place differs from row to row
 */
public record Signal(
        List<Term> columns, int rows, boolean numbered, int levels, double near, double far, double roughness)
        implements Described {
    public int places() {
        return columns.size();
    }

    /** How many places each row has. */
    public int length() {
        return columns.size() / rows;
    }

    @Override
    public String describe() {
        return String.format(
                Locale.ROOT,
                "%s %s..%s; neighbouring places correlate by %.2f",
                rows == 1 ? "signal" : "grid",
                Wording.of(columns.get(0)),
                Wording.of(columns.get(places() - 1)),
                near);
    }
}
