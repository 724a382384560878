package lamina.sequence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.sums.Workers;
import lamina.model.window.Stretch;

/** A plain motif's matches laid on top of each other, with the near ones that miss at a single place. */
final class Matches {
    /** How many places to each side of the motif are looked at. */
    static final int FLANK = 5;

    private final LetterSets pattern;
    private final Residual residual;
    private final CodedRows rows;
    private final long[] sets;
    private final int[] fixed;

    /** For each place and row, the letters that stand there in the sites that match everywhere else. */
    private final long[][] seen;

    /** The row, and then the start, of each full match. */
    private final int[] sites;

    Matches(LetterSets pattern, Residual residual) {
        this.pattern = pattern;
        this.residual = residual;
        rows = residual.rows();
        sets = pattern.sets().stream().mapToLong(Long::longValue).toArray();
        fixed = IntStream.range(0, sets.length)
                .filter(place -> sets[place] != LetterSets.ANY)
                .boxed()
                .sorted(Comparator.comparingInt(place -> Long.bitCount(sets[place])))
                .mapToInt(Integer::intValue)
                .toArray();
        seen = new long[sets.length + 2 * FLANK][rows.codes().length];
        IntStream.Builder found = IntStream.builder();
        Workers.stopIfClosed();
        scan(false, found);
        if (pattern.bothStrands()) {
            scan(true, found);
        }
        sites = found.build().toArray();
    }

    private void scan(boolean other, IntStream.Builder found) {
        int span = sets.length;
        int[] codeOf = IntStream.rangeClosed(0, rows.size())
                .map(code -> other ? rows.complement(code) : code)
                .toArray();
        int[] offsets = Arrays.stream(fixed)
                .map(place -> other ? span - 1 - place : place)
                .toArray();
        long[] refused = Arrays.stream(fixed)
                .mapToLong(place -> IntStream.rangeClosed(0, rows.size())
                        .mapToLong(code -> ((~sets[place] >> codeOf[code]) & 1) << code)
                        .sum())
                .toArray();
        for (int row = 0; row < rows.codes().length; row++) {
            byte[] codes = rows.codes()[row];
            int last = pattern.stretch().end(codes.length) - span;
            for (int start = pattern.stretch().start(codes.length); start <= last; start++) {
                int misses = 0;
                int missed = 0;
                for (int i = 0; i < offsets.length && misses < 2; i++) {
                    int miss = (int) (refused[i] >> codes[start + offsets[i]]) & 1;
                    misses += miss;
                    missed += miss * i;
                }
                if (misses == 1) {
                    seen[FLANK + fixed[missed]][row] |= 1L << codeOf[codes[start + offsets[missed]]];
                } else if (misses == 0) {
                    found.add(row).add(start);
                    for (int place = -FLANK; place < span + FLANK; place++) {
                        int at = start + (other ? span - 1 - place : place);
                        seen[FLANK + place][row] |= at < 0 || at >= codes.length ? 0 : 1L << codeOf[codes[at]];
                    }
                }
            }
        }
    }

    LetterSets pattern() {
        return pattern;
    }

    /** What the motif gains as it is. */
    double gain() {
        double[] sums = sums(fixed[0], sets[fixed[0]]);
        return residual.gain(sums[0], sums[1]);
    }

    /** Among the rows with no full match, the evidence that those with a near one lean the same way, in nats. */
    double nearGain() {
        double[] sums = new double[4];
        for (int row = 0; row < rows.codes().length; row++) {
            long near = 0;
            for (int place : fixed) {
                near |= seen[FLANK + place][row];
            }
            if ((seen[FLANK + fixed[0]][row] & sets[fixed[0]]) == 0) {
                sums[near == 0 ? 0 : 2] += residual.gradient()[row];
                sums[near == 0 ? 1 : 3] += residual.curvature()[row];
            }
        }
        double share = sums[3] / (sums[1] + sums[3] + Double.MIN_NORMAL);
        double slope = sums[2] - share * (sums[0] + sums[2]);
        return (slope > 0) == raises() ? slope * slope / (sums[3] * (1 - share) + 1) / 2 : 0;
    }

    /** Whether the rows that hold it call for a higher score. */
    boolean raises() {
        return sums(fixed[0], sets[fixed[0]])[0] > 0;
    }

    /** The gradient, the curvature and the number of the rows that would match, with another set at one place. */
    double[] sums(int place, long set) {
        long[] letters = seen[FLANK + place];
        double[] gradient = residual.gradient();
        double[] curvature = residual.curvature();
        double[] sums = new double[3];
        for (int row = 0; row < letters.length; row++) {
            if ((letters[row] & set) != 0) {
                sums[0] += gradient[row];
                sums[1] += curvature[row];
                sums[2]++;
            }
        }
        return sums;
    }

    /** For each letter, the gradient of the rows that would match with that letter alone at one place. */
    double[] slopes(int place) {
        long[] letters = seen[FLANK + place];
        double[] gradient = residual.gradient();
        double[] slopes = new double[rows.size() + 1];
        for (int row = 0; row < letters.length; row++) {
            for (long left = letters[row]; left != 0; left &= left - 1) {
                slopes[Long.numberOfTrailingZeros(left)] += gradient[row];
            }
        }
        return slopes;
    }

    /** What it would gain within a narrower stretch. */
    double gain(Stretch stretch) {
        BitSet counted = new BitSet();
        double slope = 0;
        double weight = 0;
        for (int site = 0; site < sites.length; site += 2) {
            int row = sites[site];
            int length = rows.codes()[row].length;
            if (!counted.get(row)
                    && sites[site + 1] >= stretch.start(length)
                    && sites[site + 1] + sets.length <= stretch.end(length)) {
                counted.set(row);
                slope += residual.gradient()[row];
                weight += residual.curvature()[row];
            }
        }
        return residual.gain(slope, weight);
    }

    /** The stretches, counted from either end, in which the matches of the rows that it is right about lie thickest. */
    List<Stretch> stretches() {
        double sign = raises() ? 1 : -1;
        List<Stretch> stretches = new ArrayList<>();
        for (boolean fromEnd : new boolean[] {false, true}) {
            int longest = Arrays.stream(rows.codes())
                    .mapToInt(row -> row.length)
                    .max()
                    .orElse(0);
            double[] slopes = new double[longest];
            for (int site = 0; site < sites.length; site += 2) {
                int before =
                        fromEnd ? rows.codes()[sites[site]].length - sets.length - sites[site + 1] : sites[site + 1];
                slopes[before] += sign * residual.gradient()[sites[site]];
            }
            double total = Arrays.stream(slopes).sum();
            // The run of places with the greatest sum, once each place has paid a toll.
            for (double toll : new double[] {total / longest / 4, total / longest, total / 20}) {
                int[] run = heaviestRun(slopes, toll);
                for (int near : new int[] {run[0] + 1, 1}) {
                    int far = run[1] + sets.length;
                    stretches.add(fromEnd ? new Stretch(-far, -near) : new Stretch(near, far));
                }
            }
        }
        return stretches.stream().distinct().toList();
    }

    private static int[] heaviestRun(double[] slopes, double toll) {
        int[] best = {0, 0};
        double most = 0;
        double sum = 0;
        for (int at = 0, start = 0; at < slopes.length; at++) {
            if (sum <= 0) {
                sum = 0;
                start = at;
            }
            sum += slopes[at] - toll;
            if (sum > most) {
                most = sum;
                best = new int[] {start, at};
            }
        }
        return best;
    }
}
