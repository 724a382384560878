package lamina.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import lamina.table.format.DataFile;
import lamina.table.read.RawColumn;

/** Spreads strings, such as DNA, over one column per letter. */
public final class Sequences {
    private Sequences() {}

    /** The letters of a cell, as code points, without spaces. */
    public static int[] letters(String cell) {
        return cell.codePoints()
                .filter(letter -> !Character.isWhitespace(letter))
                .toArray();
    }

    /** The position, from 0, that a column holds of this sequence, or -1 if it is another column. */
    public static int position(String sequence, String column) {
        String rest = column.startsWith(sequence + "_") ? column.substring(sequence.length() + 1) : "";
        return rest.matches("[1-9]\\d{0,5}") ? Integer.parseInt(rest) - 1 : -1;
    }

    /** A letter in the other case, if a model knows its position only in that case. */
    public static String speltAs(String letter, List<String> known) {
        if (known.contains(letter)) {
            return letter;
        } else if (known.stream().allMatch(other -> other.equals(other.toLowerCase(Locale.ROOT)))) {
            return known.contains(letter.toLowerCase(Locale.ROOT)) ? letter.toLowerCase(Locale.ROOT) : letter;
        }
        boolean capitals = known.stream().allMatch(other -> other.equals(other.toUpperCase(Locale.ROOT)));
        return capitals && known.contains(letter.toUpperCase(Locale.ROOT)) ? letter.toUpperCase(Locale.ROOT) : letter;
    }

    /** A column for each position of the longest string, or that a model knows. Past a string's end it is missing. */
    public static List<TextColumn> spread(
            RawColumn raw, DataFile file, Map<String, List<String>> known, List<String> notes) {
        TextColumn strings = raw.text(text -> text);
        // In DNA and RNA, lower case marks a masked region, and is the same letter.
        boolean fold = strings.values().stream().allMatch(text -> text.matches("(?i)[acgtun\\s-]*"))
                && strings.values().stream().anyMatch(text -> !text.equals(text.toLowerCase(Locale.ROOT)));
        List<int[]> letters = strings.values().stream()
                .map(text -> letters(fold ? text.toUpperCase(Locale.ROOT) : text))
                .toList();
        int longest = IntStream.concat(
                        letters.stream().mapToInt(word -> word.length),
                        known.keySet().stream().mapToInt(column -> position(raw.name(), column) + 1))
                .max()
                .orElse(0);
        int shortest = letters.stream().mapToInt(word -> word.length).min().orElse(0);
        if (longest == 0 || longest > Limits.COLUMNS) {
            throw file.refusal("the longest sequence in " + Names.quote(raw.name()) + " has "
                    + Names.count(longest, "letter") + ". It needs from 1 to " + Names.count(Limits.COLUMNS, "letter")
                    + ", one for each column.");
        }
        notes.add(Names.quote(raw.name()) + " is a sequence of " + Names.count(longest, "letter") + ", one column each."
                + (shortest < longest ? " The shortest has " + shortest + "; past its end a letter is missing." : ""));
        List<TextColumn> columns = new ArrayList<>();
        for (int position = 0; position < longest; position++) {
            int at = position;
            String name = raw.name() + "_" + (at + 1);
            TextColumn ofString = TextColumn.of(
                    name,
                    letters.stream()
                            .map(word -> at < word.length ? Character.toString(word[at]) : "")
                            .map(letter -> file.missing().is(letter)
                                    ? null
                                    : speltAs(letter, known.getOrDefault(name, List.of())))
                            .toList());
            int[] codes = Arrays.stream(strings.codes())
                    .map(code -> code == TextColumn.MISSING ? code : ofString.codes()[code])
                    .toArray();
            columns.add(new TextColumn(ofString.name(), ofString.values(), codes));
        }
        return columns;
    }
}
