package lamina;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.table.Dataset;
import lamina.table.Nucleotides;
import lamina.table.ReadOptions;

/** Random sequences with motifs planted in them. */
public final class Planted {
    public static final String DNA = "ACGT";
    public static final String PROTEIN = "ACDEFGHIKLMNPQRSTVWY";

    private Planted() {}

    /** Random letters, with the motif somewhere. A dot is any letter. */
    public static String letters(Random random, String alphabet, int length, String motif) {
        StringBuilder letters = new StringBuilder();
        random.ints(length, 0, alphabet.length()).forEach(letter -> letters.append(alphabet.charAt(letter)));
        int start = random.nextInt(length - motif.length() + 1);
        IntStream.range(0, motif.length())
                .filter(at -> motif.charAt(at) != '.')
                .forEach(at -> letters.setCharAt(start + at, motif.charAt(at)));
        return letters.toString();
    }

    /** The motif with each letter left open at this rate. */
    public static String blurred(Random random, String motif, double rate) {
        return motif.chars()
                .mapToObj(letter -> random.nextDouble() < rate ? "." : Character.toString(letter))
                .collect(Collectors.joining());
    }

    public static String eitherStrand(Random random, String dna) {
        return random.nextBoolean() ? dna : Nucleotides.reverseComplement(dna, List.of());
    }

    /** The columns seq and y, where y is "yes" in every other row. */
    public static String csv(int rows, BiFunction<Random, Boolean, String> sequence) {
        Random random = new Random(rows);
        return IntStream.range(0, rows)
                .mapToObj(row -> sequence.apply(random, row % 2 == 1) + (row % 2 == 1 ? ",yes\n" : ",no\n"))
                .collect(Collectors.joining("", "seq,y\n", ""));
    }

    /** The same, as a file is read. */
    public static Dataset data(int rows, BiFunction<Random, Boolean, String> sequence) {
        try {
            Path file = Files.createTempFile("sequences", ".csv");
            try {
                return Dataset.read(Files.writeString(file, csv(rows, sequence)), new ReadOptions().sequence("seq"));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
