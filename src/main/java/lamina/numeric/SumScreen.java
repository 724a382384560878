package lamina.numeric;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.fit.Fit;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Vectors;
import lamina.model.Op;
import lamina.model.Term;
import lamina.numeric.ProjectionPursuit.Direction;
import lamina.pls0.overlay.Recruitment;
import lamina.select.Round;
import lamina.table.NumberColumn;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;

/** Finds weighted sums of numbers, and of their logarithms, which are products of powers. */
public final class SumScreen {
    private static final double RIDGE = 0.1;
    private static final int STEPS_ALONE = 60;
    private static final int FIRST_STEPS = 36;
    private static final int MOST_STEPS = 240;

    /** Sums whose weights are this much alike are one. */
    private static final double SAME = 0.97;

    /** About what a weight costs to name, in nats, besides the choice of its column. */
    private static final double WEIGHT_COST = 2.5;

    private final Screening screening;
    private final Fit fit;
    private final Measurements inputs;
    private final int[] trainingRows;
    private final Random random;

    SumScreen(Screening screening, Fit fit, List<Variable> axes, boolean logged, int[] rows) {
        this.screening = screening;
        this.fit = fit;
        inputs = Measurements.of(
                screening, axes, logged, rows, screening.settings().count("summed-rows"));
        trainingRows = Arrays.stream(inputs.rows())
                .map(row -> screening.study().screenedRows()[row])
                .toArray();
        random = new Random(screening.study().seed() + fit.blocks().size());
    }

    private static Optional<SumScreen> of(Round round, boolean logged) {
        Screening screening = round.survey();
        List<Variable> axes = Measurements.usable(screening, round.ranked(), logged);
        return axes.size() < 2
                ? Optional.empty()
                : Optional.of(new SumScreen(
                        screening,
                        round.fit(),
                        axes,
                        logged,
                        IntStream.range(0, screening.rows()).toArray()));
    }

    /** The one sum, or law, that explains most by itself. */
    public static List<Construct> strongest(Round round, boolean logged) {
        return of(round, logged).stream()
                .flatMap(screen -> screen.alone(screen.starts(), 1).stream())
                .toList();
    }

    /** Up to so many sums, or laws, fitted together; none if after the first steps they are far from this gain. */
    public static List<Construct> several(Round round, boolean logged, double most, double toBeat) {
        return of(round, logged)
                .map(screen -> screen.together((int) most, toBeat))
                .orElse(List.of());
    }

    /** The product of the two numbers whose slopes depend most on each other. Unlike a law's factors, they may be negative. */
    public static List<Construct> product(Round round) {
        return of(round, false).stream()
                .flatMap(screen -> screen.product().stream())
                .toList();
    }

    private Optional<Construct> product() {
        double[][] twists = inputs.moments(centred(residuals()));
        int width = inputs.width();
        int best = IntStream.range(0, width * width)
                .filter(at -> at / width < at % width)
                .boxed()
                .max(Comparator.comparingDouble(at -> Math.abs(twists[at / width][at % width])))
                .orElseThrow();
        Term term = Term.Apply.of(
                Op.MULTIPLY, inputs.terms().get(best / width), inputs.terms().get(best % width));
        return Optional.of(term)
                .filter(own -> own.parts().stream()
                        .anyMatch(factor -> Arrays.stream(screening.variables().numbers(factor))
                                .anyMatch(value -> value <= 0)))
                .map(own -> Construct.scored("product", own, 1 + Recruitment.cost(width, 2), screening));
    }

    /** Of the output that slopes most. */
    private double[] residuals() {
        int outputs = fit.loss().outputs();
        double[] gradient = Vectors.select(fit.evidence().gradient(), trainingRows, outputs);
        return IntStream.range(0, outputs)
                .mapToObj(k -> Vectors.output(gradient, k, outputs))
                .max(Comparator.comparingDouble(own -> Vectors.dot(inputs.sums(own), inputs.sums(own))))
                .orElseThrow();
    }

    /** The best sum from any of these first weights. Its weights matter so many times as much as under a smooth curve. */
    Optional<Construct> alone(List<double[]> starts, double sharpness) {
        ProjectionPursuit best = starts.stream()
                .map(start -> new ProjectionPursuit(inputs, fit, trainingRows, List.of(start), random))
                .map(pursuit -> Map.entry(pursuit, pursuit.fit(1)))
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        best.fit(STEPS_ALONE);
        return named(best.directions().get(0).sharpened(sharpness), false);
    }

    /** The weights, of length 1, whose sum best follows some values of the screened rows. */
    double[] slopes(double[] values) {
        double[] own = Arrays.stream(Vectors.select(values, inputs.rows()))
                .map(value -> Math.abs(value) < NumberColumn.BEYOND ? value : 0)
                .toArray();
        double[] slopes = regression(own);
        return Arrays.stream(slopes)
                .map(slope ->
                        Math.rint(1000 * slope / Math.sqrt(Vectors.dot(slopes, slopes) + Double.MIN_NORMAL)) / 1000)
                .toArray();
    }

    private double[] regression(double[] values) {
        RealMatrix moments = MatrixUtils.createRealMatrix(
                inputs.moments(Vectors.repeat(new double[] {1.0 / values.length}, values.length)));
        return new CholeskyDecomposition(moments.add(
                        MatrixUtils.createRealIdentityMatrix(inputs.width()).scalarMultiply(RIDGE)))
                .getSolver()
                .solve(new ArrayRealVector(inputs.sums(centred(values))))
                .toArray();
    }

    private static double[] centred(double[] values) {
        return Vectors.plus(values, -1.0 / values.length, Vectors.repeat(Vectors.totals(values, 1), values.length));
    }

    /** The direction of the steepest slope, and that of the sharpest bend, which shows a hump that has no slope. */
    List<double[]> starts() {
        double[] residuals = residuals();
        EigenDecompositionSymmetric bends =
                new EigenDecompositionSymmetric(MatrixUtils.createRealMatrix(inputs.moments(centred(residuals))));
        int sharpest = IntStream.range(0, inputs.width())
                .boxed()
                .max(Comparator.comparingDouble(j -> Math.abs(bends.getEigenvalue(j))))
                .orElseThrow();
        return List.of(regression(residuals), bends.getEigenvector(sharpest).toArray());
    }

    private List<Construct> together(int most, double toBeat) {
        int width = inputs.width();
        int outputs = fit.loss().outputs();
        int count = (int) Math.min(most, trainingRows.length / (5 * (width + 8 * Math.sqrt(outputs))));
        if (count < 2) {
            return List.of();
        }
        List<double[]> starts = new ArrayList<>(starts());
        while (starts.size() < count) {
            starts.add(DoubleStream.generate(random::nextGaussian).limit(width).toArray());
        }
        ProjectionPursuit pursuit = new ProjectionPursuit(inputs, fit, trainingRows, starts, random);
        double early = pursuit.fit(FIRST_STEPS) / share();
        if (early < toBeat + count * WEIGHT_COST * (toBeat > 0 ? Math.min(width, 8) : 3)) {
            return List.of();
        }
        pursuit.fit(MOST_STEPS);
        List<Direction> kept = new ArrayList<>();
        pursuit.directions().stream()
                .sorted(Comparator.comparingDouble(direction -> -direction.gain()))
                .filter(direction -> kept.stream().noneMatch(other -> alike(direction.weights(), other.weights())))
                .forEach(kept::add);
        return kept.stream()
                .flatMap(direction -> named(direction, true).stream())
                .toList();
    }

    private static boolean alike(double[] one, double[] other) {
        return Math.abs(Vectors.dot(one, other)) > SAME * Math.sqrt(Vectors.dot(one, one) * Vectors.dot(other, other));
    }

    /** The share of the training rows that it is fitted to. */
    private double share() {
        return inputs.rows().length < screening.settings().count("summed-rows")
                ? screening.rows() / (double) fit.variables().rows()
                : inputs.rows().length / (double) fit.variables().rows();
    }

    /** In the columns' own units, with the weightiest column's weight 1, and the others sparse and round. */
    private Optional<Construct> named(Direction direction, boolean joint) {
        int width = inputs.width();
        double[] fitted = direction.weights();
        int pivot = IntStream.range(0, width)
                .boxed()
                .max(Comparator.comparingDouble(j -> Math.abs(fitted[j])))
                .orElseThrow();
        double[] scales = Vectors.times(fitted[pivot] / inputs.spreads()[pivot], inputs.spreads());
        double[] weights = new double[width];
        double[][] hessian = new double[width][];
        Arrays.setAll(weights, j -> j == pivot ? 1 : fitted[j] / scales[j]);
        Arrays.setAll(
                hessian, j -> Vectors.times(scales[j], Vectors.product(direction.hessian()[j], scales)));
        if (!Double.isFinite(Vectors.dot(weights, weights)
                        + Arrays.stream(hessian)
                                .mapToDouble(line -> Vectors.dot(line, line))
                                .sum())
                || fitted[pivot] == 0) {
            return Optional.empty();
        }
        boolean[] settled = new boolean[width];
        settled[pivot] = true;
        Rounding rounded = Rounding.of(weights, hessian, settled, 0)
                .repeating(rounding -> rounding.sparser(j -> true, WEIGHT_COST + (joint ? 0 : Math.log(width) / 2)))
                .repeating(rounding -> rounding.rounder(
                        j -> true,
                        (j, value) -> inputs.logged() ? Rounding.exponents(value) : Rounding.decimals(value)));
        int used = (int)
                Arrays.stream(rounded.values()).filter(weight -> weight != 0).count();
        if (used < 2 && !joint) {
            return Optional.empty();
        }
        Term term = inputs.logged()
                ? Formulas.product(inputs.terms(), whole(rounded.values()))
                : Formulas.sum(
                        inputs.terms(),
                        Vectors.times(
                                Arrays.stream(rounded.values())
                                                        .map(Math::signum)
                                                        .sum()
                                                < 0
                                        ? -1
                                        : 1,
                                rounded.values()));
        double cost = inputs.cost(
                term,
                1 + Recruitment.cost(width, used) + rounded.cost(),
                screening.study().guidance());
        return Optional.of(
                new Construct(inputs.logged() ? "law" : "sum", term, cost, direction.gain() / share(), joint));
    }

    /** Any multiple of a law's exponents will do under a curve: the least one that makes them whole, with most above the line. */
    private static double[] whole(double[] exponents) {
        double sign = Arrays.stream(exponents).map(Math::signum).sum() < 0 ? -1 : 1;
        return IntStream.rangeClosed(1, 4)
                .filter(times -> Arrays.stream(exponents)
                        .allMatch(exponent -> Math.abs(times * exponent - Math.rint(times * exponent)) < 1e-9))
                .mapToObj(times -> Arrays.stream(exponents)
                        .map(exponent -> Math.rint(sign * times * exponent))
                        .toArray())
                .findFirst()
                .orElseGet(() -> Arrays.stream(exponents)
                        .map(exponent -> new BigDecimal(sign * exponent, new MathContext(3)).doubleValue())
                        .toArray());
    }
}
