package lamina.model.window;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/**
 * A window on ordered numbers: a weighted sum of the means of adjacent blocks. Weights -1, 1 measure a rise, and 1, -2, 1
 * a bend. On a grid, a stretch counts places across, and takes in every row.
 *
 * @param of the numbers, row after row
 * @param rows 1 for a signal, and more for a grid
 * @param stride how many places a block is wide, and on a grid also high
 * @param weights one for each block: a list for each row of blocks
 */
public record Filter(List<Term> of, int rows, int stride, List<List<Double>> weights) implements Window {
    public Filter {
        of = List.copyOf(of);
        weights = weights.stream().map(List::copyOf).toList();
    }

    /** A filter along a signal. */
    public static Filter along(List<Term> signal, int stride, Double... weights) {
        return new Filter(signal, 1, stride, List.of(List.of(weights)));
    }

    @Override
    public List<Term> parts() {
        return of;
    }

    @Override
    public boolean sound() {
        return rows > 0
                && of.size() % rows == 0
                && stride > 0
                && !weights.isEmpty()
                && !weights.get(0).isEmpty()
                && weights.stream()
                        .allMatch(row -> row.size() == weights.get(0).size()
                                && row.stream().allMatch(Double::isFinite))
                && (long) stride * weights.get(0).size() <= length()
                && (long) blockHeight() * weights.size() <= rows;
    }

    /** How many places each row has. */
    public int length() {
        return of.size() / rows;
    }

    /** How many places across it covers at once. */
    public int span() {
        return stride * weights.get(0).size();
    }

    /** How many rows it covers at once. */
    public int height() {
        return blockHeight() * weights.size();
    }

    public int blockHeight() {
        return rows == 1 ? 1 : stride;
    }

    @Override
    public double[] scores(Function<Term, @Nullable Object> value, Stretch stretch) {
        double[] numbers = of.stream()
                .mapToDouble(term -> value.apply(term) instanceof Double number ? number : Double.NaN)
                .toArray();
        return scores(numbers, stretch);
    }

    /** The same scores, from the values of {@link #of}. */
    public double[] scores(double[] numbers, Stretch stretch) {
        return weigh(blockSums(numbers), stretch);
    }

    /** The sum of the block that starts at each place. Filters of one stride on the same numbers share these. */
    public double[] blockSums(double[] numbers) {
        return sums(sums(numbers, stride, 1), blockHeight(), length());
    }

    /** The scores, from the {@link #blockSums}. */
    public double[] weigh(double[] sums, Stretch stretch) {
        int length = length();
        int places = stretch.places(length, span());
        double[] scores = new double[places * (rows - height() + 1)];
        for (int y = 0; y + height() <= rows; y++) {
            for (int down = 0; down < weights.size(); down++) {
                for (int across = 0; across < weights.get(down).size(); across++) {
                    double weight = weights.get(down).get(across);
                    int corner = (y + down * blockHeight()) * length + stretch.start(length) + across * stride;
                    for (int x = 0; x < places; x++) {
                        scores[y * places + x] += weight * sums[corner + x];
                    }
                }
            }
        }
        int cells = stride * blockHeight();
        for (int place = 0; place < scores.length; place++) {
            scores[place] /= cells;
        }
        return scores;
    }

    /** A run is added up by halves, so that neighbouring places share their sums, and every export can agree to the last bit. */
    private static double[] sums(double[] numbers, int count, int step) {
        if (count == 1) {
            return numbers;
        }
        int first = count % 2 == 1 ? count - 1 : count / 2;
        double[] left = sums(numbers, first, step);
        double[] right = count % 2 == 1 ? numbers : left;
        double[] sums = Arrays.copyOf(left, numbers.length - (count - 1) * step);
        for (int at = 0; at < sums.length; at++) {
            sums[at] += right[at + first * step];
        }
        return sums;
    }
}
