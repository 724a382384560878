package lamina.model.window;

import java.util.List;
import java.util.function.Function;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/** A pattern that gives a score at every place where it fits. */
public sealed interface Window permits Filter, WeightTable, WordTable {
    /** The terms that it slides along. */
    List<Term> parts();

    /** Whether its parts fit each other, and its numbers are finite. */
    boolean sound();

    /**
     * Its score at each place where it lies wholly within a stretch, in order, or NaN where it covers a missing value.
     *
     * @param value gives the value of each of its parts
     */
    double[] scores(Function<Term, @Nullable Object> value, Stretch stretch);
}
