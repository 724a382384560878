package lamina.table;

import org.jspecify.annotations.Nullable;

/** One row, by column name. */
@FunctionalInterface
public interface Row {
    /** A {@link Double}, a {@link String}, or null for a missing value. */
    @Nullable
    Object value(String column);
}
