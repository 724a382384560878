package lamina.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sequences under header lines, as the columns id, sequence and class. */
final class FastaLines implements Lines {
    static final String ID = "id";
    static final String SEQUENCE = "sequence";
    private static final Pattern LABEL = Pattern.compile("(?i)\\b(?:label|class)[=:] ?([^\\s|\\]]+)");

    private final TextLines text;
    private @Nullable String header;
    private long headerLine;

    FastaLines(String file, BufferedReader reader) throws IOException {
        text = new TextLines(file, reader);
        header = text.next(";");
        headerLine = text.number();
    }

    /** A table's first column may be called ">50", but its rows are not bare letters. */
    static boolean looksLike(String sample) {
        List<String> first = sample.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith(";"))
                .limit(2)
                .toList();
        return first.size() == 2 && first.get(0).startsWith(">") && first.get(1).matches("[A-Za-z*. -]+");
    }

    @Override
    public List<String> names() {
        return List.of(ID, SEQUENCE, "class");
    }

    @Override
    public @Nullable Line next() throws IOException {
        if (header == null) {
            return null;
        }
        String title = header.substring(1).strip();
        long line = headerLine;
        StringBuilder letters = new StringBuilder();
        for (header = text.next(";"); header != null && !header.startsWith(">"); header = text.next(";")) {
            if (letters.append(header).length() > Limits.CELL_LENGTH) {
                throw text.refusal("this sequence is past the limit of " + Names.count(Limits.CELL_LENGTH, "letter")
                        + ". Cut it into windows.");
            }
        }
        headerLine = text.number();
        List<String> words = List.of(title.split("[\\s|]+", -1));
        Matcher keyed = LABEL.matcher(title);
        String label = keyed.find() ? keyed.group(1) : words.get(words.size() - 1);
        // Small letters only mark masked stretches.
        return new Line(line, new String[] {words.get(0), letters.toString().toUpperCase(Locale.ROOT), label});
    }
}
