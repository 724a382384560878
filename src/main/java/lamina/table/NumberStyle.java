package lamina.table;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a training file wrote its numbers, so that a later file that means something else by them can be refused.
 *
 * @param symbols for each column that had one: its currency sign, "%", or "% or fraction" if it also had 0.3 for 30%
 * @param decimalPointWith if the file had decimal points, its separator
 */
public record NumberStyle(
        Map<String, String> symbols, @Nullable Character decimalPointWith) {}
