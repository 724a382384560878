package lamina.table;

import org.jspecify.annotations.Nullable;

/** One named column of a table. Its arrays are shared, and nobody writes to them. */
public sealed interface Column permits NumberColumn, TextColumn, SequenceColumn {
    String name();

    /** The same cells under another name. */
    Column named(String other);

    int size();

    /** A {@link Double}, a {@link String}, or null for a missing value. */
    @Nullable
    Object value(int row);

    /** The column at these rows, in this order. */
    Column select(int[] rows);
}
