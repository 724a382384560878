package lamina.hfc;

import java.util.List;
import java.util.function.Supplier;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.Formula;
import lamina.logic.TopScores;

/**
 * Finds the best {@link Rewrite} for one part of a formula. Only the rows where the whole turns on that part matter, and each
 * has a stake in the part's holding there, so a form's worth is a sum over eight cells.
 */
final class RewriteSearch {
    private static final Rewrite[] UNARY =
            Rewrite.all().stream().filter(form -> !form.binary()).toArray(Rewrite[]::new);
    private static final Rewrite[] BINARY =
            Rewrite.all().stream().filter(Rewrite::binary).toArray(Rewrite[]::new);
    private static final int MOST_PAIRED = 16;
    private static final double LEAST_STAKES = 3;
    private static final double JITTER = 2;

    private final Contrast contrast;
    private final Formula part;
    private final double[] stakes;

    /** By the part's value: the yes rows that it would turn on, those it would turn off, and the same for no rows. */
    private final long[][] masks = new long[8][];

    private final double[] cells = new double[8];
    private final double[] sums = new double[32];
    private final double[] total = new double[2];
    private double most = Double.NEGATIVE_INFINITY;
    private Supplier<Formula> best;

    /** The whole holds on {@code off} if the part never does, and on {@code on} if it always does. */
    RewriteSearch(Contrast contrast, Formula whole, Formula part, long[] off, long[] on) {
        this.contrast = contrast;
        this.part = part;
        best = () -> part;
        ContrastSample sample = contrast.sample();
        stakes = sample.stakes(BitWords.count(whole.rows(), sample.yes()), BitWords.count(whole.rows(), sample.no()));
        // A weak formula's stakes understate what a good change would gain.
        double raise = Math.max(1, LEAST_STAKES / (Math.abs(stakes[0]) + Math.abs(stakes[1]) + 1e-9));
        stakes[0] *= raise;
        stakes[1] *= raise;
        long[][] turns = {BitWords.and(on, BitWords.not(off)), BitWords.and(off, BitWords.not(on))};
        long[][] values = {BitWords.not(part.rows()), part.rows()};
        for (int i = 0; i < masks.length; i++) {
            masks[i] = BitWords.and(BitWords.and(values[i / 4], turns[i % 2]), i % 4 < 2 ? sample.yes() : sample.no());
        }
        worth(values[0], values[0], total);
        total[1] = worth(values[1], 1);
    }

    /** The most promising change, with the cost of each of the others jittered so that it is not always the same. */
    Formula with(List<Formula> others, double[] costs) {
        double[][] alone = new double[others.size()][2];
        double[] jittered = new double[others.size()];
        TopScores<Integer> paired = new TopScores<>(MOST_PAIRED);
        for (int i = 0; i < alone.length; i++) {
            Formula x = others.get(i);
            jittered[i] = costs[i] + JITTER * contrast.random().nextGaussian();
            worth(x.rows(), x.rows(), alone[i]);
            fill(alone[i], alone[i], alone[i]);
            if (x.shape() != part.shape()) {
                consider(UNARY, x, x, jittered[i]);
                double lean = Math.abs(2 * alone[i][0] - total[0]) + Math.abs(2 * alone[i][1] - total[1]);
                paired.offer(lean / 8 - jittered[i], i, i);
            }
        }
        List<Integer> chosen = paired.items();
        double[] both = new double[2];
        for (int a = 0; a < chosen.size(); a++) {
            for (int b = 0; b < a; b++) {
                int i = chosen.get(a);
                int j = chosen.get(b);
                worth(others.get(i).rows(), others.get(j).rows(), both);
                fill(alone[i], alone[j], both);
                consider(BINARY, others.get(i), others.get(j), jittered[i] + jittered[j]);
            }
        }
        contrast.spend((2L * others.size() + chosen.size() * chosen.size() / 2) * (60 + 8L * masks[0].length));
        return best.get();
    }

    private void fill(double[] x, double[] y, double[] both) {
        for (int n = 0; n < 2; n++) {
            cells[4 * n] = total[n] - x[n] - y[n] + both[n];
            cells[4 * n + 1] = y[n] - both[n];
            cells[4 * n + 2] = x[n] - both[n];
            cells[4 * n + 3] = both[n];
        }
    }

    private void consider(Rewrite[] forms, Formula x, Formula y, double cost) {
        double saved = part.cost();
        double kept = 0;
        double dropped = saved;
        for (int cell = 0; cell < 4; cell++) {
            kept += Math.max(0, cells[cell]) + Math.max(0, cells[4 + cell]);
            dropped += Math.max(0, cells[cell] + cells[4 + cell]);
        }
        if (Math.max(kept, dropped) - cost <= most) {
            return;
        }
        for (int set = 1; set < 16; set++) {
            int cell = Integer.numberOfTrailingZeros(set);
            sums[set] = sums[set & (set - 1)] + cells[cell];
            sums[16 + set] = sums[16 + (set & (set - 1))] + cells[4 + cell];
        }
        for (Rewrite form : forms) {
            double worth = sums[form.truth() & 15]
                    + sums[16 + (form.truth() >> 4)]
                    - form.cost()
                    - cost
                    + (form.keeps() ? 0 : saved);
            if (worth > most) {
                most = worth;
                best = () -> form.build(part, x, y);
            }
        }
    }

    /** What the part's holding is worth on the rows of both sets, by its present value. */
    private void worth(long[] x, long[] y, double[] into) {
        for (int n = 0; n < 2; n++) {
            int yeses = 0;
            int noes = 0;
            for (int word = 0; word < x.length; word++) {
                long rows = x[word] & y[word];
                yeses += Long.bitCount(rows & masks[4 * n][word]) - Long.bitCount(rows & masks[4 * n + 1][word]);
                noes += Long.bitCount(rows & masks[4 * n + 2][word]) - Long.bitCount(rows & masks[4 * n + 3][word]);
            }
            into[n] = stakes[0] * yeses - stakes[1] * noes;
        }
    }

    private double worth(long[] rows, int n) {
        double[] both = new double[2];
        worth(rows, rows, both);
        return both[n];
    }
}
