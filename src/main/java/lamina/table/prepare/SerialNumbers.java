package lamina.table.prepare;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import lamina.table.NumberColumn;
import org.jspecify.annotations.Nullable;

/** Tells numbers that were given out, to rows or to people, from numbers that were measured. */
final class SerialNumbers {
    /** So many ties would be expected among measurements before their absence says anything. */
    private static final double TELLING_TIES = 5;

    private static final int MOST_RESTARTS = 3;

    /** Those that are present, in file order. */
    private final double[] numbers;

    private final Codes codes;
    private final double least;
    private final double most;

    private SerialNumbers(double[] numbers) {
        this.numbers = numbers;
        codes = Codes.of(new NumberColumn("", numbers));
        least = Arrays.stream(numbers).min().orElse(0);
        most = Arrays.stream(numbers).max().orElse(0);
    }

    /** Whether a column's numbers, where present, are whole and not negative. */
    static boolean whole(NumberColumn column) {
        return Arrays.stream(column.numbers())
                .allMatch(number -> Double.isNaN(number)
                        || (number >= 0 && number < Long.MAX_VALUE && number == Math.rint(number)));
    }

    /** Why the column is no input, {@link Unusable#ID} or {@link Unusable#KEY}; or null if it is one. */
    static @Nullable String reason(NumberColumn column, NameHint hint) {
        if (hint == NameHint.QUANTITY || !whole(column)) {
            return null;
        }
        return new SerialNumbers(Arrays.stream(column.numbers())
                        .filter(number -> !Double.isNaN(number))
                        .toArray())
                .reason(hint);
    }

    private @Nullable String reason(NameHint hint) {
        boolean distinct = codes.count() == numbers.length;
        if (codes.count() <= Pooling.MANY && !Unusable.nearlyDistinct(codes.count(), numbers.length)) {
            return null;
        }
        boolean rare = Unusable.mostlyRare(
                Arrays.stream(codes.sizes()).asDoubleStream().toArray());
        boolean sameWidth = least >= 1000 && most < 10 * least;
        boolean named =
                switch (hint) {
                    case PERSON -> true;
                    case ID -> rare;
                    case NUMBER -> rare && (sorted() || sameWidth || shunsTies());
                    default -> false;
                };
        if (named) {
            return distinct ? Unusable.ID : Unusable.KEY;
        }
        boolean years = least >= 1800 && most <= 2100;
        boolean farFromZero = least >= 10_000 && least > most - least;
        return hint == NameHint.SAVED_INDEX || (!years && (countsRows() || ((sorted() || farFromZero) && shunsTies())))
                ? Unusable.ID
                : null;
    }

    private long steps(DoublePredicate kind) {
        return IntStream.range(1, numbers.length)
                .filter(row -> kind.test(numbers[row] - numbers[row - 1]))
                .count();
    }

    private boolean sorted() {
        return steps(step -> step < 0) == 0 || steps(step -> step > 0) == 0;
    }

    /** They go up by one from row to row, but for gaps, and may start again where files were joined. */
    private boolean countsRows() {
        return 2 * steps(step -> step == 1) > numbers.length
                && steps(step -> step <= 0) <= (least <= 1 ? MOST_RESTARTS : 0);
    }

    /** No two are equal, though so many measurements in this range would be, and they lie on no wider grid. */
    private boolean shunsTies() {
        return codes.count() == numbers.length
                && Math.pow(numbers.length, 2) / 2 / (most - least + 1) >= TELLING_TIES
                && Arrays.stream(numbers)
                        .mapToObj(number -> BigInteger.valueOf((long) (number - least)))
                        .reduce(BigInteger.ZERO, BigInteger::gcd)
                        .equals(BigInteger.ONE);
    }
}
