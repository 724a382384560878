package lamina.logic;

import java.util.Random;
import java.util.function.IntPredicate;
import lamina.fit.Study;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Evidence;

/** Some of the screened rows, each on the yes or the no side. Sets of them are words of bits. */
public final class ContrastSample {
    /** The weight of the prior on a cell's share of yes, in rows. It is small, so pure cells are expected. */
    private static final double PRIOR_ROWS = 0.6;

    private final int[] rows;
    private final long[] yes;
    private final long[] no;
    private final int yeses;
    private final double[] ofYes;
    private final double[] ofNo;
    private final double[] ofAll;

    /** Each number of rows times its logarithm. */
    private final double[] spreads;
    /** How many times likelier a yes row was to be taken than a no row. */
    private final double bias;

    private ContrastSample(int[] rows, IntPredicate isYes, double bias) {
        this.bias = bias;
        spreads = new double[rows.length + 1];
        for (int n = 1; n <= rows.length; n++) {
            spreads[n] = n * Math.log(n);
        }
        this.rows = rows;
        yes = where(isYes);
        no = where(isYes.negate());
        yeses = BitWords.count(yes, yes);
        double share = (yeses + 0.5) / (rows.length + 1);
        ofYes = rising(share);
        ofNo = rising(1 - share);
        ofAll = rising(1);
    }

    /**
     * The rows that are still unexplained for one output, on the side of their residual. A row is drawn with a chance that
     * grows with its residual, so that what the features know leaves no trace in the sample. While they know nothing of a
     * class, all rows are drawn.
     */
    static ContrastSample unexplained(Study study, Evidence evidence, int output, int most, Random random) {
        int[] screened = study.screenedRows();
        double[] weights = study.loss().weights();
        double[] curvature = evidence.curvature();
        int outputs = evidence.outputs();
        double first = curvature[screened[0] * outputs + output] / weights[screened[0]];
        double[] residuals = new double[screened.length];
        boolean unknown = true;
        double usual = 0;
        for (int i = 0; i < screened.length; i++) {
            residuals[i] = evidence.gradient()[screened[i] * outputs + output];
            unknown &= Math.abs(curvature[screened[i] * outputs + output] / weights[screened[i]] - first) < 1e-9;
            usual += Math.abs(residuals[i]) / screened.length;
        }
        boolean classes = study.loss().baseline().size() > 1;
        int[] drawn = new int[screened.length];
        int count = 0;
        int yeses = 0;
        for (int i = 0; i < screened.length; i++) {
            double weight = weights[screened[i]];
            double size = Math.abs(residuals[i]);
            double chance = !classes ? size / usual : unknown ? weight : weight * size / Math.max(size, weight - size);
            if (random.nextDouble() < chance) {
                drawn[count++] = i;
                yeses += residuals[i] > 0 ? 1 : 0;
            }
        }
        int noes = count - yeses;
        int yesRoom = Math.min(yeses, Math.max(most / 2, most - noes));
        int noRoom = Math.min(noes, most - yesRoom);
        int[] rows = new int[yesRoom + noRoom];
        int[] left = {noes, yeses};
        int[] room = {noRoom, yesRoom};
        for (int i = 0, taken = 0; i < count; i++) {
            int side = residuals[drawn[i]] > 0 ? 1 : 0;
            if (random.nextInt(left[side]--) < room[side]) {
                room[side]--;
                rows[taken++] = drawn[i];
            }
        }
        return new ContrastSample(
                rows, row -> residuals[row] > 0, (yesRoom + 1.0) / (yeses + 1) * (noes + 1) / (noRoom + 1));
    }

    private double[] rising(double share) {
        double[] logs = new double[rows.length + 1];
        for (int n = 0; n < rows.length; n++) {
            logs[n + 1] = logs[n] + Math.log(PRIOR_ROWS + n / share);
        }
        return logs;
    }

    public int size() {
        return rows.length;
    }

    public int words() {
        return yes.length;
    }

    /** The screened row at a place in the sample. */
    public int row(int place) {
        return rows[place];
    }

    public boolean isYes(int place) {
        return BitWords.has(yes, place);
    }

    public long[] yes() {
        return yes;
    }

    public long[] no() {
        return no;
    }

    public int yeses() {
        return yeses;
    }

    public int noes() {
        return rows.length - yeses;
    }

    /** The places whose screened row passes a test. */
    long[] where(IntPredicate test) {
        long[] bits = new long[(rows.length + 63) >> 6];
        for (int place = 0; place < rows.length; place++) {
            bits[place >> 6] |= (test.test(rows[place]) ? 1L : 0L) << place;
        }
        return bits;
    }

    /** The places where an axis passes a test. */
    long[] where(Variable axis, Literal test) {
        short[] codes = axis.codes();
        long[] bits = new long[words()];
        for (int place = 0; place < rows.length; place++) {
            bits[place >> 6] |= (test.holds(codes[rows[place]]) ? 1L : 0L) << place;
        }
        return bits;
    }

    /** The share of yes that a cell would have if both sides had been sampled alike. */
    public double shareOfYes(SampleCell cell) {
        return cell.yeses() / (cell.yeses() + bias * cell.noes());
    }

    /** The nats that it takes to say which of some rows are of one sort and which of another. */
    public double entropy(int some, int others) {
        return spreads[some + others] - spreads[some] - spreads[others];
    }

    /** The log marginal likelihood of a cell with a share of its own, over that with the whole sample's share. */
    public double cell(int yesRows, int noRows) {
        return ofYes[yesRows] + ofNo[noRows] - ofAll[yesRows + noRows];
    }

    /** What is gained by parting these many rows from the others. */
    public double gain(int yesRows, int noRows) {
        return cell(yesRows, noRows) + cell(yeses - yesRows, noes() - noRows);
    }

    public double gain(long[] part) {
        return gain(BitWords.count(part, yes), BitWords.count(part, no));
    }

    /** The rows that a part puts on the wrong side, whichever side it stands for. */
    int errors(long[] part) {
        int wrong = BitWords.count(part, no) + yeses - BitWords.count(part, yes);
        return Math.min(wrong, rows.length - wrong);
    }

    /** Whether a part holds more than its share of the yes rows. */
    public boolean favours(long[] part) {
        return (long) BitWords.count(part, yes) * noes() >= (long) BitWords.count(part, no) * yeses;
    }

    /** The log-likelihood that a yes row gains, and that a no row loses, by moving into a part which favours yes. */
    public double[] stakes(int yesRows, int noRows) {
        double inside = (yesRows + 0.5) / (yesRows + noRows + 1);
        double outside = (yeses - yesRows + 0.5) / (rows.length - yesRows - noRows + 1);
        return new double[] {Math.log(inside / outside), Math.log((1 - outside) / (1 - inside))};
    }
}
