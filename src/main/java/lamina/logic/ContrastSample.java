package lamina.logic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Study;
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

    ContrastSample(int[] rows, IntPredicate isYes) {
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
        double[] weights = Arrays.stream(screened)
                .mapToDouble(row -> study.loss().weights()[row])
                .toArray();
        double[] residuals = Arrays.stream(screened)
                .mapToDouble(row -> evidence.gradient()[row * evidence.outputs() + output])
                .toArray();
        boolean classes = study.loss().baseline().size() > 1;
        double first = evidence.curvature()[screened[0] * evidence.outputs() + output] / weights[0];
        boolean unknown = IntStream.range(0, screened.length)
                .allMatch(
                        row -> Math.abs(evidence.curvature()[screened[row] * evidence.outputs() + output] / weights[row]
                                        - first)
                                < 1e-9);
        double usual = Arrays.stream(residuals).map(Math::abs).average().orElse(1);
        List<Integer> drawn = new ArrayList<>();
        int yeses = 0;
        for (int row = 0; row < residuals.length; row++) {
            double weight = weights[row];
            double size = Math.abs(residuals[row]);
            double chance = !classes ? size / usual : unknown ? weight : weight * size / Math.max(size, weight - size);
            if (random.nextDouble() < chance) {
                drawn.add(row);
                yeses += residuals[row] > 0 ? 1 : 0;
            }
        }
        Collections.shuffle(drawn, random);
        int yesRoom = Math.min(yeses, Math.max(most / 2, most - (drawn.size() - yeses)));
        int[] rows = Stream.concat(
                        drawn.stream().filter(row -> residuals[row] > 0).limit(yesRoom),
                        drawn.stream().filter(row -> residuals[row] <= 0).limit(most - yesRoom))
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        return new ContrastSample(rows, row -> residuals[row] > 0);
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

    int yeses() {
        return yeses;
    }

    int noes() {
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
    boolean favours(long[] part) {
        return (long) BitWords.count(part, yes) * noes() >= (long) BitWords.count(part, no) * yeses;
    }

    /** The log-likelihood that a yes row gains, and that a no row loses, by moving into a part which favours yes. */
    public double[] stakes(int yesRows, int noRows) {
        double inside = (yesRows + 0.5) / (yesRows + noRows + 1);
        double outside = (yeses - yesRows + 0.5) / (rows.length - yesRows - noRows + 1);
        return new double[] {Math.log(inside / outside), Math.log((1 - outside) / (1 - inside))};
    }
}
