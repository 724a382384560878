package lamina.sequence;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import lamina.fit.Study;
import lamina.model.Term;
import lamina.model.window.LetterCodes;
import lamina.model.window.WordTable;
import lamina.table.Nucleotides;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import lamina.table.TextColumn;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The sequences of some training rows, with their letters numbered from 0. Any other letter gets the next number.
 *
 * @param letters the four bases, or else the commonest letters
 * @param shares of each letter in the whole column
 * @param rows which training rows these are, in order
 */
record CodedRows(
        Term.Input column, boolean nucleic, List<String> letters, double[] shares, int[] rows, byte[][] codes) {
    /** A set of letters is the bits of one long, with one more for any other letter. */
    private static final int MOST_LETTERS = 60;

    /** So many rows are taken, even if they are long, up to {@link #MOST_TIMES} the budget. */
    private static final int FEWEST_ROWS = 1000;

    private static final int MOST_TIMES = 20;

    /** A rare class gets up to this part of an even share of the letters. */
    private static final int RARE = 2;

    static CodedRows of(SequenceColumn column, Study study) {
        List<String> letters = column.nucleic()
                ? Nucleotides.bases(column.letters())
                : column.letters().stream()
                        .filter(letter -> !letter.equals(WordTable.ANY))
                        .sorted(Comparator.comparingDouble(letter -> -column.share(letter)))
                        .limit(MOST_LETTERS)
                        .sorted()
                        .toList();
        LetterCodes numbering = new LetterCodes(letters);
        int[] rows = sample(column, study);
        byte[][] codes = new byte[rows.length][];
        for (int row = 0; row < rows.length; row++) {
            int[] points = Sequences.codePoints(Objects.requireNonNull(column.value(rows[row])));
            int[] coded = numbering.of(points, 0, points.length);
            codes[row] = new byte[coded.length];
            for (int at = 0; at < coded.length; at++) {
                codes[row][at] = (byte) coded[at];
            }
        }
        return new CodedRows(
                new Term.Input(column.name()),
                column.nucleic(),
                letters,
                letters.stream().mapToDouble(column::share).toArray(),
                rows,
                codes);
    }

    /** Rows at random until they hold the budget of letters, with those of rare classes first. */
    private static int[] sample(SequenceColumn column, Study study) {
        int[] lengths = IntStream.range(0, column.size())
                .map(row -> Objects.requireNonNullElse(column.value(row), "").length())
                .toArray();
        int[] order = IntStream.range(0, lengths.length)
                .filter(row -> lengths[row] > 0)
                .toArray();
        ArrayUtils.shuffle(order, new Random(study.seed()));
        double asked = study.settings().number("motif-letters");
        double mean = Arrays.stream(lengths).average().orElse(0);
        double budget = Math.max(asked, Math.min(MOST_TIMES * asked, FEWEST_ROWS * mean));
        BitSet taken = new BitSet();
        double used = 0;
        if (study.examples().target() instanceof TextColumn classes) {
            double[] own = new double[classes.values().size()];
            for (int row : order) {
                if (own[classes.codes()[row]] < budget / (RARE * own.length)) {
                    own[classes.codes()[row]] += lengths[row];
                    used += lengths[row];
                    taken.set(row);
                }
            }
        }
        for (int at = 0; at < order.length && used < budget; at++) {
            used += taken.get(order[at]) ? 0 : lengths[order[at]];
            taken.set(order[at]);
        }
        return taken.stream().toArray();
    }

    /** The number of letters, which is also the code of any other. */
    int size() {
        return letters.size();
    }

    long total() {
        return Arrays.stream(codes).mapToLong(row -> row.length).sum();
    }

    double meanLength() {
        return total() / (double) Math.max(1, codes.length);
    }

    /** The code of the base that pairs with this one. */
    int complement(int code) {
        return code < size() ? size() - 1 - code : code;
    }

    /** The letters whose bits are set. */
    List<String> letters(long set) {
        return IntStream.range(0, size())
                .filter(code -> ((set >> code) & 1) != 0)
                .mapToObj(letters::get)
                .toList();
    }

    /** The share of the column's letters that are in a set. */
    double share(long set) {
        return IntStream.range(0, size())
                .filter(code -> ((set >> code) & 1) != 0)
                .mapToDouble(code -> shares[code])
                .sum();
    }

    /** The cost of naming a set of letters, in nats. */
    double cost(long set) {
        double cost = Math.log(Long.bitCount(set));
        for (int named = 0; named < Long.bitCount(set); named++) {
            cost += Math.log((size() - named) / (named + 1.0));
        }
        return cost;
    }
}
