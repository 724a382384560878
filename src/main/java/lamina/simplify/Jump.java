package lamina.simplify;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Block;
import lamina.fit.Curves;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.sums.Vectors;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Term;
import lamina.numeric.SortedRows;
import lamina.select.Accepted;
import lamina.select.Described;
import lamina.select.Evaluation;

/**
 * The model with a threshold in the place of a curve, alone or beside a straight line. Weak effects win together, so a
 * curve may have taken a jump that it can only imitate with a steep stretch and ripples.
 *
 * @param shortening how much shorter the code is, in nats, after naming the threshold
 */
public record Jump(Accepted curve, List<Proposal> parts, Evaluation evaluation, double shortening)
        implements Described {
    /** Fewer rows on one side are outliers, and no level. */
    private static final int LEAST_SIDE = 8;

    /** Nothing unless the feature is a bent curve, and a line with one jump would fit its rows as closely. */
    public static List<Jump> of(Accepted curve, Evaluation evaluation) {
        Feature feature = curve.candidate().feature();
        Term term = feature.members().get(0).axes().get(0);
        Curve shape = feature.curve();
        Optional<Block> block = Simpler.block(curve, evaluation);
        if (block.isEmpty()
                || shape == null
                || shape.knots().size() < 3
                || evaluation.outputs() > 1
                || !feature.members().equals(List.of(Member.of(term)))) {
            return List.of();
        }
        Study study = evaluation.study();
        Optional<Proposal> step = step(term, block.get(), evaluation);
        if (step.isEmpty()) {
            return List.of();
        }
        Proposal old = block.get().proposal();
        int[] ends = {0, shape.knots().size() - 1};
        Proposal line =
                Curves.through(term, study.variables(), Vectors.of(shape.knots()), ends, old.cost(), old.weak());
        Fit rest = evaluation.fit().minus(block.get()::equals, other -> false);
        return Stream.of(List.of(step.get()), List.of(step.get(), line))
                .filter(parts ->
                        parts.stream().allMatch(part -> study.guidance().admits(part.feature())))
                .map(parts -> {
                    Fit fit = rest.plus(parts.stream().map(study::counted).toList(), other -> false)
                            .refitted();
                    return new Jump(curve, parts, evaluation.fittedAs(fit), study.assurance(evaluation.fit(), fit));
                })
                .max(Comparator.comparingDouble(Jump::shortening))
                .stream()
                .toList();
    }

    /** The threshold that adds most to a straight line, if the loss were a parabola and the curve were not there. */
    private static Optional<Proposal> step(Term term, Block block, Evaluation evaluation) {
        SortedRows rows = SortedRows.of(term, evaluation);
        double[] values = rows.values();
        int[] order = rows.order();
        double[] added = new double[evaluation.fit().evidence().rows()];
        block.design().addTo(added, block.utilities(), 1);
        double[] weights = Vectors.select(evaluation.fit().evidence().curvature(), order);
        double[] own = centred(Vectors.select(added, order), weights);
        double[] x = centred(values, weights);
        double[] gradient = Vectors.plus(
                Vectors.select(evaluation.fit().evidence().gradient(), order), 1, Vectors.product(own, weights));
        double total = Vectors.totals(weights, 1)[0];
        double spread = Vectors.dot(x, Vectors.product(x, weights));
        double level = Vectors.totals(gradient, 1)[0] / total;
        double slope = Vectors.dot(x, gradient) / spread;
        // Each knot also fits up to half a nat of noise.
        double ofCurve = Vectors.dot(own, gradient)
                - (Vectors.dot(own, Vectors.product(own, weights)) + block.utilities().length) / 2;

        long cuts = IntStream.range(1, order.length)
                .filter(at -> rows.risesAfter(at - 1))
                .count();
        double cost = Math.log(1.0 + cuts) + evaluation.study().settings().number("feature-cost");
        double most = Math.max(cost, ofCurve - slope * slope * spread / 2);
        int best = -1;
        double left = 0;
        double weight = 0;
        double moment = 0;
        for (int last = 0; last + LEAST_SIDE < order.length; last++) {
            left += gradient[last] - weights[last] * (level + slope * x[last]);
            weight += weights[last];
            moment += weights[last] * x[last];
            double gain = left * left / (weight - weight * weight / total - moment * moment / spread) / 2;
            if (last + 1 >= LEAST_SIDE && gain > most && rows.risesAfter(last)) {
                most = gain;
                best = last;
            }
        }
        return best < 0 ? Optional.empty() : Optional.of(rows.stepAfter(best, cost));
    }

    private static double[] centred(double[] values, double[] weights) {
        double mean = Vectors.dot(values, weights) / Vectors.totals(weights, 1)[0];
        return Vectors.plus(values, -1, Vectors.repeat(new double[] {mean}, values.length));
    }

    /** The threshold and any line, as features with the curve's origin. */
    public List<Accepted> features() {
        return parts.stream()
                .map(own -> new Accepted(curve.candidate().as(own, evaluation), curve.assurance(), curve.round()))
                .toList();
    }

    @Override
    public String describe() {
        return String.format(
                Locale.ROOT,
                "a curve as a threshold%s; the code is shorter by %.1f nats",
                parts.size() > 1 ? " and a straight line" : "",
                shortening);
    }
}
