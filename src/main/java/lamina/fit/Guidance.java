package lamina.fit;

import java.util.List;
import java.util.Set;
import lamina.model.Feature;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/** The expert's knowledge in the form that the search and the fitter ask for. The defaults know nothing. */
public interface Guidance {
    Guidance NONE = new Guidance() {};

    /** The terms to build on, given the usable input columns. */
    default List<Term> primitives(List<Term> inputs) {
        return inputs;
    }

    /** Whether the expert's knowledge names any of these input columns. */
    default boolean names(List<String> columns) {
        return false;
    }

    /** Whether a feature may read all of a sequence. A motif may lie anywhere, so it could not keep off a place that is ruled out. */
    default boolean allowsWhole(String sequence, List<String> places) {
        return true;
    }

    /** Whether a feature is a table over one column that the expert has defined. */
    default boolean defines(Feature feature) {
        return false;
    }

    /** Whether a feature is a table over just the columns that the expert has said interact. */
    default boolean joins(Feature feature) {
        return false;
    }

    /** Sets of primitives that are of one kind, whatever their values. */
    default List<List<Term>> alike() {
        return List.of();
    }

    /** A term's unit, or the empty text. Terms of different units are never overlaid, summed or compared. */
    default String unit(Term term) {
        return "";
    }

    /** The only thresholds, in rising order, at which a primitive may be cut; null if any will do. */
    default double @Nullable [] cuts(Term term) {
        return null;
    }

    /** Whether a search may pass through a feature that reads these input columns. */
    default boolean allows(Set<String> columns) {
        return true;
    }

    /** Whether a feature that reads exactly these input columns is worth proposing, or was refused before. */
    default boolean welcomes(Set<String> columns) {
        return allows(columns);
    }

    /** Whether a feature that was made past the gate would have passed it. */
    default boolean admits(Feature feature) {
        return true;
    }

    /** Whether a feature may have this axis, which is computed from columns. */
    default boolean computes(Term axis) {
        return true;
    }

    /** How many nats cheaper than others a term is to name. */
    default double discount(Term term) {
        return 0;
    }

    /** Operators that closure tries besides its own. */
    default List<Operator> operators() {
        return List.of();
    }

    /** The restriction on a feature's utilities, if there is one. */
    default @Nullable Restriction restriction(Feature feature) {
        return null;
    }

    /** The restriction on the base, as one region, if there is one. */
    default @Nullable Restriction baseRestriction() {
        return null;
    }
}
