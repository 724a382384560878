package lamina.table;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What must be known to read another file as the training file was read.
 *
 * @param unnamed how many columns the file had if it had no header, and else 0
 * @param missing spellings of a missing value, beyond the usual ones
 * @param sequence the column of strings that is spread over one column per letter
 * @param decimalCommaWith if the file had decimal commas, its separator
 * @param dates the order of day and month, if the file had dates such as 01/02/2024
 * @param units the unit that followed each number of a column
 * @param ignored the columns that were left out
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
        List<String> ignored) {
    public static final Reading PLAIN = new Reading(0, List.of(), null, null, null, Map.of(), null, null, List.of());
}
