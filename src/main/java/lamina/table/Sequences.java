package lamina.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.format.DataFile;
import lamina.table.read.RawColumn;
import org.jspecify.annotations.Nullable;

/** Reads strings, such as DNA, as one column, and gives their first places a column each beside it. */
public final class Sequences {
    private Sequences() {}

    /** The letters of a cell, as code points, without spaces. */
    public static int[] letters(String cell) {
        int[] letters = codePoints(cell);
        int kept = 0;
        for (int letter : letters) {
            if ((letter > ' ' && letter <= '~') || !Character.isWhitespace(letter)) {
                letters[kept++] = letter;
            }
        }
        return kept == letters.length ? letters : Arrays.copyOf(letters, kept);
    }

    /** The same as {@link String#codePoints}, many times faster. */
    public static int[] codePoints(String text) {
        int[] points = new int[text.length()];
        for (int at = 0; at < points.length; at++) {
            points[at] = text.charAt(at);
            if (points[at] >= Character.MIN_SURROGATE) {
                return text.codePoints().toArray();
            }
        }
        return points;
    }

    /** The position, from 0, that a column holds of this sequence, or -1 if it is another column. */
    public static int position(String sequence, String column) {
        String rest = column.startsWith(sequence + "_") ? column.substring(sequence.length() + 1) : "";
        return rest.matches("[1-9]\\d{0,5}") ? Integer.parseInt(rest) - 1 : -1;
    }

    /** The columns of a table that each hold one place of a sequence, in order. */
    public static List<String> places(Table table, String sequence) {
        Set<String> names = Set.copyOf(table.names());
        return IntStream.iterate(1, place -> place + 1)
                .mapToObj(place -> sequence + "_" + place)
                .takeWhile(name -> names.contains(name) && table.column(name) instanceof TextColumn)
                .toList();
    }

    /** A table's sequences and their places. */
    public static Set<String> columns(Table table) {
        return table.columns().stream()
                .filter(SequenceColumn.class::isInstance)
                .flatMap(column -> Stream.concat(Stream.of(column.name()), places(table, column.name()).stream()))
                .collect(Collectors.toSet());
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

    /** A cell's letters as a model spells them: in its case, and with T for U or U for T if it knows only one. */
    public static int[] spelt(String cell, List<String> known) {
        int[] letters = letters(cell);
        int[] plain = new int[128];
        for (int at = 0; at < letters.length; at++) {
            int letter = letters[at];
            if (letter < plain.length && plain[letter] == 0) {
                plain[letter] = spelt(letter, known);
            }
            letters[at] = letter < plain.length ? plain[letter] : spelt(letter, known);
        }
        return letters;
    }

    private static int spelt(int letter, List<String> known) {
        String own = speltAs(Character.toString(letter), known);
        String twin = own.equalsIgnoreCase("U") ? "T" : own.equalsIgnoreCase("T") ? "U" : own;
        boolean bases =
                !known.contains(own) && known.contains(twin) && known.stream().allMatch("ACGTUNRYSWKMBDHV-."::contains);
        return (bases ? twin : own).codePointAt(0);
    }

    /** Code points as a string. */
    public static String text(int[] letters) {
        return new String(letters, 0, letters.length);
    }

    /**
     * The sequence, and then a column for each of its first places and for any that a model knows. Past a string's end a
     * place is missing.
     */
    public static List<Column> read(RawColumn raw, DataFile file, Map<String, List<String>> known, List<String> notes) {
        TextColumn cells = raw.text(text -> text(letters(text)));
        SequenceColumn given = new SequenceColumn(cells);
        if (given.longest() == 0) {
            throw file.refusal("every sequence in " + Names.quote(raw.name())
                    + " is empty. Give --sequence the column that holds the letters.");
        }
        // In DNA and RNA, lower case marks a masked region, and is the same letter.
        boolean lower = given.letters().stream().anyMatch(letter -> Character.isLowerCase(letter.codePointAt(0)));
        SequenceColumn capitals = lower ? respelt(cells, text -> text.toUpperCase(Locale.ROOT)) : given;
        boolean fold = capitals.nucleic() || capitals.letters().stream().allMatch("ACGTUN-"::contains);
        List<String> letters = known.getOrDefault(raw.name(), List.of());
        SequenceColumn sequence =
                !letters.isEmpty() ? respelt(cells, text -> text(spelt(text, letters))) : fold ? capitals : given;
        notes.add(note(sequence));
        int affordable = (int) Math.min(Limits.PLACES, Math.max(1, Limits.PLACE_CELLS / cells.size()));
        int places = IntStream.concat(
                        IntStream.of(Math.min(sequence.longest(), affordable)),
                        known.keySet().stream().mapToInt(column -> position(raw.name(), column) + 1))
                .max()
                .orElseThrow();
        boolean mixed = given.letters().stream().anyMatch(letter -> Character.isUpperCase(letter.codePointAt(0)));
        List<Column> columns = new ArrayList<>(List.of(sequence));
        columns.addAll(spread(fold && mixed ? capitals.strings() : cells, places, file, known));
        return columns;
    }

    private static SequenceColumn respelt(TextColumn cells, UnaryOperator<String> spelling) {
        TextColumn ofValue = TextColumn.of(
                cells.name(), cells.values().stream().map(spelling).toList());
        int[] codes = Arrays.stream(cells.codes())
                .map(code -> code == TextColumn.MISSING ? code : ofValue.codes()[code])
                .toArray();
        return new SequenceColumn(new TextColumn(cells.name(), ofValue.values(), codes));
    }

    private static String note(SequenceColumn sequence) {
        String kind = !sequence.nucleic()
                ? "a sequence"
                : Nucleotides.bases(sequence.letters()).contains("U") ? "RNA" : "DNA";
        return Names.quote(sequence.name()) + " is " + kind + " of "
                + (sequence.shortest() < sequence.longest()
                        ? String.format(Locale.ROOT, "%,d to ", sequence.shortest())
                        : "")
                + Names.count(sequence.longest(), "letter") + ".";
    }

    private static List<TextColumn> spread(
            TextColumn strings, int places, DataFile file, Map<String, List<String>> known) {
        int[] rows = strings.codes();
        int[][] points = new int[places][rows.length];
        for (int row = 0; row < rows.length; row++) {
            int[] letters = codePoints(Objects.requireNonNullElse(strings.value(row), ""));
            for (int place = 0; place < places; place++) {
                points[place][row] = place < letters.length ? letters[place] : TextColumn.MISSING;
            }
        }
        return IntStream.range(0, places)
                .mapToObj(place -> {
                    String name = strings.name() + "_" + (place + 1);
                    List<String> seen = known.getOrDefault(name, List.of());
                    return place(
                            name, points[place], letter -> file.missing().is(letter) ? null : speltAs(letter, seen));
                })
                .toList();
    }

    /** Turns code points into codes, in place. */
    private static TextColumn place(String name, int[] points, Function<String, @Nullable String> spelling) {
        Map<String, Integer> values = new LinkedHashMap<>();
        Map<Integer, Integer> codes = new HashMap<>(Map.of(TextColumn.MISSING, TextColumn.MISSING));
        Function<Integer, Integer> code = point -> {
            String letter = spelling.apply(Character.toString(point));
            return letter == null ? TextColumn.MISSING : values.computeIfAbsent(letter, unused -> values.size());
        };
        Arrays.setAll(points, row -> codes.computeIfAbsent(points[row], code));
        return new TextColumn(name, List.copyOf(values.keySet()), points);
    }
}
