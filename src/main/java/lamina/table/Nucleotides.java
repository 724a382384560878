package lamina.table;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The letters of DNA and RNA: which pair up, and what the IUPAC codes stand for. */
public final class Nucleotides {
    private static final Map<String, String> CODES = Map.ofEntries(
            Map.entry("R", "AG"),
            Map.entry("Y", "CT"),
            Map.entry("S", "CG"),
            Map.entry("W", "AT"),
            Map.entry("K", "GT"),
            Map.entry("M", "AC"),
            Map.entry("B", "CGT"),
            Map.entry("D", "AGT"),
            Map.entry("H", "ACT"),
            Map.entry("V", "ACG"),
            Map.entry("N", "ACGT"));

    /** Proteins are spelt with the same letters, but far fewer of theirs are bases. */
    private static final double LEAST_BASES = 0.9;

    private Nucleotides() {}

    /** Whether letters that occur so many times each are DNA or RNA. N and the gap count for neither side. */
    static boolean spell(Map<String, Long> letters) {
        Map<Boolean, Long> totals = letters.entrySet().stream()
                .filter(letter -> !"N-.".contains(letter.getKey()))
                .collect(Collectors.partitioningBy(
                        letter -> "ACGTU".contains(letter.getKey()), Collectors.summingLong(Map.Entry::getValue)));
        long bases = totals.getOrDefault(true, 0L);
        return among(letters.keySet()) && bases >= LEAST_BASES * (bases + totals.getOrDefault(false, 0L));
    }

    /** Whether these are at least three bases, and nothing else but IUPAC codes and gaps. */
    public static boolean among(Collection<String> letters) {
        return letters.stream().filter("ACGTU"::contains).count() >= 3
                && letters.stream().allMatch(letter -> "ACGTU-.X".contains(letter) || CODES.containsKey(letter));
    }

    /** The four bases, with U in place of T if these letters have only that. */
    public static List<String> bases(List<String> letters) {
        return List.of("A", "C", "G", letters.contains("U") && !letters.contains("T") ? "U" : "T");
    }

    /** The letter that pairs with this one, spelt as in these letters. Any but a base pairs with itself. */
    public static String complement(String letter, List<String> letters) {
        return switch (letter) {
            case "A" -> bases(letters).get(3);
            case "C" -> "G";
            case "G" -> "C";
            case "T", "U" -> "A";
            default -> letter;
        };
    }

    /** The other strand, read in its own direction. */
    public static String reverseComplement(String strand, List<String> letters) {
        return new StringBuilder(strand)
                .reverse()
                .codePoints()
                .mapToObj(letter -> complement(Character.toString(letter), letters))
                .collect(Collectors.joining());
    }

    /** The bases that a base or an IUPAC code stands for, spelt as in these letters; none for any other letter. */
    public static List<String> meanings(String code, List<String> letters) {
        String bases = CODES.getOrDefault(code, code.equals("U") ? "T" : code);
        return IntStream.range(0, 4)
                .filter(base -> bases.indexOf("ACGT".charAt(base)) >= 0)
                .mapToObj(bases(letters)::get)
                .toList();
    }
}
