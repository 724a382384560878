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
    /** About the steps that the transform takes for each set. */
    private static final int STEPS_A_SET = 16;

    /** The transform then holds 8 MB. */
    private static final int WIDEST = 20;

    private final Contrast contrast;
    private final ContrastSample sample;
    private final int width;
    private final int[] tuples;

    /** Tries every parity over as many of the first atoms as this much work allows. */
    ParitySearch(Contrast contrast, long work) {
        this.contrast = contrast;
        this.sample = contrast.sample();
        int affordable = Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(2, work / STEPS_A_SET));
        width = Math.min(contrast.literals(), Math.min(WIDEST, affordable));
        tuples = new int[sample.size()];
        for (int atom = 0; atom < width; atom++) {
            long[] rows = contrast.atoms().get(atom).rows();
            for (int place = 0; place < tuples.length; place++) {
                tuples[place] |= (int) (rows[place >> 6] >>> place & 1) << atom;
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
                spectrum[tuples[place]] +=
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
            if (score > best.bar() && contrast.allows(atoms(set))) {
                best.offer(score, set, set);
            }
        }
        return best.items().stream().map(this::parity).toList();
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

    private List<Formula> atoms(int set) {
        List<Formula> atoms = new ArrayList<>();
        for (int rest = set; rest != 0; rest &= rest - 1) {
            atoms.add(contrast.atoms().get(Integer.numberOfTrailingZeros(rest)));
        }
        return atoms;
    }

    /** The atoms of one axis give way to a single one that parts the rows alike: "b" and "c" of three values to "a". */
    private Formula parity(int set) {
        List<Formula> members = atoms(set);
        List<Formula> parts = new ArrayList<>();
        for (Variable axis : contrast.axes(Formula.atoms(members))) {
            List<Formula> own = contrast.atoms(axis);
            Formula together =
                    Formula.parity(own.stream().filter(members::contains).toArray(Formula[]::new));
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
