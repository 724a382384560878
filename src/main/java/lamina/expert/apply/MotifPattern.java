package lamina.expert.apply;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.model.Term;
import lamina.model.window.Stretch;
import lamina.model.window.WeightTable;
import lamina.table.Names;
import lamina.table.Nucleotides;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import org.apache.commons.lang3.StringUtils;

/**
 * Parses a motif as biologists spell it: letters, a dot for any, [ST] or [^P] for a set, {n} to repeat, and ^ or $ for an
 * end of the sequence. In DNA and RNA, IUPAC codes stand for their sets.
 */
final class MotifPattern {
    private static final int WIDEST = 200;
    private static final Pattern PLACE = Pattern.compile(
            "\\G(?:(?<any>\\.)|\\[(?<not>\\^)?(?<set>(?:\\\\.|[^]\\[\\\\])+)]|(?<one>\\\\.|[^]\\[\\\\{}()|*+?^$]))"
                    + "(?:\\{(?<times>[1-9]\\d{0,2})})?");

    private final Knowledge fact;
    private final String text;
    private final boolean atStart;
    private final boolean atEnd;
    private final List<Place> places = new ArrayList<>();

    /** The letters as they were written; with {@code negated}, those that are not allowed. */
    private record Place(List<String> letters, boolean negated) {}

    /** Throws a {@link KnowledgeException} if the text is no motif. */
    static MotifPattern of(Knowledge fact, String text) {
        return new MotifPattern(fact, text);
    }

    private MotifPattern(Knowledge fact, String text) {
        this.fact = fact;
        this.text = text;
        String bare = StringUtils.deleteWhitespace(text);
        atStart = bare.startsWith("^");
        atEnd = bare.endsWith("$") && !bare.endsWith("\\$");
        String body = bare.substring(atStart ? 1 : 0, Math.max(atStart ? 1 : 0, bare.length() - (atEnd ? 1 : 0)));
        Matcher place = PLACE.matcher(body);
        int end = 0;
        for (; places.size() <= WIDEST && place.find(); end = place.end()) {
            String letters = place.group("any") != null
                    ? ""
                    : Objects.requireNonNullElse(place.group("set"), place.group("one"));
            places.addAll(Collections.nCopies(
                    place.group("times") == null ? 1 : Integer.parseInt(place.group("times")),
                    new Place(
                            letters.replaceAll("\\\\(.)", "$1")
                                    .codePoints()
                                    .mapToObj(Character::toString)
                                    .toList(),
                            place.group("not") != null)));
        }
        if (places.size() > WIDEST) {
            throw wrong("it is longer than " + WIDEST + " letters. Give its core.");
        } else if (end < body.length()) {
            throw wrong(
                    Names.quote(body.substring(end))
                            + " is out of place. Use letters, a dot for any letter, sets such as [ST] or [^P], and .{3} to repeat.");
        } else if (atStart && atEnd) {
            throw wrong("it is tied to both ends. Leave out ^ or $, and test length(...) instead.");
        }
    }

    /** The count of its matches in a sequence. */
    Term.Pooled count(SequenceColumn sequence, boolean bothStrands) {
        List<List<String>> sets =
                places.stream().map(place -> allowed(place, sequence)).toList();
        if (sets.stream().allMatch(List::isEmpty)) {
            throw wrong("it asks for no letter. Name at least one.");
        }
        Stretch stretch = atStart ? new Stretch(1, sets.size()) : atEnd ? new Stretch(-sets.size(), -1) : Stretch.ALL;
        return WeightTable.plain(new Term.Input(sequence.name()), sets, bothStrands)
                .matches(stretch);
    }

    /** Whether it is tied to an end, which the other strand does not share. */
    boolean anchored() {
        return atStart || atEnd;
    }

    private List<String> allowed(Place place, SequenceColumn sequence) {
        List<String> all = sequence.nucleic() ? Nucleotides.bases(sequence.letters()) : sequence.letters();
        List<String> named = place.letters.stream()
                .flatMap(letter -> meanings(letter, sequence).stream())
                .distinct()
                .toList();
        List<String> allowed = place.negated
                ? all.stream().filter(letter -> !named.contains(letter)).toList()
                : named;
        if (place.negated && allowed.isEmpty()) {
            throw wrong("one of its sets allows no letter.");
        }
        return sequence.nucleic() && allowed.containsAll(all) ? List.of() : allowed;
    }

    private List<String> meanings(String letter, SequenceColumn sequence) {
        List<String> known = sequence.letters();
        List<String> meanings = sequence.nucleic()
                ? Nucleotides.meanings(letter.toUpperCase(Locale.ROOT), known)
                : Stream.of(Sequences.speltAs(letter, known))
                        .filter(known::contains)
                        .toList();
        if (meanings.isEmpty()) {
            throw wrong(Names.quote(letter) + " is no letter of " + Names.quote(sequence.name())
                    + (sequence.nucleic()
                            ? ", and no IUPAC code"
                            : ", which has " + Names.quote(String.join("", known)))
                    + ". For any letter, write a dot.");
        }
        return meanings;
    }

    private KnowledgeException wrong(String problem) {
        return new KnowledgeException(fact, "in the motif " + Names.quote(text) + ", " + problem);
    }
}
