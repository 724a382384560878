package lamina.signal;

import java.util.ArrayList;
import java.util.List;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import org.jspecify.annotations.Nullable;

/**
 * One thing to measure on a signal: a filter, pooled over some of the places where it fits.
 *
 * @param filter over the whole signal
 * @param less if there are such places, what it measures there is subtracted
 */
record Shape(
        Family family,
        Filter filter,
        Places places,
        Pool pool,
        @Nullable Places less) {
    /** How closely a shape is tied to its place. */
    enum Family {
        ANYWHERE,
        WITHIN_A_PART,
        AT_A_PLACE,
        /** One column as it is. */
        COLUMN,
        /** At a place that was picked for how well it shows the target, so it would flatter a test on the same rows. */
        PICKED
    }

    /** The places where a filter starts: from {@code left} and {@code top}, up to but not including the other two. */
    record Places(int left, int right, int top, int bottom) {
        static Places at(int x, int y) {
            return new Places(x, x + 1, y, y + 1);
        }
    }

    /** A straight line over a term, as hard knowledge is asked about it. */
    static Feature lineOver(Term term) {
        return lineOver(term, 0, 1);
    }

    static Feature lineOver(Term term, double low, double high) {
        return new Feature(
                List.of(Region.of(Curve.ANY_NUMBER)),
                List.of(Member.of(term)),
                new Curve(List.of(low, high), false, false));
    }

    /** It reads only the columns that it covers. The level of one column is that column. */
    Term term() {
        return less == null ? term(places) : Term.Apply.of(Op.SUBTRACT, term(places), term(less));
    }

    private Term term(Places at) {
        int rows = at.bottom - at.top + filter.height() - 1;
        List<Term> covered = new ArrayList<>();
        for (int y = at.top; y < at.top + rows; y++) {
            int first = y * filter.length();
            covered.addAll(filter.of().subList(first + at.left, first + at.right + filter.span() - 1));
        }
        return covered.size() == 1
                ? covered.get(0)
                : new Term.Pooled(new Filter(covered, rows, filter.stride(), filter.weights()), Stretch.ALL, pool);
    }
}
