package lamina.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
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
        double[] values = Arrays.stream(loss.perClass(fit.base()))
                .map(value -> loss.origin() + loss.unit() * value + scale)
                .toArray();
        long[] rows = {Math.round(Arrays.stream(fit.variables().counts()).sum())};
        return list(values, inUnits(fit.evidence().perClass().totalCurvature(), loss), rows)
                .get(0);
    }

    /** One for each region. */
    public static List<Utility> of(Block block, Fit fit) {
        Loss loss = fit.loss();
        return list(
                Vectors.times(loss.unit(), loss.perClass(block.utilities())),
                inUnits(loss.precisionsPerClass(block.precisions()), loss),
                Arrays.copyOf(
                        block.design().support(fit.variables().counts()),
                        block.design().regions()));
    }

    private static double[] inUnits(double[] precisions, Loss loss) {
        return Vectors.times(1 / loss.unit(), Vectors.times(1 / loss.unit(), precisions));
    }

    /** From values and precisions per region and output, and rows per region. */
    public static List<Utility> list(double[] values, double[] precisions, long[] rows) {
        int outputs = values.length / rows.length;
        return IntStream.range(0, rows.length)
                .mapToObj(region -> new Utility(
                        Vectors.list(Arrays.copyOfRange(values, region * outputs, (region + 1) * outputs)),
                        Arrays.stream(precisions, region * outputs, (region + 1) * outputs)
                                .map(precision -> Math.min(1e300, Math.max(1e-300, precision)))
                                .mapToObj(precision -> new BigDecimal(precision, PRECISION_DIGITS).doubleValue())
                                .toList(),
                        rows[region]))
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
        return total > 0 ? Arrays.stream(credits).map(credit -> credit / total).toArray() : credits;
    }

    /** Each row's gradient, summed along the way between two sets of scores, less the mean of all rows. */
    private static double[] slope(Loss loss, double[] from, double[] to) {
        return Vectors.centred(along(loss::at, from, to), loss.outputs());
    }

    /** Each row's gradient, summed along the way between two sets of scores. */
    public static double[] along(Function<double[], Evidence> loss, double[] from, double[] to) {
        double[] whole = Vectors.plus(to, -1, from);
        double[] slope = new double[whole.length];
        for (int point = 0; point < PATH_POINTS; point++) {
            double along = (point + 0.5) / PATH_POINTS;
            slope = Vectors.plus(
                    slope,
                    along,
                    loss.apply(Vectors.plus(from, along * along, whole)).gradient());
        }
        return slope;
    }
}
