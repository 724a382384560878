package lamina.model.window;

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
    private static final int AT_ONCE = 5;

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

    /** The sum of the block that starts at each place where one fits. Filters of one stride on the same numbers share these. */
    public double[] blockSums(double[] numbers) {
        return sums(sums(numbers, stride, 1), blockHeight(), length());
    }

    /** The scores, from the {@link #blockSums}. */
    public double[] weigh(double[] sums, Stretch stretch) {
        int length = length();
        int places = stretch.places(length, span());
        int blocks = weights.get(0).size();
        int count = weights.size() * blocks;
        // Blocks are added five at a time, since the passes over the places are most of the work. Those to spare weigh
        // 0.
        double[] weight = new double[(count + AT_ONCE - 1) / AT_ONCE * AT_ONCE];
        int[] offset = new int[weight.length];
        for (int at = 0; at < count; at++) {
            weight[at] = weights.get(at / blocks).get(at % blocks);
            offset[at] = at / blocks * blockHeight() * length + at % blocks * stride;
        }
        int down = rows - height() + 1;
        double[] scores = new double[places * down];
        for (int y = 0; y < down; y++) {
            for (int at = 0; at < weight.length; at += AT_ONCE) {
                int corner = y * length + stretch.start(length);
                int a = corner + offset[at];
                int b = corner + offset[at + 1];
                int c = corner + offset[at + 2];
                int d = corner + offset[at + 3];
                int e = corner + offset[at + 4];
                double ofA = weight[at];
                double ofB = weight[at + 1];
                double ofC = weight[at + 2];
                double ofD = weight[at + 3];
                double ofE = weight[at + 4];
                double cells = at + AT_ONCE < weight.length ? 1 : stride * blockHeight();
                for (int x = 0, to = y * places; x < places; x++, to++) {
                    scores[to] = (scores[to]
                                    + ofA * sums[a + x]
                                    + ofB * sums[b + x]
                                    + ofC * sums[c + x]
                                    + ofD * sums[d + x]
                                    + ofE * sums[e + x])
                            / cells;
                }
            }
        }
        return scores;
    }

    /** A run is added up by halves, so that neighbouring places share their sums, and every export can agree to the last bit. */
    private static double[] sums(double[] numbers, int count, int step) {
        if (count == 1) {
            return numbers;
        }
        double[] sums = numbers.clone();
        int run = 1;
        for (int bit = Integer.highestOneBit(count) / 2; bit > 0; bit /= 2) {
            add(sums, sums, run * step);
            run *= 2;
            if ((count & bit) != 0) {
                add(sums, numbers, run++ * step);
            }
        }
        return sums;
    }

    private static void add(double[] sums, double[] others, int ahead) {
        for (int at = 0, from = ahead; from < others.length; at++, from++) {
            sums[at] += others[from];
        }
    }
}
