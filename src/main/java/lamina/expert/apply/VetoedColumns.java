package lamina.expert.apply;

import java.util.List;
import java.util.Set;

/**
 * Sets of columns whose every candidate in a round was vetoed, so that later screens look elsewhere.
 *
 * @param costly whether one of those candidates would have paid
 */
public record VetoedColumns(int round, List<Set<String>> columns, boolean costly) {
    public VetoedColumns {
        columns = List.copyOf(columns);
    }
}
