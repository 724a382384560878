package lamina.regions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import lamina.fit.Screening;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Vectors;

/** Finds where a rectangle is best cut in two, by a boundary across one axis, and remembers it. */
final class Dichotomies {
    /**
     * A boundary.
     *
     * @param codes of the values on its first side
     * @param sums of the evidence on that side
     * @param cost of naming it, in nats
     */
    record Cut(Variable axis, List<Integer> codes, boolean withMissing, double[] sums, double cost, double assurance) {}

    private final Screening survey;
    private final double[] evidence;
    private final int width;
    private final Map<List<Object>, Optional<Cut>> found = new HashMap<>();

    /** The evidence holds, for each row, a gradient for each output and then a curvature for each. */
    Dichotomies(Screening survey, double[] evidence) {
        this.survey = survey;
        this.evidence = evidence;
        this.width = survey.width();
    }

    double[] sums(int[] rows) {
        double[] sums = new double[width];
        for (int row : rows) {
            for (int i = 0; i < width; i++) {
                sums[i] += evidence[row * width + i];
            }
        }
        return sums;
    }

    /** The best cut along any of these axes, when the evidence counts about so many times. */
    Optional<Cut> best(Rectangle whole, List<Variable> axes, double sharpness) {
        double times = Math.scalb(1.0, Math.getExponent(sharpness));
        return found.computeIfAbsent(List.of(whole.sides(), axes, times), unused -> axes.stream()
                .flatMap(axis -> along(whole, axis, times).stream())
                .reduce((one, other) -> other.assurance > one.assurance + 1e-9 ? other : one));
    }

    List<Rectangle> halves(Rectangle whole, Cut cut) {
        Scale scale = cut.axis.scale();
        boolean[] first = new boolean[scale.size() + 1];
        cut.codes.forEach(code -> first[code] = true);
        first[scale.size()] = cut.withMissing;
        List<Extent> sides = whole.side(cut.axis).cut(scale, cut.codes, cut.withMissing);
        return IntStream.range(0, 2)
                .mapToObj(half -> {
                    int[] rows = Arrays.stream(whole.rows())
                            .filter(row -> first[cut.axis.codes()[row]] == (half == 0))
                            .toArray();
                    return whole.part(whole.with(cut.axis, sides.get(half)), rows, sums(rows));
                })
                .toList();
    }

    private Optional<Cut> along(Rectangle whole, Variable axis, double times) {
        Scale scale = axis.scale();
        double[][] ofCode = new double[scale.size() + 1][width];
        short[] codes = axis.codes();
        for (int row : whole.rows()) {
            double[] sums = ofCode[codes[row]];
            for (int i = 0; i < width; i++) {
                sums[i] += evidence[row * width + i];
            }
        }
        int outputs = width / 2;
        List<Integer> present = IntStream.range(0, scale.size())
                .filter(code -> ofCode[code][outputs] > 0)
                .boxed()
                .toList();
        double cost = 1
                + survey.cost(List.of(axis))
                + (scale.numeric() ? Math.log(present.size()) : (present.size() - 1) * Math.log(2));
        double[] missing = ofCode[scale.size()];
        double[] all = Vectors.times(times, whole.sums());
        Cut best = null;
        for (int k = 0; k < (scale.numeric() ? 1 : outputs); k++) {
            int output = k;
            List<Integer> order = new ArrayList<>(present);
            if (!scale.numeric()) {
                order.sort(Comparator.comparingDouble(code -> ofCode[code][output] / ofCode[code][outputs + output]));
            }
            double[] first = new double[width];
            for (int count = 1; count < order.size(); count++) {
                first = Vectors.plus(first, 1, ofCode[order.get(count - 1)]);
                // Where no value is missing, one that is goes with the larger side.
                List<Boolean> routes = missing[outputs] > 0
                        ? List.of(false, true)
                        : List.of(2 * first[outputs] >= whole.sums()[outputs]);
                for (boolean withMissing : routes) {
                    double[] sums = withMissing ? Vectors.plus(first, 1, missing) : first;
                    double toBeat = best == null ? Double.NEGATIVE_INFINITY : best.assurance + cost;
                    double gain = survey.gain(Vectors.times(times, sums), all, toBeat);
                    if (gain > toBeat + 1e-9) {
                        best = new Cut(axis, order.subList(0, count), withMissing, sums, cost, gain - cost);
                    }
                }
            }
        }
        return Optional.ofNullable(best);
    }
}
