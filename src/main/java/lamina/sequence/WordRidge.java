package lamina.sequence;

import java.util.Arrays;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.fit.sums.Vectors;
import lamina.fit.sums.Workers;
import lamina.model.window.WordTable;

/** The short words of the coded rows, and a ridge regression on their shares. */
final class WordRidge {
    private static final int MOST_WORDS = 4096;

    /** Words are no longer than lets each be seen about this often. */
    private static final int FEWEST_SIGHTINGS = 8;

    /** Words of so few letters say little of their order, so they are also read with a gap before the last letter. */
    private static final int FEW_LETTERS = 3;

    private static final int WIDEST_GAP = 7;

    /** A rarer word would only name its rows. */
    private static final int FEWEST_ROWS = 3;

    private static final int STEPS = 10;

    private final CodedRows rows;
    private final int letters;
    private final int each;
    private final int count;

    /** For each row, the number of every word in it. On both strands, a word and its reverse complement share the lesser number. */
    private final char[][] words;

    WordRidge(CodedRows rows, boolean bothStrands) {
        this.rows = rows;
        double most = Math.min(MOST_WORDS, rows.total() / (double) FEWEST_SIGHTINGS);
        letters = (int) Math.max(2, Math.log(most + 0.5) / Math.log(rows.size()));
        each = (int) Math.pow(rows.size(), letters);
        int gaps = letters <= FEW_LETTERS && !rows.nucleic() ? WIDEST_GAP : 0;
        count = each * (gaps + 1);
        int[] numbers = IntStream.range(0, count)
                .map(word -> bothStrands ? Math.min(word, reverseComplement(word)) : word)
                .toArray();
        char[][] all = Arrays.stream(rows.codes())
                .map(row -> words(row, gaps, numbers))
                .toArray(char[][]::new);
        int[] held = new int[count];
        int[] lastRow = new int[count];
        for (int row = 0; row < all.length; row++) {
            for (char word : all[row]) {
                held[word] += lastRow[word] == row + 1 ? 0 : 1;
                lastRow[word] = row + 1;
            }
        }
        words = Arrays.stream(all).map(row -> common(row, held)).toArray(char[][]::new);
    }

    private int reverseComplement(int word) {
        int other = 0;
        for (int at = 0, rest = word; at < letters; at++, rest /= rows.size()) {
            other = other * rows.size() + rows.complement(rest % rows.size());
        }
        return other;
    }

    private char[] words(byte[] row, int gaps, int[] numbers) {
        int size = rows.size();
        char[] found = new char[row.length * (gaps + 1)];
        int kept = 0;
        for (int gap = 0; gap <= gaps; gap++) {
            for (int start = 0; start + letters + gap <= row.length; start++) {
                int word = 0;
                for (int at = 0; at < letters && word >= 0; at++) {
                    int code = row[start + at + (at == letters - 1 ? gap : 0)];
                    word = code == size ? -1 : word * size + code;
                }
                if (word >= 0) {
                    found[kept++] = (char) numbers[gap * each + word];
                }
            }
        }
        return Arrays.copyOf(found, kept);
    }

    private static char[] common(char[] row, int[] held) {
        int kept = 0;
        for (char word : row) {
            row[kept] = word;
            kept += held[word] >= FEWEST_ROWS ? 1 : 0;
        }
        return Arrays.copyOf(row, kept);
    }

    /** How many words are numbered. */
    int count() {
        return count;
    }

    /** The words whose weights are not 0. */
    Map<String, Double> spelt(double[] weights) {
        return IntStream.range(0, count)
                .filter(word -> weights[word] != 0)
                .boxed()
                .collect(Collectors.toMap(this::spelling, word -> weights[word]));
    }

    private String spelling(int word) {
        StringBuilder text = new StringBuilder();
        for (int at = 0, rest = word % each; at < letters; at++, rest /= rows.size()) {
            text.insert(
                    0,
                    WordTable.ANY.repeat(at == 0 ? word / each : 0)
                            + rows.letters().get(rest % rows.size()));
        }
        return text.toString();
    }

    /** For each row, the mean over its places of the weights of the words that begin there. */
    double[] scores(double[] weights) {
        double[] scores = new double[words.length];
        for (int row = 0; row < scores.length; row++) {
            double sum = 0;
            for (char word : words[row]) {
                sum += weights[word];
            }
            scores[row] = sum / rows.codes()[row].length;
        }
        return scores;
    }

    /** For each word, the sum of an amount over the rows, times its share in each. */
    private double[] gather(double[] amounts) {
        double[] sums = new double[count];
        for (int row = 0; row < amounts.length; row++) {
            double amount = amounts[row] / rows.codes()[row].length;
            if (amount != 0) {
                for (char word : words[row]) {
                    sums[word] += amount;
                }
            }
        }
        return sums;
    }

    /** The precision of a weight that gives a row's score this standard deviation before the data. */
    double ridge(double spread) {
        return IntStream.range(0, words.length)
                                .mapToDouble(row -> words[row].length / Math.pow(rows.codes()[row].length, 2))
                                .average()
                                .orElse(0)
                        / (spread * spread)
                + Double.MIN_NORMAL;
    }

    /** One Newton step in the weights and a free level, by conjugate gradients. A row of no curvature is left out. */
    double[] weights(double[] gradient, double[] curvature, double ridge) {
        double total = Arrays.stream(curvature).sum() + Double.MIN_NORMAL;
        UnaryOperator<double[]> centred =
                pulls -> Vectors.plus(pulls, -Arrays.stream(pulls).sum() / total, curvature);
        double[] weights = new double[count];
        double[] left = gather(centred.apply(gradient));
        double[] direction = left;
        double norm = Vectors.dot(left, left);
        for (int step = 0; step < STEPS && norm > 1e-20; step++) {
            Workers.stopIfClosed();
            double[] scores = scores(direction);
            Arrays.setAll(scores, row -> scores[row] * curvature[row]);
            double[] pushed = Vectors.plus(gather(centred.apply(scores)), ridge, direction);
            double length = norm / Vectors.dot(direction, pushed);
            weights = Vectors.plus(weights, length, direction);
            left = Vectors.plus(left, -length, pushed);
            double next = Vectors.dot(left, left);
            direction = Vectors.plus(left, next / norm, direction);
            norm = next;
        }
        return weights;
    }
}
