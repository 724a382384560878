package lamina.table.format;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the class in a FASTA header line: the value of label= or class=, or else the last word. */
final class FastaLabels {
    /** A value in brackets or quotes, or else words up to a bar, a semicolon or the next key. */
    private static final String VALUE = "(?i)\\[ *%1$s *(?<enclosed>[^]]*)]|(?<![\\w-])%1$s *(?:\"(?<quoted>[^\"]*)\""
            + "|(?<word>[^\\s|;\\]]+)(?<rest>(?: ++[^\\s|;=\\[\\]]++(?!=))*+))";

    private static final List<Pattern> KEYS = List.of("label *=", "class *=", "(?:label|class):(?! )").stream()
            .map(key -> Pattern.compile(VALUE.formatted(key)))
            .toList();

    /** A label, and the words after it, which may be more of the label or a description. */
    private record Label(String start, String rest) {}

    private final Set<String> known;
    private final boolean severalWords;

    /** From the file's first header lines, and the classes of a model if there is one. */
    FastaLabels(List<String> titles, Set<String> known) {
        this.known = known;
        Set<Label> labels =
                titles.stream().map(FastaLabels::keyed).filter(Objects::nonNull).collect(Collectors.toSet());
        Map<String, Long> startsOfEachRest = labels.stream()
                .filter(label -> !label.rest().isEmpty())
                .collect(Collectors.groupingBy(Label::rest, Collectors.counting()));
        // A description differs from record to record, or follows several labels.
        severalWords = 2 * labels.size() <= titles.size()
                && startsOfEachRest.values().stream().allMatch(starts -> starts == 1);
    }

    /** The class, or "" if the line has none: a last word such as SV=1 is the value of something else. */
    String of(String title) {
        Label label = keyed(title);
        if (label == null) {
            String last = title.replaceFirst("^.*[\\s|]", "");
            return last.contains("=") && !known.contains(last) ? "" : last;
        }
        String whole = label.start() + label.rest();
        return known.contains(whole) || (severalWords && !known.contains(label.start())) ? whole : label.start();
    }

    private static @Nullable Label keyed(String title) {
        for (Pattern key : KEYS) {
            Matcher value = key.matcher(title);
            if (value.find()) {
                return value.group("word") != null
                        ? new Label(value.group("word"), value.group("rest"))
                        : new Label(Objects.requireNonNullElse(value.group("enclosed"), value.group("quoted")), "");
            }
        }
        return null;
    }
}
