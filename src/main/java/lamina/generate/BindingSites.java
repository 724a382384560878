package lamina.generate;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import lamina.table.Nucleotides;

/**
 * Random DNA of 60 to 100 letters. A bound sequence holds a site of one factor, anywhere and on either strand. Each letter of
 * a site is the consensus's with a probability of its own, and else any.
 */
public final class BindingSites {
    public static final List<String> HEADER = List.of("sequence", "class");
    public static final int ROWS = 1000;

    private static final String BASES = "ACGT";
    private static final String CONSENSUS = "CTTGAGTCAGCA";
    private static final double[] FIDELITY = {0.6, 0.7, 0.95, 0.95, 0.95, 0, 0.95, 0.95, 0.95, 0.7, 0.8, 0.6};

    private BindingSites() {}

    /** An endless run of sequences. */
    public static Stream<List<String>> sequences(long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> row(random));
    }

    private static List<String> row(Random random) {
        StringBuilder letters = new StringBuilder();
        random.ints(60 + random.nextInt(41), 0, BASES.length()).forEach(base -> letters.append(BASES.charAt(base)));
        if (random.nextBoolean()) {
            return List.of(letters.toString(), "free");
        }
        int start = random.nextInt(letters.length() - CONSENSUS.length() + 1);
        for (int place = 0; place < CONSENSUS.length(); place++) {
            if (random.nextDouble() < FIDELITY[place]) {
                letters.setCharAt(start + place, CONSENSUS.charAt(place));
            }
        }
        String strand = letters.toString();
        return List.of(random.nextBoolean() ? strand : Nucleotides.reverseComplement(strand, List.of()), "bound");
    }
}
