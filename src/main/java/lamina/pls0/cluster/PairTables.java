package lamina.pls0.cluster;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.WholeTables;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.bins.Variables;
import lamina.model.Member;
import lamina.model.Term;
import lamina.select.Round;

/** Shrunken tables, in full detail, over all the pairs of one kind of text with many values. */
public final class PairTables {
    private PairTables() {}

    /**
     * Those that the fit lacks, for each kind that has so many rows for each cell of a table, and more values than the screen
     * of pairs tells apart. A kind with too many pairs gets those of its most promising columns, in the first round.
     */
    public static List<Proposal> of(Round round, double rowsForEachCell, double mostTables) {
        Study study = round.survey().study();
        Fit fit = round.fit();
        int mostColumns = (int) (1 + Math.sqrt(1 + 8 * mostTables)) / 2;
        Set<List<Member>> tabled = fit.blocks().stream()
                .map(block -> block.proposal().feature().members())
                .collect(Collectors.toSet());
        Variables variables = study.variables();
        Map<Scale, List<Variable>> kinds = variables.primitives().stream()
                .collect(Collectors.groupingBy(Variable::scale, LinkedHashMap::new, Collectors.toList()));
        List<Proposal> tables = new ArrayList<>();
        kinds.forEach((scale, all) -> {
            int size = scale.size();
            if (scale.numeric()
                    || size <= study.settings().count("pair-levels")
                    || (all.size() > mostColumns && round.number() > 1)
                    || variables.rows() < rowsForEachCell * size * size) {
                return;
            }
            Set<Term> terms = all.stream().map(Variable::term).collect(Collectors.toSet());
            Set<Term> promising = round.ranked().stream()
                    .map(Variable::term)
                    .filter(terms::contains)
                    .limit(mostColumns)
                    .collect(Collectors.toSet());
            List<Variable> kind =
                    all.stream().filter(axis -> promising.contains(axis.term())).toList();
            for (int first = 0; first < kind.size(); first++) {
                for (Variable second : kind.subList(first + 1, kind.size())) {
                    List<Member> pair = List.of(Member.of(kind.get(first).term(), second.term()));
                    if (!tabled.contains(pair)
                            && study.guidance().welcomes(pair.get(0).columns())) {
                        tables.add(WholeTables.of(pair, variables, size, 0, true));
                    }
                }
            }
        });
        return tables;
    }
}
