package lamina.model.window;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbers some letters from 0. Every other letter gets the next number. */
public final class LetterCodes {
    private final List<String> letters;
    private final int[] codes;

    public LetterCodes(List<String> letters) {
        this.letters = List.copyOf(letters);
        codes = new int
                [1
                        + letters.stream()
                                .mapToInt(letter -> letter.codePointAt(0))
                                .max()
                                .orElse(0)];
        Arrays.fill(codes, letters.size());
        IntStream.range(0, letters.size())
                .forEach(code -> codes[letters.get(code).codePointAt(0)] = code);
    }

    /** These letters, and the bases of DNA and RNA besides if the other strand is to be read. */
    static LetterCodes of(List<String> letters, boolean bothStrands) {
        return new LetterCodes(Stream.concat(
                        letters.stream(), Stream.of("A", "C", "G", "T", "U").filter(base -> bothStrands))
                .distinct()
                .toList());
    }

    public List<String> letters() {
        return letters;
    }

    /** The codes of a run of code points. */
    public int[] of(int[] points, int from, int to) {
        int[] known = codes;
        int other = letters.size();
        int[] coded = new int[to - from];
        for (int at = 0; at < coded.length; at++) {
            int point = points[from + at];
            coded[at] = point < known.length ? known[point] : other;
        }
        return coded;
    }
}
