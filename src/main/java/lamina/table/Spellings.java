package lamina.table;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lamina.table.RawColumn.Spelling;

/** Finds the texts of a column that are one category in several spellings, such as "Yes" and "yes". */
final class Spellings {
    /** As in the genotype AaBb, where the case of each letter carries meaning. */
    private static final Pattern MIXED_CASE = Pattern.compile("\\p{Ll}\\p{Lu}");

    private Spellings() {}

    /** For each text that is a rarer spelling of another, the commonest one. */
    static Map<String, String> usual(Collection<Spelling> spellings) {
        Map<String, List<Spelling>> groups = spellings.stream()
                .filter(spelling -> !spelling.missing)
                .collect(Collectors.groupingBy(
                        spelling -> Categories.key(spelling.text), LinkedHashMap::new, Collectors.toList()));
        Map<String, String> usual = new LinkedHashMap<>();
        for (List<Spelling> group : groups.values()) {
            if (group.size() > 1 && group.stream().anyMatch(Spellings::isCode)) {
                return Map.of();
            }
            Spelling commonest = Collections.max(
                    group,
                    Comparator.<Spelling>comparingInt(spelling -> spelling.rows).thenComparing(Spellings::isPlain));
            group.stream()
                    .filter(spelling -> spelling.index != commonest.index)
                    .forEach(spelling -> usual.put(spelling.text, commonest.text));
        }
        return usual;
    }

    private static boolean isPlain(Spelling spelling) {
        return spelling.text.equalsIgnoreCase(Categories.key(spelling.text));
    }

    /** Mixed case, or digits with a zero in front: 007 and 07 are different codes. */
    private static boolean isCode(Spelling spelling) {
        return MIXED_CASE.matcher(spelling.text).find() || spelling.text.matches("0\\d+");
    }
}
