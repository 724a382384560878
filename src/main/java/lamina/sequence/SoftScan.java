package lamina.sequence;

import java.util.stream.IntStream;
import lamina.fit.sums.Workers;
import lamina.model.window.Stretch;

/**
 * The soft best score of a weight table at each coded row, and its derivatives. It looks several letters up at once, and
 * between whole scans it follows only each row's best sites. The table may hang over the ends of a sequence by a flank,
 * where it adds nothing.
 */
final class SoftScan {
    private static final int MOST_CELLS = 450;

    /** A site this far below the best one adds next to nothing. */
    private static final int NEAR = 8;

    private static final int STEPS = 64;
    private static final double[] FALL = IntStream.rangeClosed(0, NEAR * STEPS + 1)
            .mapToDouble(step -> StrictMath.exp(-step / (double) STEPS))
            .toArray();

    private final int count;
    private final int strands;
    private final int chunk;
    private final int chunks;
    private final int cells;

    /** Pairs of a chunk's cell and one of the weights that it adds up. */
    private final int[] links;

    /** For each row, the letters from each place on, as a chunk. */
    private final short[][] chunked;

    /** For each row, the cells of the sites that are followed; their shares of its score; and the soft best of the rest. */
    private final int[][] sites;

    private final double[][] parts;
    private final double[] rest;

    SoftScan(CodedRows rows, int span, int flank, boolean bothStrands, Stretch stretch) {
        int base = rows.size() + 1;
        count = span * rows.size();
        strands = bothStrands ? 2 : 1;
        chunk = Math.max(1, (int) (Math.log(MOST_CELLS) / Math.log(base)));
        chunks = (span + chunk - 1) / chunk;
        cells = (int) Math.pow(base, chunk);
        links = links(span, rows.size());
        chunked = new short[rows.codes().length][];
        sites = new int[chunked.length][];
        parts = new double[chunked.length][];
        rest = new double[chunked.length];
        for (int row = 0; row < chunked.length; row++) {
            byte[] codes = rows.codes()[row];
            int first = stretch.start(codes.length) - flank;
            chunked[row] = new short[stretch.places(codes.length, span - 2 * flank) + (chunks - 1) * chunk];
            for (int at = 0, cell = 0; at < chunked[row].length + chunk - 1; at++) {
                int place = first + at;
                cell = (cell * base + (place < 0 || place >= codes.length ? base - 1 : codes[place])) % cells;
                if (at >= chunk - 1) {
                    chunked[row][at - chunk + 1] = (short) cell;
                }
            }
        }
    }

    private int[] links(int span, int size) {
        IntStream.Builder pairs = IntStream.builder();
        for (int table = 0; table < strands * chunks; table++) {
            for (int cell = 0; cell < cells; cell++) {
                for (int offset = chunk - 1, left = cell; offset >= 0; offset--, left /= size + 1) {
                    int place = table % chunks * chunk + offset;
                    int weight = place * size + left % (size + 1);
                    if (place < span && left % (size + 1) < size) {
                        pairs.add(table * cells + cell).add(table < chunks ? weight : count - 1 - weight);
                    }
                }
            }
        }
        return pairs.build().toArray();
    }

    private double[] tables(double[] weights) {
        Workers.stopIfClosed();
        double[] tables = new double[strands * chunks * cells];
        for (int link = 0; link < links.length; link += 2) {
            tables[links[link]] += weights[links[link + 1]];
        }
        return tables;
    }

    /** Scans every place, and from now on follows so many of each row's best sites. The weights stand place by place. */
    void follow(double[] weights, int most) {
        double[] tables = tables(weights);
        int[] best = new int[most];
        for (int row = 0; row < chunked.length; row++) {
            double[] forward = slide(tables, 0, chunked[row]);
            double[] scores = strands == 2 ? slide(tables, chunks * cells, chunked[row]) : forward;
            int kept = 0;
            for (int at = 0; at < scores.length; at++) {
                scores[at] = forward[at] > scores[at] ? forward[at] : scores[at];
                if (kept < most || scores[at] > scores[best[most - 1]]) {
                    int rank = kept < most ? kept++ : most - 1;
                    for (; rank > 0 && scores[at] > scores[best[rank - 1]]; rank--) {
                        best[rank] = best[rank - 1];
                    }
                    best[rank] = at;
                }
            }
            sites[row] = new int[kept * chunks];
            parts[row] = new double[kept];
            double top = kept == 0 ? 0 : scores[best[0]];
            for (int site = 0; site < kept; site++) {
                int first = scores[best[site]] > forward[best[site]] ? chunks : 0;
                for (int done = 0; done < chunks; done++) {
                    sites[row][site * chunks + done] = (first + done) * cells + chunked[row][best[site] + done * chunk];
                }
                scores[best[site]] = Double.NEGATIVE_INFINITY;
            }
            double others = 0;
            for (double score : scores) {
                others += fall(top - score);
            }
            rest[row] = top + StrictMath.log(others);
        }
    }

    private double[] slide(double[] tables, int first, short[] codes) {
        double[] scores = new double[codes.length - (chunks - 1) * chunk];
        for (int done = 0; done < chunks; done++) {
            int table = first + done * cells;
            int offset = done * chunk;
            for (int at = 0; at < scores.length; at++) {
                scores[at] += tables[table + codes[at + offset]];
            }
        }
        return scores;
    }

    /** Nearly e to the minus this. */
    private static double fall(double below) {
        if (!(below < NEAR)) {
            return 0;
        }
        int step = (int) (below * STEPS);
        return FALL[step] + (below * STEPS - step) * (FALL[step + 1] - FALL[step]);
    }

    /** For each row, or NaN if the table fits nowhere in it. The sites that are not followed keep their last scores. */
    double[] scores(double[] weights) {
        double[] tables = tables(weights);
        double[] scores = new double[sites.length];
        int each = chunks;
        for (int row = 0; row < scores.length; row++) {
            double[] own = parts[row];
            int[] followed = sites[row];
            double best = rest[row];
            for (int site = 0, at = 0; site < own.length; site++) {
                double score = 0;
                for (int end = at + each; at < end; at++) {
                    score += tables[followed[at]];
                }
                own[site] = score;
                best = score > best ? score : best;
            }
            double total = fall(best - rest[row]);
            for (int site = 0; site < own.length; site++) {
                own[site] = fall(best - own[site]);
                total += own[site];
            }
            for (int site = 0; site < own.length; site++) {
                own[site] /= total;
            }
            scores[row] = own.length == 0 ? Double.NaN : best + StrictMath.log(total);
        }
        return scores;
    }

    /** For each weight, the sum over the rows of a factor times the derivative of the row's last score. */
    double[] derivatives(double[] factors) {
        double[] tables = new double[strands * chunks * cells];
        int each = chunks;
        for (int row = 0; row < factors.length; row++) {
            double[] own = parts[row];
            int[] followed = sites[row];
            for (int site = 0; site < own.length; site++) {
                double amount = factors[row] * own[site];
                for (int at = site * each, end = amount == 0 ? at : at + each; at < end; at++) {
                    tables[followed[at]] += amount;
                }
            }
        }
        double[] derivatives = new double[count];
        for (int link = 0; link < links.length; link += 2) {
            derivatives[links[link + 1]] += tables[links[link]];
        }
        return derivatives;
    }
}
