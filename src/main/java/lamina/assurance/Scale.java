package lamina.assurance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lamina.model.Condition;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/**
 * The codes that the columns of one kind share: a code per value, or per interval of numbers, and a last one for a
 * missing value. Variables are of one kind exactly when they have the same scale object.
 */
public final class Scale {
    private static final int MOST_TEXTS = 250;
    private static final int ALWAYS_EXACT = 32;
    private static final int MOST_BINS = 160;

    private final List<Object> points;
    private final double[] cuts;
    private final boolean numeric;
    private final boolean exact;
    private final List<String> texts;
    private final long[] counts;
    private final List<Literal> literals;

    private Scale(List<Object> points, double[] cuts, boolean exact, List<String> texts, List<Column> columns) {
        this.points = points;
        this.cuts = cuts;
        this.numeric = columns.get(0) instanceof NumberColumn;
        this.exact = exact;
        this.texts = texts;
        this.counts = new long[points.size() + 1];
        for (Column column : columns) {
            for (short code : encode(column)) {
                counts[code]++;
            }
        }
        this.literals = Literal.allOf(this);
    }

    /** The scale of columns that are all text or all numbers. Numbers are cut only at {@code fixedCuts}, if given. */
    static Scale of(List<Column> columns, double @Nullable [] fixedCuts) {
        return columns.get(0) instanceof NumberColumn ? ofNumbers(columns, fixedCuts) : ofTexts(columns);
    }

    private static Scale ofNumbers(List<Column> columns, double @Nullable [] fixedCuts) {
        double[] sorted = sorted(columns);
        int distinct = Cuts.distinct(sorted);
        int bins = Math.min(
                MOST_BINS, Math.max(16, (int) (1.5 * Math.sqrt(columns.get(0).size()))));
        boolean exact = fixedCuts == null && distinct <= Math.max(bins, ALWAYS_EXACT);
        double[] cuts = fixedCuts != null ? fixedCuts : Cuts.of(sorted, exact ? distinct : bins);
        List<Object> points = new ArrayList<>();
        if (exact) {
            for (int i = 0; i < sorted.length; i++) {
                if (i == 0 || sorted[i] != sorted[i - 1]) {
                    points.add(sorted[i] + 0.0);
                }
            }
        } else {
            Arrays.stream(cuts).forEach(points::add);
            points.add(Double.MAX_VALUE);
        }
        return new Scale(points, cuts, exact, List.of(), columns);
    }

    /** The values that are not missing, in rising order. */
    static double[] sorted(List<Column> columns) {
        double[] numbers = columns.stream()
                .flatMapToDouble(column -> Arrays.stream(((NumberColumn) column).numbers()))
                .filter(number -> !Double.isNaN(number))
                .toArray();
        Arrays.sort(numbers);
        return numbers;
    }

    /** Beyond the limit, the rarest texts share one code, whose point no condition matches. */
    private static Scale ofTexts(List<Column> columns) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (Column column : columns) {
            TextColumn text = (TextColumn) column;
            long[] rows = new long[text.values().size()];
            Arrays.stream(text.codes()).filter(code -> code >= 0).forEach(code -> rows[code]++);
            for (int code = 0; code < rows.length; code++) {
                counts.merge(text.values().get(code), rows[code], Long::sum);
            }
        }
        List<Object> points = new ArrayList<>(counts.keySet());
        boolean exact = points.size() <= MOST_TEXTS;
        if (!exact) {
            points.sort(Comparator.comparing(value -> -counts.getOrDefault(value, 0L)));
            points.subList(MOST_TEXTS, points.size()).clear();
            points.add(new Object());
        }
        return new Scale(points, new double[0], exact, List.copyOf(counts.keySet()), columns);
    }

    short[] encode(Column column) {
        short[] codes = new short[column.size()];
        if (column instanceof TextColumn text) {
            int[] recoded = text.values().stream()
                    .mapToInt(points::indexOf)
                    .map(code -> code < 0 ? size() - 1 : code)
                    .toArray();
            for (int row = 0; row < codes.length; row++) {
                codes[row] = (short) (text.codes()[row] < 0 ? size() : recoded[text.codes()[row]]);
            }
        } else {
            double[] numbers = ((NumberColumn) column).numbers();
            for (int row = 0; row < codes.length; row++) {
                int at = Arrays.binarySearch(cuts, numbers[row] + 0.0);
                codes[row] = (short) (Double.isNaN(numbers[row]) ? size() : at < 0 ? -at - 1 : at);
            }
        }
        return codes;
    }

    /** The number of codes for values. It is also the code of a missing value. */
    public int size() {
        return points.size();
    }

    public boolean numeric() {
        return numeric;
    }

    /** Whether each code stands for a single value. */
    public boolean exact() {
        return exact;
    }

    public boolean hasMissing() {
        return counts[size()] > 0;
    }

    /** Every text that its columns hold. */
    public List<String> texts() {
        return texts;
    }

    /** A value that has this code; null for the missing code. */
    public @Nullable Object point(int code) {
        return code == size() ? null : points.get(code);
    }

    /** How many cells of its columns have this code. */
    public long count(int code) {
        return counts[code];
    }

    /** The simple tests that a search may make on it. */
    public List<Literal> literals() {
        return literals;
    }

    /** The condition that a number's code lies from {@code first} to {@code last}. */
    Condition interval(int axis, int first, int last, boolean orMissing) {
        return new Condition.Between(
                axis, first == 0 ? null : cuts[first - 1], last == size() - 1 ? null : cuts[last], orMissing);
    }

    /** Whether the code of a value is enough to tell if the condition holds. */
    boolean decides(Condition condition) {
        if (exact) {
            return true;
        } else if (condition instanceof Condition.Between between) {
            return isCut(between.above()) && isCut(between.atMost());
        }
        return condition instanceof Condition.Among among && points.containsAll(among.values());
    }

    private boolean isCut(@Nullable Double bound) {
        return bound == null || Arrays.binarySearch(cuts, bound) >= 0;
    }
}
