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

/** Shrunken tables, in full detail, over all the pairs of one kind of text with many values. */
public final class PairTables {
    /** Up to this many values, the screen of pairs sees every cell, and can choose among the pairs. */
    private static final int FEW_VALUES = 8;

    private static final int MOST_VALUES = 32;
    private static final int MOST_COLUMNS = 20;

    private PairTables() {}

    /** Those that the fit lacks, for each kind that has so many rows for each cell of a table. */
    public static List<Proposal> of(Study study, Fit fit, double rowsForEachCell) {
        Set<List<Member>> tabled = fit.blocks().stream()
                .map(block -> block.proposal().feature().members())
                .collect(Collectors.toSet());
        Variables variables = study.variables();
        Map<Scale, List<Variable>> kinds = variables.primitives().stream()
                .collect(Collectors.groupingBy(Variable::scale, LinkedHashMap::new, Collectors.toList()));
        List<Proposal> tables = new ArrayList<>();
        kinds.forEach((scale, kind) -> {
            int size = scale.size();
            if (scale.numeric()
                    || size <= FEW_VALUES
                    || size > MOST_VALUES
                    || kind.size() > MOST_COLUMNS
                    || variables.rows() < rowsForEachCell * size * size) {
                return;
            }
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
