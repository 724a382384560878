package lamina.pls0.closure;

import java.util.Optional;
import lamina.model.Term;

/** Moves a view of one column, such as a value group or a swap, to another column. */
public final class Relocation {
    private Relocation() {}

    /** The column that a term is a view of; empty if it is more than that. */
    public static Optional<String> column(Term term) {
        if (term instanceof Term.Input input) {
            return Optional.of(input.column());
        }
        return term instanceof Term.Swap
                        || term instanceof Term.OneOf
                        || term instanceof Term.Rank
                        || (term instanceof Term.Named named && named.of() instanceof Term.OneOf)
                ? column(term.parts().get(0))
                : Optional.empty();
    }

    /** The same view of another column. */
    public static Term to(Term view, String column) {
        if (view instanceof Term.Swap swap) {
            return new Term.Swap(to(swap.of(), column), swap.from(), swap.to());
        } else if (view instanceof Term.OneOf group) {
            return new Term.OneOf(to(group.of(), column), group.values());
        } else if (view instanceof Term.Rank rank) {
            return new Term.Rank(to(rank.of(), column), rank.order());
        } else if (view instanceof Term.Named named) {
            return new Term.Named(named.name(), to(named.of(), column));
        }
        return new Term.Input(column);
    }
}
