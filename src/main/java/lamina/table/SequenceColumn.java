package lamina.table;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Strings of letters of any length, such as DNA or peptides. They hold no spaces. */
public final class SequenceColumn implements Column {
    private final TextColumn strings;
    private final Map<String, Long> letters = new TreeMap<>();
    private final IntSummaryStatistics lengths = new IntSummaryStatistics();

    public SequenceColumn(TextColumn strings) {
        this.strings = strings;
        long[] plain = new long[128];
        for (String string : strings.values()) {
            int[] points = Sequences.codePoints(string);
            lengths.accept(points.length);
            for (int point : points) {
                if (point < plain.length) {
                    plain[point]++;
                } else {
                    letters.merge(Character.toString(point), 1L, Long::sum);
                }
            }
        }
        IntStream.range(0, plain.length)
                .filter(point -> plain[point] > 0)
                .forEach(point -> letters.put(Character.toString(point), plain[point]));
    }

    /** A column of these cells, where null is a missing value. */
    public static SequenceColumn of(String name, List<? extends @Nullable String> cells) {
        return new SequenceColumn(TextColumn.of(name, cells));
    }

    /** Each different string as a category. */
    public TextColumn strings() {
        return strings;
    }

    /** The letters that occur, in alphabetical order. */
    public List<String> letters() {
        return List.copyOf(letters.keySet());
    }

    /** A letter's share of all the letters of its different strings. */
    public double share(String letter) {
        return letters.getOrDefault(letter, 0L) / (double) Math.max(1, lengths.getSum());
    }

    /** Whether it is DNA or RNA, and so has a second strand. */
    public boolean nucleic() {
        return Nucleotides.spell(letters);
    }

    public int shortest() {
        return Math.min(lengths.getMin(), longest());
    }

    public int longest() {
        return Math.max(0, lengths.getMax());
    }

    @Override
    public String name() {
        return strings.name();
    }

    @Override
    public SequenceColumn named(String other) {
        return other.equals(name()) ? this : new SequenceColumn(strings.named(other));
    }

    @Override
    public int size() {
        return strings.size();
    }

    @Override
    public @Nullable String value(int row) {
        return strings.value(row);
    }

    @Override
    public SequenceColumn select(int[] rows) {
        return new SequenceColumn(strings.select(rows));
    }
}
