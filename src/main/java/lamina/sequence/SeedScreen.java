package lamina.sequence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lamina.fit.sums.Workers;
import lamina.model.window.Stretch;
import lamina.select.Round;

/** Tries every short word, whole or with one gap, for what its presence in a sequence explains. */
public final class SeedScreen {
    /** Words are so long that there are at least this many for each letter of a sequence, so that most are absent from it. */
    private static final int WORDS_A_LETTER = 40;

    private static final int MOST_WORDS = 1 << 18;

    /** Shorter words are tried within so many letters of each end. */
    private static final int END = 6;

    /** Shorter words are tried too, whole and down to this length. */
    private static final int SHORTEST = 4;

    private static final int ODD_GAP = 3;

    /** Two runs of letters with a gap between them. */
    record Shape(int left, int gap, int right, Stretch stretch) {
        int span() {
            return left + gap + right;
        }
    }

    private final List<Residual> residuals;
    private final CodedRows rows;
    private final boolean bothStrands;
    private final Map<Integer, int[][]> runs = new HashMap<>();
    private final byte[][] strands;

    SeedScreen(List<Residual> residuals, boolean bothStrands) {
        this.residuals = residuals;
        this.rows = residuals.get(0).rows();
        this.bothStrands = bothStrands;
        strands = Arrays.stream(rows.codes())
                .flatMap(row -> bothStrands ? Stream.of(row, otherStrand(row)) : Stream.of(row))
                .toArray(byte[][]::new);
    }

    /** The best word for each output of the model. */
    public static List<MotifTrial> of(Sequence sequence, Round round, boolean bothStrands) {
        List<Residual> residuals = Residual.beyondShares(sequence.rows(), round);
        return residuals.isEmpty() ? List.of() : new SeedScreen(residuals, bothStrands).best();
    }

    private byte[] otherStrand(byte[] row) {
        byte[] other = new byte[row.length];
        for (int at = 0; at < row.length; at++) {
            other[row.length - 1 - at] = (byte) rows.complement(row[at]);
        }
        return other;
    }

    private List<MotifTrial> best() {
        List<Shape> shapes = shapes().stream()
                .filter(shape -> residuals.get(0).admits(pattern(shape, 0).term(rows)))
                .toList();
        Map<Integer, MotifTrial> best = new TreeMap<>();
        for (Shape shape : shapes) {
            Workers.stopIfClosed();
            int[] words = words(shape);
            int count = power(shape.left + shape.right);
            double cost = Math.log((double) count * shapes.size());
            for (Residual residual : residuals) {
                double[] sums = sums(words, count, residual);
                int top = 0;
                double most = 0;
                for (int word = 0; word < count; word++) {
                    if (residual.mostGain(sums[2 * word], sums[2 * word + 1]) > most
                            && residual.gain(sums[2 * word], sums[2 * word + 1]) > most) {
                        most = residual.gain(sums[2 * word], sums[2 * word + 1]);
                        top = word;
                    }
                }
                best.merge(
                        residual.output(),
                        new MotifTrial("seed", residual, pattern(shape, top), most, cost),
                        (one, other) -> other.assurance() > one.assurance() ? other : one);
            }
        }
        return List.copyOf(best.values());
    }

    private List<Shape> shapes() {
        double each = Math.log(rows.size());
        int longest = (int) Math.max(
                2,
                Math.min(Math.ceil(Math.log(WORDS_A_LETTER * rows.meanLength()) / each), Math.log(MOST_WORDS) / each));
        int widest = residuals.get(0).study().settings().count("motif-gap");
        List<Shape> shapes = new ArrayList<>();
        for (int size = Math.max(2, Math.min(SHORTEST, longest - 1)); size <= longest; size++) {
            int half = size / 2;
            int gaps =
                    size < longest - 1 ? 0 : size % 2 == 0 ? widest : rows.size() > 4 ? Math.min(widest, ODD_GAP) : 0;
            for (int gap = 0; gap <= gaps; gap++) {
                shapes.add(new Shape(size - half, gap, half, Stretch.ALL));
                if (size % 2 == 1 && gap > 0) {
                    shapes.add(new Shape(half, gap, size - half, Stretch.ALL));
                }
            }
        }
        for (int size = 1; size < Math.min(longest, END / 2 + 1) && !bothStrands; size++) {
            for (int reach : new int[] {size, END}) {
                shapes.add(new Shape(size, 0, 0, new Stretch(1, reach)));
                shapes.add(new Shape(size, 0, 0, new Stretch(-reach, -1)));
            }
        }
        return shapes;
    }

    private int power(int letters) {
        return (int) Math.pow(rows.size(), letters);
    }

    /** The different words of each row as numbers, with -1 after each row. */
    int[] words(Shape shape) {
        int[][] left = runs(shape.left);
        int[][] right = runs(shape.right);
        int times = power(shape.right);
        int offset = shape.left + shape.gap;
        int[] lastRow = new int[power(shape.left + shape.right)];
        int each = bothStrands ? 2 : 1;
        int[] words = new int
                [rows.codes().length
                        + Arrays.stream(strands)
                                .mapToInt(strand -> shape.stretch.places(strand.length, shape.span()))
                                .sum()];
        int count = 0;
        for (int strand = 0; strand < strands.length; strand++) {
            int row = strand / each + 1;
            int[] first = left[strand];
            int[] second = right[strand];
            int last = shape.stretch.end(strands[strand].length) - shape.span();
            for (int at = shape.stretch.start(strands[strand].length); at <= last; at++) {
                int word = first[at] * times + second[at + offset];
                if ((first[at] | second[at + offset]) >= 0 && lastRow[word] != row) {
                    lastRow[word] = row;
                    words[count++] = word;
                }
            }
            if (strand % each == each - 1) {
                words[count++] = -1;
            }
        }
        return words;
    }

    /** For each word, the gradient and then the curvature of the rows that hold it. */
    static double[] sums(int[] words, int count, Residual residual) {
        double[] sums = new double[2 * count];
        for (int row = 0, at = 0; row < residual.gradient().length; row++, at++) {
            double gradient = residual.gradient()[row];
            double curvature = residual.curvature()[row];
            for (int word = words[at]; word >= 0; word = words[++at]) {
                sums[2 * word] += gradient;
                sums[2 * word + 1] += curvature;
            }
        }
        return sums;
    }

    /** The run of so many letters from each place of each strand as a number, or -1 if it holds another letter. */
    private int[][] runs(int letters) {
        return runs.computeIfAbsent(letters, unused -> Arrays.stream(strands)
                .map(strand -> runs(strand, letters))
                .toArray(int[][]::new));
    }

    private int[] runs(byte[] strand, int letters) {
        int size = rows.size();
        int[] numbers = new int[Math.max(0, strand.length - letters + 1)];
        for (int offset = 0; offset < letters; offset++) {
            for (int at = 0; at < numbers.length; at++) {
                int code = strand[at + offset];
                numbers[at] = code == size || numbers[at] < 0 ? -1 : numbers[at] * size + code;
            }
        }
        return numbers;
    }

    LetterSets pattern(Shape shape, int word) {
        Long[] sets = new Long[shape.span()];
        for (int place = sets.length - 1, rest = word; place >= 0; place--) {
            boolean gap = place >= shape.left && place < shape.left + shape.gap;
            sets[place] = gap ? LetterSets.ANY : 1L << (rest % rows.size());
            rest /= gap ? 1 : rows.size();
        }
        return new LetterSets(List.of(sets), bothStrands, shape.stretch);
    }
}
