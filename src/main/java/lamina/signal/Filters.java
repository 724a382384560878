package lamina.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.window.Filter;

/** The filters that are tried on a signal: a few short shapes, each at strides that grow by half an octave. */
final class Filters {
    /** The level, a rise, a bend, and a change of bend: differences of order 0 to 3. */
    private static final List<String> DIFFERENCES = List.of("1", "-1 1", "1 -2 1", "-1 3 -3 1");

    /** Flat and wide dips, a ripple, lopsided dips, a wide wave, and a rise across a gap. */
    private static final List<String> OTHERS =
            List.of("1 -1 -1 1", "1 0 -2 0 1", "1 -4 6 -4 1", "1 -2 0 1", "1 0 -2 1", "-1 2 0 -2 1", "-1 0 0 1");

    /** The level, and rises and bends across and down. */
    private static final List<String> GRID_DIFFERENCES = List.of("1", "-1 1", "-1/1", "1 -2 1", "1/-2/1");

    /** Slanting rises, a saddle, a spot, and strokes in four directions. */
    private static final List<String> GRID_OTHERS = List.of(
            "-1 0/0 1",
            "0 -1/1 0",
            "1 -1/-1 1",
            "-1 -1 -1/-1 8 -1/-1 -1 -1",
            "-1 2 -1/-1 2 -1/-1 2 -1",
            "-1 -1 -1/2 2 2/-1 -1 -1",
            "2 -1 -1/-1 2 -1/-1 -1 2",
            "-1 -1 2/-1 2 -1/2 -1 -1");

    private static final List<List<List<Double>>> PLAIN = Stream.concat(DIFFERENCES.stream(), GRID_DIFFERENCES.stream())
            .map(Filters::weights)
            .toList();

    /** From this stride on, only differences are tried between the octaves. */
    private static final int EVERY_STRIDE = 8;

    private Filters() {}

    /** Those that fit the signal: a list for each stride. */
    static List<List<Filter>> of(Signal signal) {
        List<List<List<Double>>> shapes = (signal.rows() == 1
                        ? Stream.concat(DIFFERENCES.stream(), OTHERS.stream())
                        : Stream.concat(GRID_DIFFERENCES.stream(), GRID_OTHERS.stream()))
                .map(Filters::weights)
                .toList();
        List<List<Filter>> filters = new ArrayList<>();
        IntStream.iterate(1, stride -> stride <= signal.length(), Filters::nextStride)
                .forEach(stride -> filters.add(shapes.stream()
                        .map(shape -> new Filter(signal.columns(), signal.rows(), stride, shape))
                        .filter(filter -> filter.sound()
                                && (plain(filter) || stride < EVERY_STRIDE || Integer.bitCount(stride) == 1))
                        .toList()));
        filters.removeIf(List::isEmpty);
        return filters;
    }

    /** Whether it is a level or a difference, which also says something at a single place. */
    static boolean plain(Filter filter) {
        return PLAIN.contains(filter.weights());
    }

    static boolean level(Filter filter) {
        return filter.weights().equals(PLAIN.get(0));
    }

    /** 1, 2, 3, 4, 6, 8, 12, and so on. */
    private static int nextStride(int stride) {
        return stride + Math.max(1, Integer.highestOneBit(stride) / 2);
    }

    private static List<List<Double>> weights(String shape) {
        return Arrays.stream(shape.split("/"))
                .map(row -> Arrays.stream(row.split(" ")).map(Double::valueOf).toList())
                .toList();
    }
}
