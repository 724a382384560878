package lamina.numeric;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.sums.Vectors;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;

/**
 * Makes fitted numbers sparse and round, one at a time, while that shortens the code. The others move to make up for each.
 *
 * @param covariance of the numbers' errors; zero for one that is settled
 * @param cost of naming the settled ones, in nats
 */
record Rounding(double[] values, double[][] covariance, boolean[] settled, double cost) {
    /** A round number and the cost of naming it, in nats. */
    record Choice(double value, double cost) {}

    private static final double DIGIT = Math.log(10);
    private static final int MOST_DIGITS = 5;
    private static final List<Choice> POWERS = List.of(
            new Choice(1, 1),
            new Choice(2, 2),
            new Choice(0.5, 2),
            new Choice(3, 3.2),
            new Choice(1.0 / 3, 3.5),
            new Choice(1.5, 3.8),
            new Choice(4, 3.8),
            new Choice(0.25, 3.8),
            new Choice(2.0 / 3, 4));

    /** From the Hessian of the loss. The numbers that are settled already keep their values. */
    static Rounding of(double[] values, double[][] hessian, boolean[] settled, double cost) {
        int[] free = IntStream.range(0, values.length).filter(j -> !settled[j]).toArray();
        double[][] covariance = new double[values.length][values.length];
        if (free.length > 0) {
            RealMatrix inverse = new LUDecomposition(
                            MatrixUtils.createRealMatrix(hessian).getSubMatrix(free, free), Double.MIN_NORMAL)
                    .getSolver()
                    .getInverse();
            for (int a = 0; a < free.length; a++) {
                for (int b = 0; b < free.length; b++) {
                    covariance[free[a]][free[b]] = inverse.getEntry(a, b);
                }
            }
        }
        return new Rounding(values, covariance, settled, cost);
    }

    /** A power of ten costs least, so that a column's unit changes nothing. */
    static List<Choice> decimals(double value) {
        List<Choice> choices = new ArrayList<>();
        if (value != 0 && Double.isFinite(value)) {
            choices.add(new Choice(
                    Math.signum(value)
                            * BigDecimal.ONE
                                    .scaleByPowerOfTen((int) Math.round(Math.log10(Math.abs(value))))
                                    .doubleValue(),
                    1.2));
            IntStream.rangeClosed(1, MOST_DIGITS)
                    .forEach(digits -> choices.add(new Choice(
                            new BigDecimal(value, new MathContext(digits)).doubleValue(), 0.7 + digits * DIGIT)));
        }
        return choices;
    }

    /** The exponents of the usual laws, and then decimals. */
    static List<Choice> exponents(double value) {
        return Stream.concat(
                        POWERS.stream().map(power -> new Choice(Math.copySign(power.value, value), power.cost)),
                        decimals(value).stream().skip(1).map(decimal -> new Choice(decimal.value, decimal.cost + 2)))
                .toList();
    }

    /** The likelihood that is lost by setting one number to a value. */
    double loss(int j, double value) {
        return Math.pow(values[j] - value, 2) / (2 * Math.max(covariance[j][j], Double.MIN_NORMAL));
    }

    /** With the least needed of some numbers at zero; nothing if that would lose more than it saves. */
    Optional<Rounding> sparser(IntPredicate among, double saving) {
        return free(among)
                .min(Comparator.comparingDouble(j -> loss(j, 0)))
                .filter(j -> loss(j, 0) < saving)
                .map(j -> settling(j, new Choice(0, 0)));
    }

    /** With the one of some numbers that is cheapest to name made round; nothing if all are settled. */
    Optional<Rounding> rounder(IntPredicate among, BiFunction<Integer, Double, List<Choice>> choices) {
        record Move(int index, Choice choice) {}
        return free(among)
                .flatMap(j -> Stream.concat(choices.apply(j, values[j]).stream(), Stream.of(new Choice(0, 0)))
                        .map(choice -> new Move(j, choice)))
                .min(Comparator.comparingDouble(move -> move.choice.cost + loss(move.index, move.choice.value)))
                .map(move -> settling(move.index, move.choice));
    }

    private Stream<Integer> free(IntPredicate among) {
        return IntStream.range(0, values.length)
                .filter(j -> !settled[j] && among.test(j))
                .boxed();
    }

    private Rounding settling(int j, Choice choice) {
        double variance = Math.max(covariance[j][j], Double.MIN_NORMAL);
        double[] moved = Vectors.plus(values, (choice.value - values[j]) / variance, covariance[j]);
        double[][] rest = new double[values.length][];
        Arrays.setAll(rest, a -> Vectors.plus(covariance[a], -covariance[a][j] / variance, covariance[j]));
        Arrays.setAll(moved, a -> a == j ? choice.value : settled[a] ? values[a] : moved[a]);
        boolean[] now = settled.clone();
        now[j] = true;
        return new Rounding(moved, rest, now, cost + choice.cost);
    }

    /** Takes a step for as long as there is one. */
    Rounding repeating(Function<Rounding, Optional<Rounding>> step) {
        Rounding last = this;
        for (Optional<Rounding> next = step.apply(last); next.isPresent(); next = step.apply(last)) {
            last = next.get();
        }
        return last;
    }
}
