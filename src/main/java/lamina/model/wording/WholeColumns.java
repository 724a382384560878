package lamina.model.wording;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import lamina.model.Condition;
import lamina.model.Op;
import lamina.model.Term;
import lamina.model.provenance.Coverage;

/**
 * The columns that held only whole numbers in training. An interval on one is told by the whole numbers in it, so a
 * fraction in a new row counts as the next one up.
 */
record WholeColumns(Map<String, Coverage> coverage) {
    static final WholeColumns NONE = new WholeColumns(Map.of());

    private static final List<Op> KEEP_WHOLE =
            List.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.MIN, Op.MAX, Op.ABS, Op.POSITIVE, Op.EXCEPT);

    /** An interval on these terms as {@code 2} or {@code 4 to 7}, or a side of a column of 0 and 1. Nothing for any other. */
    Optional<String> range(Condition.Between between, List<Term> standing) {
        Double above = between.above();
        Double atMost = between.atMost();
        if (above == null || atMost == null) {
            Double cut = above == null ? atMost : above;
            return cut != null && cut == 0 && standing.stream().allMatch(this::flag)
                    ? Optional.of(above == null ? "0" : "1")
                    : Optional.empty();
        }
        return above == Math.rint(above)
                        && atMost == Math.rint(atMost)
                        && standing.stream().allMatch(this::whole)
                ? Optional.of(WordingOfValues.WHOLE.range(above, atMost))
                : Optional.empty();
    }

    private boolean whole(Term term) {
        if (term instanceof Term.Input input) {
            return seen(input).isPresent();
        }
        return WordingOfValues.of(term).whole()
                || ((term instanceof Term.Named
                                || (term instanceof Term.Apply apply && KEEP_WHOLE.contains(apply.op())))
                        && term.parts().stream().allMatch(this::whole));
    }

    private boolean flag(Term term) {
        return term instanceof Term.Input input
                && seen(input)
                        .filter(own -> own.least() == 0 && own.greatest() == 1)
                        .isPresent();
    }

    private Optional<Coverage> seen(Term.Input input) {
        return Optional.ofNullable(coverage.get(input.column())).filter(Coverage::whole);
    }
}
