package lamina.table.prepare;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.NumberColumn;
import org.jspecify.annotations.Nullable;

/** Finds the input that says when each row happened. */
final class TimeOrder {
    private static final int LEAST_TIMES = 5;
    private static final double NEARLY_ALL = 0.9;
    private static final Pattern BIRTH =
            Pattern.compile("birth|\\b(dob|d o b|born|bday|geb)\\b|geburt|geboorte|naissance|nacimiento|nasci");
    private static final Pattern STAMP = Pattern.compile("(.* )?(date|timestamp)");
    private static final Pattern YEAR = Pattern.compile("(.* )?(year|yr)");
    private static final Pattern TICK =
            Pattern.compile("t|(.* )?(time|day|week|month|quarter|period)( no| nr| num| number| index)?");

    private TimeOrder() {}

    /** Of several, one that the file is sorted by, and else the latest. Null if there is none. */
    static @Nullable NumberColumn among(List<Column> inputs, Collection<String> dates) {
        return inputs.stream()
                .filter(NumberColumn.class::isInstance)
                .map(NumberColumn.class::cast)
                .filter(column -> isTime(column, dates.contains(column.name())))
                .max(Comparator.<NumberColumn, Boolean>comparing(column -> dates.contains(column.name()))
                        .thenComparing(TimeOrder::sorted)
                        .thenComparingDouble(column -> present(column).average().orElse(0)))
                .orElse(null);
    }

    /** A number may be a duration, or a place in a cycle, unless the file runs in its order. */
    private static boolean isTime(NumberColumn column, boolean date) {
        String words = NameHint.words(column.name());
        boolean named = date
                || STAMP.matcher(words).matches()
                || (YEAR.matcher(words).matches()
                        && (sorted(column) || steps(column, -1) < (1 - NEARLY_ALL) * column.size()))
                || (TICK.matcher(words).matches() && sorted(column));
        return named
                && !BIRTH.matcher(words).find()
                && present(column).count() >= NEARLY_ALL * column.size()
                && present(column).distinct().limit(Pooling.MANY + 1).count()
                        >= (date ? LEAST_TIMES : Pooling.MANY + 1);
    }

    private static DoubleStream present(NumberColumn column) {
        return Arrays.stream(column.numbers()).filter(time -> !Double.isNaN(time));
    }

    private static boolean sorted(NumberColumn column) {
        return steps(column, -1) == 0 || steps(column, 1) == 0;
    }

    /** How often it moves in a direction from one row to the next. */
    private static long steps(NumberColumn column, int direction) {
        double[] times = column.numbers();
        return IntStream.range(1, times.length)
                .filter(row -> direction * (times[row] - times[row - 1]) > 0)
                .count();
    }
}
