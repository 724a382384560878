package lamina.table.read;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lamina.table.Categories;
import lamina.table.Names;
import lamina.table.read.RawColumn.Spelling;

/** Finds the texts of a column that are one category in several spellings, such as "Yes" and "yes". */
final class UsualSpellings {
    /** As in the genotype AaBb, where the case of each letter carries meaning. */
    private static final Pattern MIXED_CASE = Pattern.compile("\\p{Ll}\\p{Lu}");

    private UsualSpellings() {}

    /** For each text that is a rarer spelling of another, the commonest one. */
    static Map<String, String> usual(Collection<Spelling> spellings) {
        boolean answers = Categories.areAnswerLetters(
                spellings.stream().map(spelling -> spelling.text).toList());
        Map<String, List<Spelling>> groups = spellings.stream()
                .filter(spelling -> !spelling.missing)
                .collect(Collectors.groupingBy(
                        spelling -> CodeDetector.isPadded(spelling.text)
                                ? spelling.text
                                : Categories.key(spelling.text, answers),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Map<String, String> usual = new LinkedHashMap<>();
        for (List<Spelling> group : groups.values()) {
            if (group.size() > 1 && group.stream().anyMatch(UsualSpellings::isCode)) {
                return Map.of();
            }
            Spelling commonest = Collections.max(
                    group,
                    Comparator.<Spelling>comparingInt(spelling -> spelling.rows)
                            .thenComparing(UsualSpellings::isPlain));
            group.stream()
                    .filter(spelling -> !spelling.text.equals(commonest.text))
                    .forEach(spelling -> usual.put(spelling.text, commonest.text));
        }
        return usual;
    }

    /** Two texts, in words for a note, that differ only in case and yet are not among those made one. */
    static Optional<String> differingInCase(Collection<Spelling> spellings, Map<String, String> usual) {
        Map<String, String> first = new HashMap<>();
        for (Spelling spelling : spellings) {
            if (!spelling.missing && !usual.containsKey(spelling.text)) {
                String other = first.computeIfAbsent(spelling.text.toLowerCase(Locale.ROOT), unused -> spelling.text);
                if (!other.equals(spelling.text)) {
                    return Optional.of(Names.quote(other) + " and " + Names.quote(spelling.text));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isPlain(Spelling spelling) {
        return spelling.text.equalsIgnoreCase(Categories.key(spelling.text, false));
    }

    private static boolean isCode(Spelling spelling) {
        return MIXED_CASE.matcher(spelling.text).find();
    }
}
