package lamina.sequence;

import java.util.Arrays;
import java.util.stream.IntStream;
import lamina.fit.sums.Workers;
import lamina.model.window.Stretch;

/**
 * The soft best score of a weight table at each coded row, and its derivatives. It looks several letters up at once.
 * The table may hang over the ends of a sequence by a flank, where it adds nothing.
 */
final class SoftScan {
    private static final int MOST_CHUNKS = 700;

    /** A place this far below the best one adds next to nothing. */
    private static final int NEAR = 7;

    /** A place with less than this share of the best one's weight is left out of the derivatives. */
    private static final float SLIGHT = 0.01f;

    private static final int STEPS = 64;
    private static final double[] FALL = IntStream.rangeClosed(0, NEAR * STEPS + 1)
            .mapToDouble(step -> StrictMath.exp(-step / (double) STEPS))
            .toArray();

    private final CodedRows rows;
    private final int span;
    private final int strands;
    private final int base;
    private final int chunk;
    private final int chunks;
    private final int cells;

    /** For each row, the letters from each place on, as a chunk. */
    private final short[][] chunked;

    /** From the last scan, for each row: the weight of each place, negated on the other strand, and their sum. */
    private final float[][] parts;

    private final double[] totals;

    SoftScan(CodedRows rows, int span, int flank, boolean bothStrands, Stretch stretch) {
        this.rows = rows;
        this.span = span;
        strands = bothStrands ? 2 : 1;
        base = rows.size() + 1;
        chunk = Math.max(1, (int) (Math.log(MOST_CHUNKS) / Math.log(base)));
        chunks = (span + chunk - 1) / chunk;
        cells = (int) Math.pow(base, chunk);
        chunked = new short[rows.codes().length][];
        parts = new float[chunked.length][];
        totals = new double[chunked.length];
        for (int row = 0; row < chunked.length; row++) {
            byte[] codes = rows.codes()[row];
            int first = stretch.start(codes.length) - flank;
            parts[row] = new float[stretch.places(codes.length, span - 2 * flank)];
            chunked[row] = new short[parts[row].length + (chunks - 1) * chunk];
            for (int at = 0, cell = 0; at < chunked[row].length + chunk - 1; at++) {
                int place = first + at;
                cell = (cell * base + (place < 0 || place >= codes.length ? base - 1 : codes[place])) % cells;
                if (at >= chunk - 1) {
                    chunked[row][at - chunk + 1] = (short) cell;
                }
            }
        }
    }

    /** Takes each weight that a chunk's cell adds up. */
    private interface Link {
        void accept(int cell, int weight);
    }

    private void links(Link link) {
        int size = base - 1;
        for (int table = 0; table < strands * chunks; table++) {
            boolean other = table >= chunks;
            for (int cell = 0; cell < cells; cell++) {
                for (int offset = chunk - 1, rest = cell; offset >= 0; offset--, rest /= base) {
                    int place = table % chunks * chunk + offset;
                    int code = rest % base;
                    if (place < span && code < size) {
                        link.accept(
                                table * cells + cell, other ? (span - place) * size - 1 - code : place * size + code);
                    }
                }
            }
        }
    }

    /** For each row, or NaN if the table fits nowhere in it. The weights stand place by place, at the start of the array. */
    double[] scores(double[] weights) {
        Workers.stopIfClosed();
        float[] tables = new float[strands * chunks * cells];
        links((cell, weight) -> tables[cell] += (float) weights[weight]);
        double[] scores = new double[chunked.length];
        float[] other = new float[0];
        for (int row = 0; row < scores.length; row++) {
            float[] own = parts[row];
            other = other.length < own.length ? new float[own.length] : other;
            slide(tables, 0, chunked[row], own, own.length);
            if (strands == 2) {
                slide(tables, chunks * cells, chunked[row], other, own.length);
            }
            scores[row] = own.length == 0 ? Double.NaN : pool(row, strands == 2 ? other : own);
        }
        return scores;
    }

    private void slide(float[] tables, int first, short[] codes, float[] scores, int places) {
        int step = chunk;
        int size = cells;
        Arrays.fill(scores, 0, places, 0);
        int done = 0;
        for (; done + 2 <= chunks; done += 2) {
            int one = first + done * size;
            int two = one + size;
            int offset = done * step;
            for (int at = 0; at < places; at++) {
                scores[at] += tables[one + codes[at + offset]] + tables[two + codes[at + offset + step]];
            }
        }
        for (int at = 0, one = first + done * size; done < chunks && at < places; at++) {
            scores[at] += tables[one + codes[at + done * step]];
        }
    }

    private double pool(int row, float[] other) {
        float[] own = parts[row];
        float best = Float.NEGATIVE_INFINITY;
        for (int at = 0; at < own.length; at++) {
            best = own[at] > best ? own[at] : best;
            best = other[at] > best ? other[at] : best;
        }
        double total = 0;
        for (int at = 0; at < own.length; at++) {
            boolean turned = other[at] > own[at];
            float below = (best - (turned ? other[at] : own[at])) * STEPS;
            own[at] = 0;
            if (below < NEAR * STEPS) {
                int step = (int) below;
                double part = FALL[step] + (below - step) * (FALL[step + 1] - FALL[step]);
                total += part;
                own[at] = (float) (turned ? -part : part);
            }
        }
        totals[row] = total;
        return best + StrictMath.log(total);
    }

    /** For each weight, the sum over the rows of a factor times the derivative of the row's score, at the last scan. */
    double[] derivatives(double[] factors) {
        double[] tables = new double[strands * chunks * cells];
        int step = chunk;
        int size = cells;
        int count = chunks;
        for (int row = 0; row < factors.length; row++) {
            float[] own = parts[row];
            short[] codes = chunked[row];
            double factor = factors[row] / totals[row];
            for (int at = 0; at < own.length; at++) {
                if (own[at] > SLIGHT || own[at] < -SLIGHT) {
                    double amount = factor * Math.abs(own[at]);
                    for (int done = 0, first = own[at] < 0 ? count * size : 0; done < count; done++, first += size) {
                        tables[first + codes[at + done * step]] += amount;
                    }
                }
            }
        }
        double[] derivatives = new double[span * rows.size()];
        links((cell, weight) -> derivatives[weight] += tables[cell]);
        return derivatives;
    }
}
