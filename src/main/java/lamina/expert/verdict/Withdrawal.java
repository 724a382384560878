package lamina.expert.verdict;

import java.util.List;
import lamina.expert.apply.Hint;
import lamina.fit.Fit;
import lamina.model.Member;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import lamina.select.LayerColumn;

/**
 * Soft knowledge that the search no longer uses, since the data did not bear it out in a round.
 *
 * @param dropped the features that only the knowledge had brought in
 */
public record Withdrawal(int round, List<Hint> hints, List<Candidate> dropped) {
    public static Withdrawal of(List<HintTrial> failed, int round) {
        return new Withdrawal(
                round,
                failed.stream().map(HintTrial::hint).toList(),
                failed.stream()
                        .flatMap(trial -> trial.features().stream().filter(feature -> owed(feature, trial.hint())))
                        .distinct()
                        .toList());
    }

    /** A search without the hint would give an input its weak effect too, and could combine a set's columns in other ways. */
    private static boolean owed(Candidate feature, Hint hint) {
        return hint.defines()
                || (hint.kind().equals("Together")
                        ? feature.feature().members().equals(List.of(new Member(hint.terms(), 1)))
                        : !feature.weak());
    }

    /** The model without those features, fitted again. */
    public Evaluation rest(Evaluation evaluation) {
        Fit fit = evaluation.fit();
        return evaluation.fittedAs(
                dropped.isEmpty() ? fit : fit.minus(Counterfactuals.blocksOf(dropped), block -> true));
    }

    /** Whether a layer's column reads a column that one of the hints defines. */
    public boolean covers(LayerColumn column) {
        return hints.stream().anyMatch(hint -> hint.defines() && hint.within(column.term()));
    }
}
