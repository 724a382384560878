package lamina.mrp;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import lamina.fit.Screening;
import lamina.fit.Study;
import lamina.fit.bins.Variable;
import lamina.logic.Contrast;
import lamina.logic.FormulaTerms;
import lamina.logic.SampleCell;
import lamina.model.Member;
import lamina.model.provenance.Level;
import lamina.select.Candidate;
import lamina.select.Evaluation;

/** Solves for the linear dependencies of columns that a user names. No table shows one over columns of many values. */
public final class Equations {
    private Equations() {}

    /** Those that read all the axes, on what the evaluation leaves unexplained. */
    public static Stream<Candidate> among(List<Variable> axes, Screening survey, Evaluation evaluation) {
        Study study = evaluation.study();
        Set<String> columns = new Member(axes.stream().map(Variable::term).toList(), 1).columns();
        FormulaTerms spelling = new FormulaTerms(survey, "relation", 1);
        long work = study.settings().count("most-counts");
        return Contrast.of(survey, axes, evaluation.fit(), study.settings().count("logic-rows"), study.seed()).stream()
                .flatMap(contrast -> SampleCell.all(contrast.sample(), List.of()).stream()
                        .flatMap(rows -> DependencySearch.best(contrast, rows, work).stream())
                        .flatMap(formula -> spelling.proposal(contrast, formula).stream()))
                .filter(proposal -> proposal.feature().columns().equals(columns))
                .map(proposal -> new Candidate(proposal, Level.RELATION, "mrp", evaluation));
    }
}
