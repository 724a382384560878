package lamina.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.fit.bins.QuantileCuts;
import lamina.model.window.Filter;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.signal.Shape.Family;
import lamina.signal.Shape.Places;
import org.jspecify.annotations.Nullable;

/** Measures all the shapes of one filter in one pass over its scores. {@link Shape#term} says what each must equal. */
final class FilterMeasures {
    /** Shares are taken above so many quantiles of the scores. */
    private static final int THRESHOLDS = 7;

    /** Quantiles are read from so many rows, at so many places. */
    private static final int SAMPLED = 24;

    /** With fewer places there is nothing to pool. */
    private static final int FEWEST_PLACES = 3;

    /** A stride that goes into a signal more often than this has too many places to keep them all. */
    private static final int FINEST = 64;

    /** Of such a filter's places, so many are kept: those that show the target most. */
    private static final int PICKED = 3;

    /** Bands are set against each other at the strides that go into a signal from this often to twice as often. */
    private static final int FEWEST_BANDS = 10;

    private static final int QUARTERS = 4;
    private static final int BINS = THRESHOLDS + 1;

    private final Filter filter;
    private final double[][] scores;
    private final Targets targets;
    private final int across;
    private final int down;
    private final double size;
    private final List<MeasuredShape> measures = new ArrayList<>();
    private int considered;

    /**
     * @param sums each row's {@link Filter#blockSums}
     * @param phase from 0 to 1; it moves the quantiles, so that filters which are much alike are cut at different ones
     */
    FilterMeasures(Filter filter, double[][] sums, Targets targets, double size, double phase) {
        this.filter = filter;
        this.targets = targets;
        this.size = size;
        across = filter.length() - filter.span() + 1;
        down = filter.rows() - filter.height() + 1;
        scores = new double[sums.length][];
        Arrays.setAll(scores, row -> filter.weigh(sums[row], Stretch.ALL));
        if (across * down >= FEWEST_PLACES) {
            pooled(thresholds(phase));
        }
        if (Filters.plain(filter)) {
            placed();
        }
        int bands = filter.length() / filter.stride();
        if (Filters.level(filter) && down == 1 && bands >= FEWEST_BANDS && bands < 2 * FEWEST_BANDS) {
            bands();
        }
    }

    List<MeasuredShape> measures() {
        return measures;
    }

    /** How many shapes it chose from. */
    int considered() {
        return considered;
    }

    /** Short decimals near the quantiles, in rising order. */
    private double[] thresholds(double phase) {
        int rows = Math.min(targets.rows(), SAMPLED);
        int places = Math.min(across * down, SAMPLED);
        double[] sample = new double[rows * places];
        int count = 0;
        for (int row = 0; row < rows; row++) {
            double[] own = scores[row * targets.rows() / rows];
            for (int place = 0; place < places; place++) {
                sample[count] = own[(int) ((place + (row + 0.5) / rows) * own.length / places)];
                count += Double.isFinite(sample[count]) ? 1 : 0;
            }
        }
        Arrays.sort(sample, 0, count);
        DoubleStream.Builder thresholds = DoubleStream.builder();
        int reach = count / (8 * THRESHOLDS);
        for (int at = 0; at < THRESHOLDS && count > 0; at++) {
            int middle = (int) ((at + 0.1 + 0.8 * phase) / THRESHOLDS * count);
            thresholds.add(QuantileCuts.shortest(
                    sample[Math.max(0, middle - reach)], sample[Math.min(count - 1, middle + reach)]));
        }
        return thresholds.build().sorted().distinct().toArray();
    }

    /** Four stretches of a signal, or the quadrants of a grid; or all the places, if they are few. */
    private List<Places> parts() {
        if (across * down < QUARTERS * FEWEST_PLACES || across == 1) {
            return List.of(new Places(0, across, 0, down));
        }
        return IntStream.range(0, QUARTERS)
                .mapToObj(part -> down == 1
                        ? new Places(across * part / QUARTERS, across * (part + 1) / QUARTERS, 0, 1)
                        : new Places(
                                across * (part % 2) / 2,
                                across * (part % 2 + 1) / 2,
                                down * (part / 2) / 2,
                                down * (part / 2 + 1) / 2))
                .toList();
    }

    private void pooled(double[] thresholds) {
        List<Places> parts = parts();
        double[] bounds = new double[thresholds.length + 2];
        System.arraycopy(thresholds, 0, bounds, 1, thresholds.length);
        bounds[0] = Double.NaN;
        bounds[bounds.length - 1] = Double.NaN;
        int[][] counts = new int[scores.length][parts.size() * BINS];
        double[] best = new double[scores.length];
        double[] least = new double[scores.length];
        for (int row = 0; row < scores.length; row++) {
            double[] range = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
            for (int part = 0; part < parts.size(); part++) {
                Places at = parts.get(part);
                for (int y = at.top(); y < at.bottom(); y++) {
                    tally(
                            scores[row],
                            y * across + at.left(),
                            y * across + at.right(),
                            bounds,
                            counts[row],
                            part,
                            range);
                }
                for (int bin = (part + 1) * BINS - 2; bin >= part * BINS; bin--) {
                    counts[row][bin] += counts[row][bin + 1];
                }
            }
            least[row] = Double.isFinite(range[0]) ? range[0] : Double.NaN;
            best[row] = Double.isFinite(range[1]) ? range[1] : Double.NaN;
        }
        Places all = new Places(0, across, 0, down);
        add(new Shape(Family.ANYWHERE, filter, all, Pool.BEST, null), best, size);
        add(new Shape(Family.ANYWHERE, filter, all, Pool.LEAST, null), least, size);
        for (int at = 0; at < thresholds.length; at++) {
            share(Family.ANYWHERE, thresholds, at, parts, 0, parts.size(), counts);
            // Halves and quarters take turns, since a share changes little from one threshold to the next.
            int joined = 1 + at % 2;
            for (int first = 0; parts.size() > 1 && first < parts.size(); first += joined) {
                share(Family.WITHIN_A_PART, thresholds, at, parts, first, first + joined, counts);
            }
        }
    }

    /** Neighbouring scores mostly share a bin, so the search starts from the last one. No score passes a bound of NaN. */
    private static void tally(
            double[] scores, int from, int to, double[] bounds, int[] counts, int part, double[] range) {
        int bin = 0;
        int first = part * BINS;
        double least = range[0];
        double best = range[1];
        for (int place = from; place < to; place++) {
            double score = scores[place];
            if (!Double.isNaN(score)) {
                while (score > bounds[bin + 1]) {
                    bin++;
                }
                while (score <= bounds[bin]) {
                    bin--;
                }
                counts[first + bin]++;
                least = score < least ? score : least;
                best = score > best ? score : best;
            }
        }
        range[0] = least;
        range[1] = best;
    }

    private void share(
            Family family, double[] thresholds, int at, List<Places> parts, int from, int to, int[][] counts) {
        double[] shares = new double[scores.length];
        for (int row = 0; row < shares.length; row++) {
            double above = 0;
            int present = 0;
            for (int part = from; part < to; part++) {
                above += counts[row][part * BINS + at + 1];
                present += counts[row][part * BINS];
            }
            shares[row] = above / present;
        }
        Places first = parts.get(from);
        Places last = parts.get(to - 1);
        Places places = new Places(first.left(), last.right(), first.top(), last.bottom());
        add(new Shape(family, filter, places, Pool.share(thresholds[at]), null), shares, 1);
    }

    /** At single places, half a stride apart. */
    private void placed() {
        boolean fine = filter.of().size() > FINEST * filter.stride() * filter.blockHeight();
        int step = Math.max(1, filter.stride() / 2);
        List<Places> places = new ArrayList<>();
        for (int y = 0; y < down; y += step) {
            for (int x = 0; x < across; x += step) {
                places.add(Places.at(x, y));
            }
        }
        if (Filters.level(filter) && filter.stride() == 1) {
            places.forEach(at ->
                    add(new Shape(Family.COLUMN, filter, at, Pool.MEAN, null), column(at, null, scores.length), size));
            return;
        } else if (fine) {
            double[] shown = places.stream()
                    .mapToDouble(at -> targets.shownBy(column(at, null, targets.rows())))
                    .toArray();
            considered += places.size();
            places = IntStream.range(0, shown.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(at -> -shown[at]))
                    .limit(PICKED)
                    .map(places::get)
                    .toList();
        }
        for (Places at : places) {
            add(
                    new Shape(fine ? Family.PICKED : Family.AT_A_PLACE, filter, at, Pool.MEAN, null),
                    column(at, null, scores.length),
                    size);
        }
    }

    /** The difference between each two bands that are not neighbours; that of neighbours is a rise. */
    private void bands() {
        for (int one = 0; one < across; one += filter.stride()) {
            for (int other = one + 2 * filter.stride(); other < across; other += filter.stride()) {
                Places later = Places.at(other, 0);
                Places earlier = Places.at(one, 0);
                add(
                        new Shape(Family.AT_A_PLACE, filter, later, Pool.MEAN, earlier),
                        column(later, earlier, scores.length),
                        size);
            }
        }
    }

    private double[] column(Places at, @Nullable Places less, int rows) {
        double[] column = new double[rows];
        int place = at.top() * across + at.left();
        for (int row = 0; row < rows; row++) {
            column[row] = less == null ? scores[row][place] : scores[row][place] - scores[row][less.left()];
        }
        return column;
    }

    private void add(Shape shape, double[] raw, double scale) {
        considered++;
        Optional<MeasuredShape> measure = MeasuredShape.of(shape, raw, targets.rows(), scale);
        measure.ifPresent(measures::add);
    }
}
