package lamina.table.format;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import lamina.table.InputException;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.ReadOptions;
import org.jspecify.annotations.Nullable;

/** Sequences under header lines, as the columns id, sequence and class. */
public final class FastaLines implements Lines {
    public static final String ID = "id";
    public static final String SEQUENCE = "sequence";
    private static final String CLASS = "class";
    static final List<String> NAMES = List.of(ID, SEQUENCE, CLASS);

    private final String file;
    private final TextLines text;
    private final FastaLabels labels;
    private boolean awaitsLabel;
    private @Nullable String header;
    private @Nullable String given;
    private long headerLine;

    FastaLines(String file, BufferedReader reader, String sample, ReadOptions options) throws IOException {
        this.file = file;
        labels = new FastaLabels(
                sample.lines()
                        .map(String::strip)
                        .filter(line -> line.startsWith(">"))
                        .toList(),
                Set.copyOf(options.known.getOrDefault(CLASS, List.of())));
        awaitsLabel = options.earlier == null && (options.target == null || options.target.equalsIgnoreCase(CLASS));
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
        return NAMES;
    }

    /** Gives every record this class, whatever its header line says. */
    FastaLines labelled(String label) {
        given = label;
        return this;
    }

    @Override
    public @Nullable Line next() throws IOException {
        if (header == null && awaitsLabel) {
            throw new InputException(file + ": there is no label in any header line."
                    + " Add the class to each, as in \">seq1 label=promoter\", or give one file for each class.");
        } else if (header == null) {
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
        String id = title.split("[\\s|]", 2)[0];
        String label = given != null ? given : labels.of(title);
        awaitsLabel &= label.isEmpty();
        // Lower case marks a masked region, and is the same letter.
        return new Line(line, new String[] {id, letters.toString().toUpperCase(Locale.ROOT), label});
    }
}
