package lamina.numeric;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Guidance;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Vectors;
import lamina.model.Term;
import lamina.pls0.overlay.Recruitment;
import lamina.select.Round;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.MatrixUtils;

/**
 * Finds a formula for a numeric target: a product of powers of positive columns, or a round power of a sum of a few such
 * products. So a difference may stand as a factor, above the line or beneath it.
 */
public final class LawScreen {
    private static final int MOST_AXES = 8;
    private static final int MOST_ROWS = 400;
    private static final int FEWEST_ROWS = 16;
    private static final int MOST_TERMS = 3;
    private static final int FIRST_STEPS = 8;
    private static final int STEPS = 30;
    private static final double[] OUTER_POWERS = {1, -1, 2, -2, 0.5, -0.5};

    /** About what an exponent costs to name, and what a further product does, in nats. */
    private static final double EXPONENT_COST = 4;

    private static final double TERM_COST = 6;

    /** A sum of products that is fitted to the target's root of this order. */
    private record Law(PowerSum sum, double outer, double[] point, double loss, double cost) {
        double length() {
            return loss + cost;
        }
    }

    private final Measurements inputs;
    private final double[] targets;
    private final double[] weights;
    private final Guidance guidance;
    private final boolean relative;
    private final int stride;

    private LawScreen(Screening screening, NumberLoss all, List<Variable> axes) {
        inputs = Measurements.of(
                screening, axes, true, IntStream.range(0, screening.rows()).toArray(), MOST_ROWS);
        NumberLoss loss = all.select(Arrays.stream(inputs.rows())
                .map(row -> screening.study().screenedRows()[row])
                .toArray());
        targets = Vectors.times(
                1 / Arrays.stream(loss.targets()).map(Math::abs).average().orElse(1), loss.targets());
        weights = loss.weights();
        guidance = screening.study().guidance();
        relative = loss.errors().power() > 0 && Arrays.stream(targets).allMatch(target -> target > 0);
        stride = inputs.width() + 1;
    }

    /** The best formula of one product, and one of more if that is better. Nothing for classes. */
    public static List<Construct> of(Round round) {
        Screening screening = round.survey();
        List<Variable> axes = Measurements.usable(screening, round.ranked(), true).stream()
                .limit(MOST_AXES)
                .toList();
        if (!(round.fit().loss() instanceof NumberLoss loss)
                || axes.isEmpty()
                || screening.rows() < FEWEST_ROWS
                || Arrays.stream(loss.offsets()).anyMatch(offset -> offset != 0)) {
            return List.of();
        }
        return new LawScreen(screening, loss, axes).search(screening.settings().number("law-fit"));
    }

    /** The weights undo the root, so that all roots are judged by their errors in the target itself. */
    private PowerSum rooted(double outer) {
        double[] roots = Arrays.stream(targets)
                .map(target -> outer == 1 ? target : Math.pow(target, 1 / outer))
                .toArray();
        double[] precisions = new double[roots.length];
        Arrays.setAll(
                precisions,
                row -> weights[row]
                        * (outer == 1 && !relative
                                ? 1
                                : Math.pow(outer / roots[row] * (relative ? 1 : targets[row]), 2)));
        return new PowerSum(inputs, roots, precisions);
    }

    private List<Construct> search(double leastFit) {
        PowerSum plain = rooted(1);
        double[] start = new double[stride];
        start[0] = Arrays.stream(targets).average().orElse(0) < 0 ? -1 : 1;
        boolean[] onlyFactor = new boolean[stride];
        Arrays.fill(onlyFactor, 1, stride, true);
        double usual = plain.loss(plain.fitted(start, onlyFactor, FIRST_STEPS));
        if (relative) {
            double[] logs = Arrays.stream(targets).map(Math::log).toArray();
            double[] slopes = inputs.sums(logs);
            start[0] = Math.exp(Arrays.stream(logs).average().orElse(0));
            IntStream.range(1, stride).forEach(j -> start[j] = slopes[j - 1] / logs.length / inputs.spreads()[j - 1]);
        }
        Law single = fitted(plain, 1, start, STEPS);
        List<Law> laws = new ArrayList<>(List.of(rounded(single)));
        DoubleStream outers = Arrays.stream(targets).allMatch(target -> target > 0)
                ? Arrays.stream(OUTER_POWERS)
                : DoubleStream.of(1);
        // A formula of several products is worth the search only where a rough one explains most of the target.
        double toReach = usual + targets.length / 2.0 * Math.log(1 - leastFit);
        Law rough = widened(single, FIRST_STEPS);
        if (rough.loss < toReach && inputs.width() > 1 && targets.length > 4 * stride) {
            Law best = outers.mapToObj(outer -> outer == 1 ? rough : widened(rerooted(single, outer), FIRST_STEPS))
                    .sorted(Comparator.comparingDouble(Law::loss))
                    .limit(3)
                    .filter(law -> law.loss < laws.get(0).loss - TERM_COST)
                    .map(law -> rounded(fitted(law.sum, law.outer, law.point, STEPS)))
                    .min(Comparator.comparingDouble(Law::length))
                    .orElse(laws.get(0));
            for (int terms = 2;
                    terms <= MOST_TERMS
                            && best.length() < laws.get(laws.size() - 1).length();
                    terms++) {
                laws.add(best);
                best = terms < MOST_TERMS ? rounded(widened(best, STEPS)) : best;
            }
        }
        return laws.stream()
                .flatMap(law -> term(law).stream()
                        .map(term -> new Construct(
                                "law", term, inputs.cost(term, law.cost, guidance), usual - law.loss, false)))
                .toList();
    }

    private static Law fitted(PowerSum sum, double outer, double[] start, int steps) {
        double[] point = sum.fitted(start, new boolean[start.length], steps);
        double loss = sum.loss(point);
        return new Law(sum, outer, point, Double.isFinite(loss) ? loss : Double.POSITIVE_INFINITY, 0);
    }

    private Law rerooted(Law single, double outer) {
        double[] point = Vectors.times(1 / outer, single.point);
        point[0] = Math.pow(Math.abs(single.point[0]), 1 / outer);
        return new Law(rooted(outer), outer, point, 0, 0);
    }

    /** With its first product parted in two, as a sum or as a difference, along the direction in which the errors bend most. */
    private Law widened(Law law, int steps) {
        double[] errors = law.sum.pulls(law.point);
        EigenDecompositionSymmetric bends =
                new EigenDecompositionSymmetric(MatrixUtils.createRealMatrix(inputs.moments(errors)));
        List<double[]> starts = new ArrayList<>();
        for (int end : new int[] {0, inputs.width() - 1}) {
            double[] direction = bends.getEigenvector(end).toArray();
            double share = bends.getEigenvalue(end) * law.point[0] > 0 ? 0.5 : -0.5;
            for (int side : share > 0 ? new int[] {1} : new int[] {1, -1}) {
                double[] start = Arrays.copyOf(law.point, law.point.length + stride);
                start[0] *= 1 - share;
                start[law.point.length] = share * law.point[0];
                for (int j = 1; j < stride; j++) {
                    double step = 0.3 * side * direction[j - 1] / inputs.spreads()[j - 1];
                    start[law.point.length + j] = law.point[j] + (1 - share) * step;
                    start[j] -= share * step;
                }
                starts.add(start);
            }
        }
        return starts.stream()
                .map(start -> fitted(law.sum, law.outer, start, steps))
                .min(Comparator.comparingDouble(Law::loss))
                .orElseThrow();
    }

    /** The exponents are settled one at a time, and the rest are fitted again after each. */
    private Law rounded(Law law) {
        if (!Double.isFinite(law.loss)) {
            return law;
        }
        UnaryOperator<Rounding> refitted = rounding -> {
            double[] point = law.sum.fitted(rounding.values(), rounding.settled(), 4);
            return Rounding.of(
                    point,
                    Arrays.copyOf(law.sum.hessian(point, rounding.settled()), point.length),
                    rounding.settled(),
                    rounding.cost());
        };
        IntPredicate exponent = j -> j % stride > 0;
        Rounding rounded = refitted.apply(new Rounding(law.point, new double[0][], new boolean[law.point.length], 0))
                .repeating(rounding -> rounding.sparser(exponent, EXPONENT_COST)
                        .or(() -> rounding.rounder(exponent, (j, value) -> Rounding.exponents(value)))
                        .map(refitted));
        double[] point = rounded.values();
        double cost = rounded.cost()
                + TERM_COST * (point.length / stride - 1)
                + (law.outer == 1 ? 0 : 2)
                + IntStream.range(0, point.length / stride)
                        .mapToDouble(term -> Recruitment.cost(
                                inputs.width(), (int) Arrays.stream(point, term * stride + 1, (term + 1) * stride)
                                        .filter(power -> power != 0)
                                        .count()))
                        .sum();
        double loss = law.sum.loss(point);
        return new Law(law.sum, law.outer, point, Double.isFinite(loss) ? loss : Double.POSITIVE_INFINITY, cost + 1);
    }

    /** What all the products have in common stands outside the sum. Nothing if it reads no column. */
    private Optional<Term> term(Law law) {
        int count = law.point.length / stride;
        List<double[]> powers = IntStream.range(0, count)
                .mapToObj(term -> Arrays.copyOfRange(law.point, term * stride + 1, (term + 1) * stride))
                .toList();
        double[] common = IntStream.range(0, inputs.width())
                .mapToDouble(
                        j -> powers.stream().mapToDouble(own -> own[j]).min().orElse(0))
                .toArray();
        double[] factors = IntStream.range(0, count)
                .mapToDouble(
                        term -> law.point[term * stride] * Math.exp(-Vectors.dot(powers.get(term), inputs.means())))
                .toArray();
        int first = IntStream.range(0, count)
                .boxed()
                .max(Comparator.comparingDouble(term -> law.point[term * stride]))
                .orElseThrow();
        double[] weights = Arrays.stream(factors)
                .map(factor -> factor / Math.abs(factors[first]))
                .toArray();
        if (!Double.isFinite(law.loss)
                || !Arrays.stream(weights).allMatch(weight -> Double.isFinite(weight) && weight != 0)) {
            return Optional.empty();
        }
        Arrays.setAll(weights, term -> new BigDecimal(weights[term], new MathContext(4)).doubleValue());
        Term sum = Formulas.sum(
                powers.stream()
                        .map(own -> Formulas.product(inputs.terms(), tidy(Vectors.plus(own, -1, common))))
                        .toList(),
                weights);
        Term term = Formulas.product(
                Stream.concat(inputs.terms().stream(), Stream.of(sum)).toList(),
                DoubleStream.concat(
                                Arrays.stream(tidy(Vectors.times(law.outer, common))),
                                DoubleStream.of(count > 1 ? law.outer : 0))
                        .toArray());
        return Optional.of(term)
                .filter(formula -> !formula.columns().isEmpty() && !(formula.unguarded() instanceof Term.Input));
    }

    private static double[] tidy(double[] powers) {
        return Arrays.stream(powers)
                .map(power -> new BigDecimal(power, new MathContext(4)).doubleValue())
                .toArray();
    }
}
