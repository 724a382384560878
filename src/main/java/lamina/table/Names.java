package lamina.table;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import lamina.table.prepare.Pooling;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Names as messages show them. */
public final class Names {
    private static final int SHOWN_LETTERS = 60;
    private static final int SHOWN_NAMES = 8;

    private Names() {}

    /** In quotes, on one line, and cut short if it is long. */
    public static String quote(String name) {
        String shown = name.length() > SHOWN_LETTERS ? name.substring(0, SHOWN_LETTERS) + "..." : name;
        return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
    }

    /** The first few names in quotes, and how many more there are. */
    public static String list(Collection<String> names) {
        String shown = names.stream().limit(SHOWN_NAMES).map(Names::quote).collect(Collectors.joining(", "));
        return names.size() > SHOWN_NAMES ? shown + " and " + (names.size() - SHOWN_NAMES) + " more" : shown;
    }

    /** A number of things, such as "1 row" or "1,200 rows". */
    public static String count(long number, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", number, thing, number == 1 ? "" : "s");
    }

    /** A sentence that offers the nearest right name, or lists the choices if none is near. */
    public static String suggest(String wrong, Collection<String> known) {
        int furthest = Math.min(8, Math.max(1, wrong.length() / 3));
        LevenshteinDistance near = new LevenshteinDistance(furthest);
        ToDoubleFunction<String> distance =
                name -> near.apply(wrong.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        String pooled = known.contains(TextColumn.POOL)
                ? "No rule can name the values of an ID or a key, nor those of fewer than " + Pooling.LEAST_ROWS
                        + " rows in a column of many, which are pooled as " + quote(TextColumn.POOL) + ". "
                : "";
        return pooled
                + known.stream()
                        .filter(name -> distance.applyAsDouble(name) >= 0)
                        .min(Comparator.comparingDouble(distance))
                        .map(name -> "Did you mean " + quote(name) + "?")
                        .orElseGet(() -> "There are " + (known.isEmpty() ? "none" : list(known)) + ".");
    }
}
