package lamina.numeric;

import java.util.Arrays;
import java.util.List;
import lamina.fit.Proposal;
import lamina.fit.bins.QuantileCuts;
import lamina.fit.sums.Vectors;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.select.Evaluation;
import lamina.table.Sorting;

/**
 * The training rows that have a value of a term, from the least value to the greatest.
 *
 * @param values in that order
 */
public record SortedRows(Term term, double[] values, int[] order) {
    public static SortedRows of(Term term, Evaluation evaluation) {
        double[] values = evaluation.study().variables().numbers(term);
        int[] order = Sorting.order(values);
        if (!Arrays.stream(values).allMatch(Double::isFinite)) {
            order = Arrays.stream(order)
                    .filter(row -> Double.isFinite(values[row]))
                    .toArray();
        }
        return new SortedRows(term, Vectors.select(values, order), order);
    }

    /** Whether a threshold can part this place in the order from the next. */
    public boolean risesAfter(int place) {
        return values[place] < values[place + 1];
    }

    /** A step between this place in the order and the next. */
    public Proposal stepAfter(int place, double cost) {
        double cut = QuantileCuts.between(values[place], values[place + 1]);
        return Proposal.of(
                new Feature(List.of(Region.of(new Condition.Between(0, cut, null, false))), List.of(Member.of(term))),
                cost);
    }
}
