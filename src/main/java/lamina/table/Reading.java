package lamina.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What must be known to read another file as the training file was read.
 *
 * @param header whether a row names the columns; without one they are c1, c2 and so on
 * @param missing spellings of a missing value, beyond the usual ones
 * @param sequence the column of strings that is spread over one column per letter
 */
public record Reading(
        boolean header, List<String> missing, @Nullable String sequence) {
    public static final Reading PLAIN = new Reading(true, List.of(), null);
}
