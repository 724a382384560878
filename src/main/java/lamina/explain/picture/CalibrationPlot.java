package lamina.explain.picture;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import lamina.explain.RoundedNumbers;
import lamina.model.Target;
import lamina.table.Names;
import lamina.table.Sorting;

/** Whether a model's probabilities, or its numbers, come true on average. */
public final class CalibrationPlot {
    private static final int BINS = 10;
    private static final double SIDE = 240;
    private static final double LEFT = 56;
    private static final double TOP = 22;

    private CalibrationPlot() {}

    /** From what was promised for each row and what came true: 1 or 0 for a probability, else the true number. */
    public static Picture of(Target target, double[] promised, double[] observed, double[] weights) {
        int[] order = Sorting.order(promised);
        double[][] sums = new double[BINS][4];
        int bin = 0;
        for (int rank = 0; rank < order.length; rank++) {
            int row = order[rank];
            if (rank == 0 || promised[row] != promised[order[rank - 1]]) {
                bin = (int)
                        Math.min(BINS - 1, BINS * (target.numeric() ? (double) rank / order.length : promised[row]));
            }
            sums[bin][0] += weights[row];
            sums[bin][1] += weights[row] * promised[row];
            sums[bin][2] += weights[row] * observed[row];
            sums[bin][3]++;
        }
        List<double[]> bins = Arrays.stream(sums)
                .filter(sum -> sum[0] > 0)
                .map(sum -> new double[] {sum[0], sum[1] / sum[0], sum[2] / sum[0], sum[3]})
                .toList();
        String what = target.numeric()
                ? "Rows in up to ten groups by their prediction, against their mean " + target.name() + "."
                : target.outputs() == 1
                        ? "Rows grouped by their probability of "
                                + target.classes().get(1) + ", against how often it was so."
                        : "Rows grouped by the probability of the predicted class, against how often it was right.";
        return new Picture(
                List.of(draw(target, bins, Arrays.stream(weights).sum())),
                what + " Dots on the diagonal are promises kept; larger dots hold more rows.");
    }

    private static String draw(Target target, List<double[]> bins, double weight) {
        double low = target.numeric()
                ? bins.stream()
                        .mapToDouble(bin -> Math.min(bin[1], bin[2]))
                        .min()
                        .orElse(0)
                : 0;
        double high = target.numeric()
                ? bins.stream()
                        .mapToDouble(bin -> Math.max(bin[1], bin[2]))
                        .max()
                        .orElse(1)
                : 1;
        DoubleUnaryOperator along = value -> high > low ? SIDE * (value - low) / (high - low) : SIDE / 2;
        DoubleFunction<String> label =
                value -> target.numeric() ? RoundedNumbers.rounded(value, 3) : RoundedNumbers.percent(value);
        SvgDrawing drawing =
                new SvgDrawing(LEFT + SIDE + 30, TOP + SIDE + 48, "Calibration: predicted against observed");
        for (double tick : new double[] {low, (low + high) / 2, high}) {
            double x = LEFT + along.applyAsDouble(tick);
            double y = TOP + SIDE - along.applyAsDouble(tick);
            drawing.line("guide", x, TOP, x, TOP + SIDE)
                    .line("guide", LEFT, y, LEFT + SIDE, y)
                    .text("middle", x, TOP + SIDE + 20, label.apply(tick), 9)
                    .text("end", LEFT - 14, y, label.apply(tick), 7);
        }
        drawing.line("axis", LEFT, TOP + SIDE, LEFT + SIDE, TOP)
                .text("middle", LEFT + SIDE / 2, TOP + SIDE + 38, "predicted", 9)
                .text("end", LEFT - 4, 7, "observed", 9);
        for (double[] bin : bins) {
            drawing.dot(
                    "plus",
                    LEFT + along.applyAsDouble(bin[1]),
                    TOP + SIDE - along.applyAsDouble(bin[2]),
                    2.5 + 9 * Math.sqrt(bin[0] / weight),
                    Names.count((long) bin[3], "row") + ": predicted " + label.apply(bin[1]) + ", observed "
                            + label.apply(bin[2]));
        }
        return drawing.toString();
    }
}
