package lamina.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A subspace specifier: one place where a feature's regions are read. It counts with its sign, 1 or -1. */
public record Member(List<Term> axes, int sign) {
    public Member {
        axes = List.copyOf(axes);
    }

    public static Member of(Term... axes) {
        return new Member(List.of(axes), 1);
    }

    /** How many new values among so many columns leave a member unknown: a tenth, so that one stray letter spoils no long count. */
    public static int unknownFrom(int columns) {
        return Math.max(1, (columns + 9) / 10);
    }

    /** The input columns that it reads, in order of first use. */
    public Set<String> columns() {
        Set<String> columns = new LinkedHashSet<>();
        axes.forEach(axis -> axis.addColumns(columns));
        return columns;
    }
}
