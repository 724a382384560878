package lamina.fit.bins;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lamina.model.Condition;
import lamina.table.Column;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.Sorting;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/**
 * The codes that the columns of one kind share: a code per value, or per interval of numbers, and a last one for a
 * missing value. Variables are of one kind exactly when they have the same scale object.
 */
public final class Scale {

    private static final int ALWAYS_EXACT = 32;
    private static final int MOST_BINS = 160;

    private final List<Object> points;
    private final double[] cuts;
    private final int size;
    private final boolean numeric;
    private final boolean exact;
    private final boolean pooled;
    private final List<String> texts;
    private final Map<String, Integer> codeOfText = new HashMap<>();
    private final long[] counts;
    private final List<Literal> literals;

    private Scale(
            List<Object> points,
            double[] cuts,
            boolean exact,
            boolean pooled,
            List<String> texts,
            List<Column> columns,
            List<short[]> codes) {
        this.points = points;
        this.size = points.size();
        this.cuts = cuts;
        this.numeric = columns.get(0) instanceof NumberColumn;
        this.exact = exact;
        this.pooled = pooled;
        this.texts = texts;
        texts.forEach(text -> codeOfText.put(text, codeOfText.size()));
        this.counts = new long[points.size() + 1];
        for (Column column : columns) {
            short[] own = encode(column);
            codes.add(own);
            for (short code : own) {
                counts[code]++;
            }
        }
        this.literals = Literal.allOf(this);
    }

    /** The scale of columns that are all text or all numbers. Numbers are cut only at {@code fixedCuts}, if given. */
    public static Scale of(List<Column> columns, double @Nullable [] fixedCuts) {
        return coding(columns, fixedCuts, false).scale;
    }

    /** A scale, and the codes of each column that it was made for. */
    record Coded(Scale scale, List<short[]> codes) {}

    static Coded coding(List<Column> columns, double @Nullable [] fixedCuts, boolean pooled) {
        List<short[]> codes = new ArrayList<>();
        return new Coded(
                columns.get(0) instanceof NumberColumn
                        ? ofNumbers(columns, fixedCuts, pooled, codes)
                        : ofTexts(columns, codes),
                codes);
    }

    private static Scale ofNumbers(
            List<Column> columns, double @Nullable [] fixedCuts, boolean pooled, List<short[]> codes) {
        double[] sorted = sorted(columns);
        int distinct = QuantileCuts.distinct(sorted);
        int bins = Math.min(
                MOST_BINS, Math.max(16, (int) (1.5 * Math.sqrt(columns.get(0).size()))));
        boolean exact = fixedCuts == null && distinct <= Math.max(bins, ALWAYS_EXACT);
        double[] cuts = fixedCuts != null ? fixedCuts : QuantileCuts.of(sorted, exact ? distinct : bins);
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
        return new Scale(points, cuts, exact, pooled, List.of(), columns, codes);
    }

    /** The values that are not missing, in rising order; of very many, enough to place quantiles. */
    static double[] sorted(List<Column> columns) {
        int rows = columns.get(0).size();
        double[] numbers = new double[Math.multiplyExact(rows, columns.size())];
        for (int at = 0; at < columns.size(); at++) {
            System.arraycopy(((NumberColumn) columns.get(at)).numbers(), 0, numbers, at * rows, rows);
        }
        return QuantileCuts.sorted(numbers, Double.POSITIVE_INFINITY);
    }

    private static Scale ofTexts(List<Column> columns, List<short[]> codes) {
        Set<String> texts = new LinkedHashSet<>();
        columns.forEach(column -> texts.addAll(((TextColumn) column).values()));
        if (texts.size() >= Short.MAX_VALUE / 2) {
            throw new InputException("the columns "
                    + Names.list(columns.stream().map(Column::name).toList()) + " share their values, and have "
                    + Names.count(texts.size(), "different value") + " between them, past the limit of "
                    + Names.count(Short.MAX_VALUE / 2 - 1, "value")
                    + ". Leave some out with --ignore, or group their values.");
        }
        return new Scale(List.copyOf(texts), new double[0], true, false, List.copyOf(texts), columns, codes);
    }

    short[] encode(Column column) {
        short[] codes = new short[column.size()];
        if (column instanceof TextColumn text) {
            int[] recoded = text.values().stream()
                    .mapToInt(value -> codeOfText.getOrDefault(value, size()))
                    .toArray();
            for (int row = 0; row < codes.length; row++) {
                codes[row] = (short) (text.codes()[row] < 0 ? size() : recoded[text.codes()[row]]);
            }
        } else {
            double[] numbers = ((NumberColumn) column).numbers();
            int missing = size();
            for (int row = 0; row < codes.length; row++) {
                codes[row] = (short) (Double.isNaN(numbers[row]) ? missing : Sorting.below(cuts, numbers[row]));
            }
        }
        return codes;
    }

    /** The number of codes for values. It is also the code of a missing value. */
    public int size() {
        return size;
    }

    public boolean numeric() {
        return numeric;
    }

    /** Whether each code stands for a single value. */
    public boolean exact() {
        return exact;
    }

    /** Whether its numbers are pooled over places. However few training showed, a new row may have another. */
    boolean pooled() {
        return pooled;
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
    public Condition interval(int axis, int first, int last, boolean orMissing) {
        return new Condition.Between(
                axis, first == 0 ? null : cuts[first - 1], last == size() - 1 ? null : cuts[last], orMissing);
    }

    /** The number just below those of a code, on a scale that is not exact. */
    public double above(int code) {
        return code == 0 ? Double.NEGATIVE_INFINITY : cuts[code - 1];
    }

    /** The cut so many bins above or below a number; past the last cut, the greatest or least number. */
    public double cutBeside(double number, int bins) {
        int found = Arrays.binarySearch(cuts, number);
        int at = (found < 0 ? -found - 1 : found) + bins;
        return at < 0 ? -Double.MAX_VALUE : at >= cuts.length ? Double.MAX_VALUE : cuts[at];
    }

    /** Whether the code of a value is enough to tell if the condition holds. */
    public boolean decides(Condition condition) {
        if (exact) {
            return true;
        } else if (condition instanceof Condition.Between between) {
            return isCut(between.above()) && isCut(between.atMost());
        }
        return condition instanceof Condition.Among;
    }

    private boolean isCut(@Nullable Double bound) {
        return bound == null || Arrays.binarySearch(cuts, bound) >= 0;
    }
}
