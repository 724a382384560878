package lamina.table;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What must be known to read another file as the training file was read.
 *
 * @param unnamed how many columns the file had if it had no header, and else 0
 * @param missing spellings of a missing value, beyond the usual ones
 * @param sequence the column of strings that is read letter by letter
 * @param decimalCommaWith if the file had decimal commas, its separator
 * @param dates the order of day and month, if the file had dates such as 01/02/2024
 * @param units the unit that followed each number of a column
 * @param ignored the columns that were left out
 * @param keys the columns that were found to be IDs or keys, if any
 * @param pooled the columns of many values, whose rare ones are pooled, if any
 * @param style the signs and decimal point of its numbers; null for a model of format 1, or of rows from no file
 * @param lookalikes the columns whose names differ from another's only in letter case, if any
 */
public record Reading(
        int unnamed,
        List<String> missing,
        @Nullable String sequence,
        @Nullable Character decimalCommaWith,
        @Nullable DateOrder dates,
        Map<String, String> units,
        @Nullable String weight,
        @Nullable String group,
        List<String> ignored,
        @Nullable String count,
        @Nullable String time,
        @Nullable List<String> keys,
        @Nullable List<String> pooled,
        @Nullable NumberStyle style,
        @Nullable List<String> lookalikes) {
    public static final Reading PLAIN = new Reading(0, List.of(), null, null, null, Map.of(), null, null, List.of());

    /** Of a file with no counts, time, keys or pooled columns. */
    public Reading(
            int unnamed,
            List<String> missing,
            @Nullable String sequence,
            @Nullable Character decimalCommaWith,
            @Nullable DateOrder dates,
            Map<String, String> units,
            @Nullable String weight,
            @Nullable String group,
            List<String> ignored) {
        this(
                unnamed,
                missing,
                sequence,
                decimalCommaWith,
                dates,
                units,
                weight,
                group,
                ignored,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    public Reading finding(List<String> foundKeys, List<String> foundPooled) {
        return new Reading(
                unnamed,
                missing,
                sequence,
                decimalCommaWith,
                dates,
                units,
                weight,
                group,
                ignored,
                count,
                time,
                foundKeys.isEmpty() ? null : List.copyOf(foundKeys),
                foundPooled.isEmpty() ? null : List.copyOf(foundPooled),
                style,
                lookalikes);
    }

    /** This reading, with the units and symbols of a later file for the columns that had none. */
    public Reading withUnitsOf(Reading later) {
        return new Reading(
                unnamed,
                missing,
                sequence,
                decimalCommaWith,
                dates,
                union(units, later.units),
                weight,
                group,
                ignored,
                count,
                time,
                keys,
                pooled,
                style == null || later.style == null
                        ? style
                        : new NumberStyle(union(style.symbols(), later.style.symbols()), style.decimalPointWith()),
                lookalikes);
    }

    private static Map<String, String> union(Map<String, String> first, Map<String, String> second) {
        Map<String, String> both = new TreeMap<>(second);
        both.putAll(first);
        return both;
    }

    /** A later file may write a name in another case. */
    private static boolean among(@Nullable List<String> names, String column) {
        return names != null && names.stream().anyMatch(column::equalsIgnoreCase);
    }

    /** Whether the training file had a column of just this name, and another that differed from it only in letter case. */
    public boolean isLookalike(String column) {
        return lookalikes != null && lookalikes.contains(column);
    }

    public boolean isKey(String column) {
        return among(keys, column);
    }

    public boolean isPooled(String column) {
        return among(pooled, column);
    }
}
