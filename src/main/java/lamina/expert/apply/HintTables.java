package lamina.expert.apply;

import java.util.List;
import java.util.Optional;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.WholeTables;
import lamina.fit.bins.CoarseBinning;
import lamina.fit.bins.Grid;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variables;
import lamina.model.Member;
import lamina.model.Term;

/** The features by which an expert's sets of columns are tried. */
public final class HintTables {
    private static final int MOST_CELLS = 256;
    private static final int MOST_LEVELS = 12;
    private static final int MOST_TEXTS = 32;

    private HintTables() {}

    /** One table that all these terms share. They are all texts or all numbers, but need not be of one kind. */
    public static Proposal shared(List<Term> terms, Study study) {
        Variables variables = study.variables();
        Scale first = variables.of(terms.get(0)).scale();
        Scale scale = terms.stream().allMatch(term -> variables.of(term).scale() == first)
                ? first
                : Scale.of(
                        terms.stream().map(variables::column).toList(),
                        study.guidance().cuts(terms.get(0)));
        Grid grid = new Grid(List.of(CoarseBinning.of(scale, scale.numeric() ? MOST_LEVELS : MOST_TEXTS)));
        return WholeTables.of(terms.stream().map(Member::of).toList(), grid, cost(study), false);
    }

    /** A table with a region for every cell of the subspace of these terms. */
    public static Proposal whole(List<Term> terms, Study study) {
        int levels = (int) Math.max(2, Math.min(MOST_TEXTS, Math.pow(MOST_CELLS + 0.5, 1.0 / terms.size())));
        List<CoarseBinning> grains = terms.stream()
                .map(term -> study.variables().of(term).scale())
                .map(scale -> CoarseBinning.of(scale, scale.numeric() ? Math.min(levels, MOST_LEVELS) : levels))
                .toList();
        return WholeTables.of(List.of(new Member(terms, 1)), new Grid(grains), cost(study), false);
    }

    /** A table with a region for every bin of a primitive; nothing if it has only one value. */
    public static Optional<Proposal> fine(Term primitive, Study study) {
        return study.weakTables().stream()
                .filter(table -> table.feature().members().equals(List.of(Member.of(primitive))))
                .findFirst()
                .map(table -> table.alone(cost(study)));
    }

    /** The expert has named the columns, so they cost nothing. */
    public static double cost(Study study) {
        return study.settings().number("feature-cost") + 1;
    }
}
