package lamina.model;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.IntFunction;

/** The closed list of operations that a term may apply. All take numbers; {@link #EQUAL} also takes two texts. */
public enum Op {
    ADD(Op.ANY),
    SUBTRACT(2),
    MULTIPLY(Op.ANY),
    DIVIDE(2),
    /** {@code a - b * floor(a / b)}. */
    MODULO(2),
    POWER(2),
    MIN(Op.ANY),
    MAX(Op.ANY),
    ABS(1),
    SQRT(1),
    LOG(1),
    EXP(1),
    FLOOR(1),
    LESS(2),
    AT_MOST(2),
    EQUAL(2),
    /** The logical operations take any number but 0 as true. */
    AND(Op.ANY),
    OR(Op.ANY),
    NOT(1),
    /** Whether an odd number of the arguments are true. */
    PARITY(Op.ANY),
    /** The parts of a time, given in days since 1970-01-01. The hour is from 0 to 23. */
    HOUR(1),
    /** From 1 for Monday to 7. */
    WEEKDAY(1),
    MONTH(1),
    DAY_OF_YEAR(1),
    /** The argument if it is above 0, and else missing. */
    POSITIVE(1),
    /** The first argument, but missing where it equals one of the others. */
    EXCEPT(Op.ANY);

    private static final int ANY = 0;

    /** A time further than this from 1970 has no parts. */
    public static final double MOST_DAYS = 3_000_000;

    private static final double SECONDS_A_DAY = 86_400;
    private final int arity;

    Op(int arity) {
        this.arity = arity;
    }

    public boolean takes(int arguments) {
        return arity == ANY ? arguments > 0 : arguments == arity;
    }

    /** Whether some ordinary arguments give no finite result. */
    boolean partial() {
        return switch (this) {
            case DIVIDE, MODULO, POWER, SQRT, LOG, EXP, POSITIVE, EXCEPT -> true;
            default -> false;
        };
    }

    /** The result, where NaN stands for a missing value on both sides. */
    public double apply(double... args) {
        for (double arg : args) {
            if (Double.isNaN(arg)) {
                return Double.NaN;
            }
        }
        double result = first(args[0]);
        for (int i = 1; i < args.length; i++) {
            result = next(result, args[i]);
        }
        return finished(result);
    }

    /** The same as {@link #apply} at each row of some columns, which it asks for one at a time. */
    public double[] applyToColumns(int count, IntFunction<double[]> column) {
        double[] results = column.apply(0).clone();
        for (int row = 0; row < results.length && arity != 2 && this != ADD && this != MULTIPLY; row++) {
            results[row] = Double.isNaN(results[row]) ? Double.NaN : first(results[row]);
        }
        for (int arg = 1; arg < count; arg++) {
            combine(results, column.apply(arg));
        }
        for (int row = 0; row < results.length; row++) {
            results[row] = finished(results[row]);
        }
        return results;
    }

    private void combine(double[] results, double[] others) {
        for (int row = 0; row < results.length; row++) {
            double a = results[row];
            double b = others[row];
            results[row] = this == ADD
                    ? a + b
                    : this == MULTIPLY ? a * b : Double.isNaN(a) || Double.isNaN(b) ? Double.NaN : next(a, b);
        }
    }

    /** Adding zero turns -0.0 into 0.0, so that equal results are one value. */
    private static double finished(double result) {
        return Double.isFinite(result) ? result + 0.0 : Double.NaN;
    }

    private double first(double a) {
        return switch (this) {
            case ABS -> Math.abs(a);
            case SQRT -> Math.sqrt(a);
            case LOG -> StrictMath.log(a);
            case EXP -> StrictMath.exp(a);
            case FLOOR -> Math.floor(a);
            case POSITIVE -> a > 0 ? a : Double.NaN;
            case HOUR, WEEKDAY, MONTH, DAY_OF_YEAR -> ofTime(a);
            case NOT -> truth(a == 0);
            case AND, OR, PARITY -> truth(a != 0);
            default -> a;
        };
    }

    /** The time is taken to the nearest second, since a day's hours have no exact doubles. */
    private double ofTime(double days) {
        if (Math.abs(days) > MOST_DAYS) {
            return Double.NaN;
        }
        LocalDateTime time =
                LocalDateTime.ofEpochSecond((long) Math.floor(days * SECONDS_A_DAY + 0.5), 0, ZoneOffset.UTC);
        return this == HOUR
                ? time.getHour()
                : this == WEEKDAY
                        ? time.getDayOfWeek().getValue()
                        : this == MONTH ? time.getMonthValue() : time.getDayOfYear();
    }

    /** Its name in expressions and in print, if it is written as a function. */
    public String function() {
        return this == DAY_OF_YEAR ? "dayOfYear" : name().toLowerCase(Locale.ROOT);
    }

    private double next(double a, double b) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case MODULO -> a - b * Math.floor(a / b);
            case POWER -> StrictMath.pow(a, b);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case LESS -> truth(a < b);
            case AT_MOST -> truth(a <= b);
            case EQUAL -> truth(a == b);
            case AND -> truth(a != 0 && b != 0);
            case OR -> truth(a != 0 || b != 0);
            case PARITY -> truth((a != 0) != (b != 0));
            case EXCEPT -> a == b ? Double.NaN : a;
            case ABS, SQRT, LOG, EXP, FLOOR, POSITIVE, NOT, HOUR, WEEKDAY, MONTH, DAY_OF_YEAR ->
                throw new IllegalArgumentException(this + " takes one argument");
        };
    }

    private static double truth(boolean holds) {
        return holds ? 1 : 0;
    }
}
