package lamina.mrp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lamina.fit.bins.Variable;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.Formula;
import lamina.logic.FormulaCost;
import lamina.logic.SampleCell;
import lamina.logic.TopScores;

/** Finds the sets of atoms whose parity best parts the sides within some cells. No subset of such a set need show anything. */
public final class ParitySearch {
    /** The most atoms over which every parity is tried. */
    private static final int MOST_TRANSFORMED = 16;

    private static final int ELIMINATIONS = 40;

    private final Contrast contrast;
    private final ContrastSample sample;
    private final int width;
    private final long[] tuples;

    /** Tries every parity over as many of the first atoms as this much work allows. */
    ParitySearch(Contrast contrast, long work) {
        this.contrast = contrast;
        this.sample = contrast.sample();
        int affordable = Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(2, work / MOST_TRANSFORMED));
        width = Math.min(contrast.literals(), Math.min(MOST_TRANSFORMED, affordable));
        tuples = new long[sample.size()];
        for (int atom = 0; atom < contrast.literals(); atom++) {
            for (int place = 0; place < tuples.length; place++) {
                tuples[place] |= (BitWords.has(contrast.atoms().get(atom).rows(), place) ? 1L : 0L) << atom;
            }
        }
    }

    /** By the Walsh-Hadamard transform of each cell's residuals, which gives the chi-square of every parity at once. */
    List<Formula> best(List<SampleCell> cells, int count) {
        float[] scores = new float[1 << width];
        float[] spectrum = new float[1 << width];
        for (SampleCell cell : cells) {
            Arrays.fill(spectrum, 0);
            float share = cell.yeses() / (float) cell.size();
            for (int place = 0; place < tuples.length; place++) {
                spectrum[(int) tuples[place] & (spectrum.length - 1)] +=
                        BitWords.has(cell.yes(), place) ? 1 - share : BitWords.has(cell.no(), place) ? -share : 0;
            }
            transform(spectrum);
            float scale = 1 / (2 * cell.size() * share * (1 - share));
            for (int set = 0; set < scores.length; set++) {
                scores[set] += scale * spectrum[set] * spectrum[set];
            }
            contrast.spend(((long) width << width) / 2 + 2L * tuples.length);
        }
        double[] costs = new double[width + 1];
        Arrays.setAll(costs, size -> size * (contrast.atoms().get(0).cost() - Math.log(2)) - FormulaCost.orders(size));
        TopScores<Integer> best = new TopScores<>(count);
        for (int set = 1; set < scores.length; set++) {
            double score = scores[set] - costs[Integer.bitCount(set)];
            if (score > best.bar() && contrast.allows(set)) {
                best.offer(score, set, set);
            }
        }
        return best.items().stream().map(set -> parity(set.longValue())).toList();
    }

    /** In place. Entry s becomes the sum of all entries t, each negated if s and t share an odd number of bits. */
    public static void transform(float[] values) {
        for (int half = 1; half < values.length; half *= 2) {
            for (int start = 0; start < values.length; start += 2 * half) {
                for (int i = start; i < start + half; i++) {
                    float other = values[i + half];
                    values[i + half] = values[i] - other;
                    values[i] += other;
                }
            }
        }
    }

    /** For atoms beyond the transform: solves for a parity on a few rows at a time, some draws of which have no wrong label. */
    List<Formula> solved() {
        List<Formula> found = new ArrayList<>();
        for (int trial = 0; trial < ELIMINATIONS && width < contrast.literals(); trial++) {
            long set = solve() & ~Long.MIN_VALUE;
            if (set != 0) {
                found.add(parity(set));
            }
        }
        return contrast.best(found, 1);
    }

    /** Gaussian elimination modulo 2. The top bit stands for a constant. */
    private long solve() {
        long[] equations = new long[Long.SIZE];
        long odd = 0;
        for (int draw = 0; draw < 2 * contrast.literals() + 8; draw++) {
            int place = contrast.random().nextInt(tuples.length);
            long equation = tuples[place] | Long.MIN_VALUE;
            long side = sample.isYes(place) ? 1 : 0;
            int pivot = Long.numberOfTrailingZeros(equation);
            while (equation != 0 && equations[pivot] != 0) {
                equation ^= equations[pivot];
                side ^= odd >>> pivot & 1;
                pivot = Long.numberOfTrailingZeros(equation);
            }
            if (equation != 0) {
                equations[pivot] = equation;
                odd |= side << pivot;
            }
        }
        long set = 0;
        for (int pivot = Long.SIZE - 1; pivot >= 0; pivot--) {
            set |= ((odd >>> pivot ^ Long.bitCount(equations[pivot] & set)) & 1) << pivot;
        }
        return set;
    }

    /** The atoms of one axis give way to a single one that parts the rows alike: "b" and "c" of three values to "a". */
    private Formula parity(long set) {
        List<Formula> parts = new ArrayList<>();
        for (Variable axis : contrast.axes(set)) {
            List<Formula> own = contrast.atoms(axis);
            Formula together = Formula.parity(
                    own.stream().filter(atom -> (atom.atoms() & set) != 0).toArray(Formula[]::new));
            parts.add(own.stream()
                    .filter(atom -> alike(atom, together))
                    .findFirst()
                    .orElse(together));
        }
        return Formula.parity(parts.toArray(Formula[]::new));
    }

    private boolean alike(Formula one, Formula other) {
        int rows = SampleCell.of(sample.yes(), sample.no())
                .within(Formula.parity(one, other).rows())
                .size();
        return rows == 0 || rows == sample.size();
    }
}
