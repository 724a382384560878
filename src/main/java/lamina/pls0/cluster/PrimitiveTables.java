package lamina.pls0.cluster;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import lamina.fit.Block;
import lamina.fit.Proposal;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.select.Round;

/** Shrunken tables over single primitives. */
public final class PrimitiveTables {
    private static final int FEW_VALUES = 4;
    private static final int MOST_OWN_TABLES = 2;

    private PrimitiveTables() {}

    /** A weak effect for each primitive that has no table. */
    public static List<Proposal> weak(Round round) {
        Set<List<Member>> tabled = tabled(round);
        return round.survey().study().weakTables().stream()
                .filter(table -> !tabled.contains(table.feature().members()))
                .toList();
    }

    /** For the many-valued primitives that show most, a table that must pay for itself. */
    public static List<Proposal> own(Round round) {
        Screening screening = round.survey();
        Set<List<Member>> tabled = tabled(round);
        List<Variable> primitives = screening.variables().primitives();
        return round.ranked().stream()
                .filter(axis -> axis.scale().size() > FEW_VALUES
                        && primitives.contains(axis)
                        && screening.welcomes(List.of(axis)))
                .limit(MOST_OWN_TABLES)
                .filter(axis -> !tabled.contains(List.of(Member.of(axis.term()))))
                .map(axis -> screening
                        .study()
                        .weakTables()
                        .get(primitives.indexOf(axis))
                        .alone(screening.settings().number("feature-cost") + screening.cost(List.of(axis))))
                .toList();
    }

    /** The subspaces that have a shrunken table, weak or of their own. */
    static Set<List<Member>> tabled(Round round) {
        Set<Feature> whole = round.survey().study().weakTables().stream()
                .map(Proposal::feature)
                .collect(Collectors.toSet());
        return round.fit().blocks().stream()
                .map(Block::proposal)
                .filter(table -> table.weak() || (table.arity() == 1 && whole.contains(table.feature())))
                .map(table -> table.feature().members())
                .collect(Collectors.toSet());
    }
}
