package lamina.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Vectors;
import lamina.model.Utility;

/** A fit's numbers as a model holds them: in the target's units, with each feature's share of the gain. */
public final class FittedUtilities {
    private static final int PATH_POINTS = 6;
    private static final MathContext PRECISION_DIGITS = new MathContext(4);

    private FittedUtilities() {}

    public static Utility base(Fit fit) {
        Loss loss = fit.loss();
        // Relative errors weigh small targets more, and would leave the total of the predictions a little off.
        double scale = loss instanceof NumberLoss numbers && numbers.errors().power() > 1
                ? Math.log((Vectors.dot(numbers.targets(), loss.weights()) + Double.MIN_NORMAL)
                        / Vectors.dot(numbers.means(fit.scores()), loss.weights()))
                : 0;
        return new Utility(
                Arrays.stream(loss.perClass(fit.base()))
                        .map(value -> loss.origin() + loss.unit() * value + scale)
                        .boxed()
                        .toList(),
                precisions(fit.evidence().perClass().totalCurvature(), 0, loss),
                Math.round(Arrays.stream(fit.variables().counts()).sum()));
    }

    /** One for each region. */
    public static List<Utility> of(Block block, Fit fit) {
        Loss loss = fit.loss();
        int outputs = loss.outputs();
        double[] utilities = loss.perClass(block.utilities());
        double[] precisions = loss.precisionsPerClass(block.precisions());
        long[] support = block.design().support(fit.variables().counts());
        return IntStream.range(0, block.design().regions())
                .mapToObj(region -> new Utility(
                        Arrays.stream(utilities, region * outputs, (region + 1) * outputs)
                                .map(value -> loss.unit() * value + 0.0)
                                .boxed()
                                .toList(),
                        precisions(precisions, region * outputs, loss),
                        support[region]))
                .toList();
    }

    private static List<Double> precisions(double[] precisions, int from, Loss loss) {
        return Arrays.stream(precisions, from, from + loss.outputs())
                .map(precision -> Math.min(1e300, Math.max(1e-300, precision / loss.unit() / loss.unit())))
                .mapToObj(precision -> new BigDecimal(precision, PRECISION_DIGITS).doubleValue())
                .toList();
    }

    /**
     * Each block's share of the gain in likelihood, found by turning all features up together from nothing, and then all
     * corrections, and crediting each with the slope that it meets on the way. One whose credit is negative gets none.
     */
    public static double[] shares(Fit fit) {
        Loss loss = fit.loss();
        int outputs = loss.outputs();
        double[] corrections = new double[fit.scores().length];
        fit.blocks().stream().filter(Block::correction).forEach(block -> block.design()
                .addTo(corrections, block.utilities(), outputs));
        double[] uncorrected = Vectors.plus(fit.scores(), -1, corrections);
        double[] early =
                slope(loss, Vectors.repeat(loss.usual(), fit.variables().rows()), uncorrected);
        double[] late =
                fit.blocks().stream().anyMatch(Block::correction) ? slope(loss, uncorrected, fit.scores()) : early;
        double[] credits = fit.blocks().stream()
                .mapToDouble(block -> Math.max(
                        0,
                        Vectors.dot(
                                block.utilities(), block.design().gather(block.correction() ? late : early, outputs))))
                .toArray();
        double total = Arrays.stream(credits).sum();
        return total > 0 ? Vectors.times(1 / total, credits) : credits;
    }

    /** Each row's gradient, summed along the way between two sets of scores, less the mean of all rows. */
    private static double[] slope(Loss loss, double[] from, double[] to) {
        int rows = from.length / loss.outputs();
        double[] whole = Vectors.plus(to, -1, from);
        double[] slope = new double[whole.length];
        for (int point = 0; point < PATH_POINTS; point++) {
            double along = (point + 0.5) / PATH_POINTS;
            slope = Vectors.plus(
                    slope,
                    along,
                    loss.at(Vectors.plus(from, along * along, whole)).gradient());
        }
        return Vectors.plus(slope, -1.0 / rows, Vectors.repeat(Vectors.totals(slope, loss.outputs()), rows));
    }
}
