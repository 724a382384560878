package lamina.model.window;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Term;
import lamina.table.Nucleotides;
import lamina.table.Sequences;
import org.jspecify.annotations.Nullable;

/**
 * Weights for many short words. The score at a place is the sum of the weights of the words that begin there, and end
 * within the stretch. A dot in a word stands for any letter.
 *
 * @param bothStrands whether a word's reverse complement has its weight too
 */
public record WordTable(Term.Input of, Map<String, Double> weights, boolean bothStrands)
        implements Window, LetterWindow {
    public static final String ANY = ".";

    /** Bounds the memory that a model file can ask for. */
    private static final int MOST_CELLS = 1 << 22;

    public WordTable {
        weights = Collections.unmodifiableMap(new TreeMap<>(weights));
    }

    /** The words of one length with their dots in the same places. */
    private record Shape(int span, List<Integer> offsets) {
        static Shape of(String word) {
            int[] letters = Sequences.codePoints(word);
            return new Shape(
                    letters.length,
                    IntStream.range(0, letters.length)
                            .filter(at -> letters[at] != ANY.charAt(0))
                            .boxed()
                            .toList());
        }
    }

    private List<String> letters() {
        return String.join("", weights.keySet())
                .codePoints()
                .distinct()
                .sorted()
                .mapToObj(Character::toString)
                .filter(letter -> !letter.equals(ANY))
                .toList();
    }

    /** The weight of each word on the strand that is given. */
    public Map<String, Double> asRead() {
        Map<String, Double> read = new LinkedHashMap<>(weights);
        List<String> letters = letters();
        if (bothStrands) {
            weights.forEach((word, weight) -> {
                String other = Nucleotides.reverseComplement(word, letters);
                if (!other.equals(word)) {
                    read.merge(other, weight, Double::sum);
                }
            });
        }
        return read;
    }

    @Override
    public List<Term> parts() {
        return List.of(of);
    }

    @Override
    public boolean sound() {
        int codes = LetterCodes.of(letters(), bothStrands).letters().size() + 1;
        return weights.values().stream().allMatch(weight -> weight != null && Double.isFinite(weight))
                && !weights.containsKey("")
                && weights.keySet().stream()
                                .map(Shape::of)
                                .distinct()
                                .mapToDouble(shape -> Math.pow(codes, shape.offsets.size()))
                                .sum()
                        <= MOST_CELLS;
    }

    @Override
    public boolean symmetric() {
        return bothStrands;
    }

    @Override
    public int fitted() {
        return weights.size();
    }

    @Override
    public double[] scores(Function<Term, @Nullable Object> value, Stretch stretch) {
        int[] letters = value.apply(of) instanceof String text ? Sequences.codePoints(text) : new int[0];
        Map<String, Double> read = asRead();
        List<Shape> shapes = shapes(read);
        int end = stretch.end(letters.length);
        return IntStream.range(stretch.start(letters.length), end)
                .mapToDouble(start -> words(shapes, letters, start, end)
                        .mapToDouble(word -> read.getOrDefault(word, 0.0))
                        .reduce(0, Double::sum))
                .toArray();
    }

    /** The weighed words that some letters hold, each with its weight times the number of times that it occurs. */
    public Map<String, Double> found(int[] letters) {
        Map<String, Double> read = asRead();
        List<Shape> shapes = shapes(read);
        return IntStream.range(0, letters.length)
                .boxed()
                .flatMap(start -> words(shapes, letters, start, letters.length))
                .filter(read::containsKey)
                .collect(Collectors.toMap(
                        word -> word, word -> read.getOrDefault(word, 0.0), Double::sum, TreeMap::new));
    }

    private static List<Shape> shapes(Map<String, Double> words) {
        return words.keySet().stream().map(Shape::of).distinct().toList();
    }

    /** The word of each shape that begins at a place. A dot in the sequence is a letter of no word. */
    private static Stream<String> words(List<Shape> shapes, int[] letters, int start, int end) {
        return shapes.stream()
                .filter(shape -> start + shape.span <= end
                        && shape.offsets.stream().noneMatch(offset -> letters[start + offset] == ANY.charAt(0)))
                .map(shape -> Sequences.text(IntStream.range(0, shape.span)
                        .map(offset -> shape.offsets.contains(offset) ? letters[start + offset] : ANY.charAt(0))
                        .toArray()));
    }

    @Override
    public Scan scan() {
        LetterCodes codes = LetterCodes.of(letters(), bothStrands);
        int base = codes.letters().size() + 1;
        Map<Shape, double[]> tables = new LinkedHashMap<>();
        asRead().forEach((word, weight) -> {
            Shape shape = Shape.of(word);
            int[] coded = codes.of(Sequences.codePoints(word), 0, shape.span);
            tables.computeIfAbsent(shape, unused -> new double[(int) Math.pow(base, shape.offsets.size())])[
                    cells(coded, shape, base)[0]] = weight;
        });
        return (points, stretch) -> {
            int[] coded = codes.of(points, stretch.start(points.length), stretch.end(points.length));
            double[] scores = new double[coded.length];
            tables.forEach((shape, table) -> {
                int[] cells = cells(coded, shape, base);
                for (int at = 0; at < cells.length; at++) {
                    scores[at] += table[cells[at]];
                }
            });
            return scores;
        };
    }

    /** The word of a shape at each place where it fits, as a number. */
    private static int[] cells(int[] coded, Shape shape, int base) {
        int[] cells = new int[Math.max(0, coded.length - shape.span + 1)];
        for (int offset : shape.offsets) {
            for (int at = 0; at < cells.length; at++) {
                cells[at] = cells[at] * base + coded[at + offset];
            }
        }
        return cells;
    }
}
