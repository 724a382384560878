package lamina.table.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lamina.table.Names;

/** Says, in a few lines, how each input column was read. */
final class ColumnNotes {
    private static final int NAMED = 12;

    private ColumnNotes() {}

    /** From each column's description, in file order. The commonest description goes to "the rest" if it is long. */
    static List<String> of(Map<String, String> descriptions) {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        descriptions.forEach((name, description) ->
                groups.computeIfAbsent(description, unused -> new ArrayList<>()).add(name));
        List<Map.Entry<String, List<String>>> sorted = groups.entrySet().stream()
                .sorted(Comparator.comparingInt(group -> group.getValue().size()))
                .toList();
        List<String> notes = new ArrayList<>();
        for (Map.Entry<String, List<String>> group : sorted) {
            List<String> names = group.getValue();
            boolean rest = notes.size() == sorted.size() - 1 && names.size() > NAMED;
            String listed = names.stream()
                            .limit(4 * NAMED)
                            .collect(Collectors.joining(", "))
                            .replaceAll("\\p{Cc}", " ")
                    + (names.size() > 4 * NAMED ? " and " + (names.size() - 4 * NAMED) + " more" : "");
            notes.add(group.getKey() + ": "
                    + (rest ? (notes.isEmpty() ? "all " : "the other ") + Names.count(names.size(), "input") : listed)
                    + ".");
        }
        return notes;
    }
}
