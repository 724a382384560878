package lamina.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.model.wording.Wording;

/** Text for a terminal, folded to one width. Control characters in what is added are spelt out. */
public final class TerminalText {
    private static final int WIDTH = 100;

    private final List<String> lines = new ArrayList<>();

    /** A line as it is, however long. */
    public TerminalText add(String line) {
        lines.add(Wording.printable(line).stripTrailing());
        return this;
    }

    public TerminalText add(TerminalText more) {
        lines.addAll(more.lines);
        return this;
    }

    /** A paragraph whose later lines stand under the end of the lead. */
    public TerminalText fold(String lead, String text) {
        return fold(lead, " ".repeat(lead.length()), text);
    }

    public TerminalText fold(String lead, String indent, String text) {
        return fill(lead, indent, Arrays.asList(text.split(" ", -1)), "");
    }

    /** A paragraph that ends in a tag in brackets, which is never broken. */
    public TerminalText tagged(String lead, String text, String tag) {
        List<String> words = new ArrayList<>(Arrays.asList((text + " ").split(" ", -1)));
        words.add("[" + tag + "]");
        return fill(lead, " ".repeat(lead.length()), words, "");
    }

    /** Items after a label, broken between items where they fit a line. Past the given number of lines the rest are only counted. */
    public TerminalText list(String lead, List<String> items, String separator, int most) {
        String indent = " ".repeat(lead.length() - lead.stripLeading().length() + 2);
        TerminalText all = new TerminalText().fill(lead, indent, items, separator);
        for (int shown = Math.min(items.size() - 1, WIDTH); all.size() > most && shown > 0; shown--) {
            List<String> some = new ArrayList<>(items.subList(0, shown));
            some.add("and " + (items.size() - shown) + " more");
            all = new TerminalText().fill(lead, indent, some, separator);
        }
        return add(all);
    }

    private TerminalText fill(String lead, String indent, List<String> items, String separator) {
        StringBuilder line = new StringBuilder(lead);
        for (int i = 0; i < items.size(); i++) {
            String item = items.get(i) + (i + 1 < items.size() ? separator : "");
            boolean started = i > 0;
            boolean fits = (started ? indent : lead).length() + item.length() <= WIDTH;
            for (String piece : fits ? new String[] {item} : item.split(" ", -1)) {
                if (started && !piece.isEmpty() && line.length() + piece.length() > WIDTH) {
                    add(line.toString());
                    line = new StringBuilder(indent);
                }
                line.append(piece).append(' ');
                started = true;
            }
        }
        return add(line.toString());
    }

    /** Rows whose cells stand to the right in their columns, except the last, which is folded. */
    TerminalText table(String indent, List<List<String>> rows) {
        int[] widths = IntStream.range(0, rows.get(0).size() - 1)
                .map(cell -> rows.stream()
                        .mapToInt(row -> row.get(cell).length())
                        .max()
                        .orElse(0))
                .toArray();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(indent);
            for (int cell = 0; cell < widths.length; cell++) {
                line.append(" ".repeat(widths[cell] - row.get(cell).length()))
                        .append(row.get(cell))
                        .append("  ");
            }
            fold(line.toString(), " ".repeat(Math.min(line.length() + 2, WIDTH / 2)), row.get(widths.length));
        }
        return this;
    }

    public int size() {
        return lines.size();
    }

    @Override
    public String toString() {
        return String.join("\n", lines) + "\n";
    }
}
