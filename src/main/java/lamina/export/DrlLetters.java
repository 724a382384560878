package lamina.export;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.InputColumn;
import lamina.model.Term;
import lamina.model.window.Pool;
import lamina.model.window.WeightTable;
import lamina.model.window.WordTable;
import lamina.model.wording.Wording;
import lamina.table.Nucleotides;
import lamina.table.Sequences;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** Sequences and their windows in DRL, over the helpers in {@code letters.drl}. */
final class DrlLetters {
    private DrlLetters() {}

    /** The helpers, if the model reads a sequence. */
    static String helpers(Inputs inputs) throws IOException {
        return inputs.columns().stream().anyMatch(input -> input.type() == InputColumn.Type.SEQUENCE)
                ? IOUtils.resourceToString("/lamina/export/letters.drl", StandardCharsets.UTF_8)
                : "";
    }

    /** An expression for the letters of a cell, as the model spells them. */
    static String read(InputColumn input, String cell) {
        Map<String, String> spellings = new LinkedHashMap<>();
        Stream.concat(input.values().stream(), Stream.of("T", "U"))
                .flatMap(letter -> Stream.of(letter, StringUtils.swapCase(letter)))
                .forEach(letter -> spellings.put(letter, Sequences.text(Sequences.spelt(letter, input.values()))));
        return "readSequence(" + cell + ", " + DrlText.dictionary(spellings) + ")";
    }

    /** An expression for a pooled term, given one for its sequence. */
    static String pooled(Term.Pooled pooled, String sequence) {
        String letters = "lettersIn(" + sequence + ", " + pooled.stretch().from() + ", "
                + pooled.stretch().to() + ")";
        String scores = pooled.window() instanceof WeightTable motif
                ? "motifScores(" + letters + ", " + motif.span() + ", " + weights(motif, false) + ", "
                        + (motif.bothStrands() ? weights(motif, true) : "null") + ")"
                : "wordScores(" + letters + ", " + words((WordTable) pooled.window()) + ")";
        return "poolLetters(" + scores + ", \"" + pooled.pool().kind() + "\", "
                + DrlText.number(pooled.pool().above()) + ", " + DrlText.number(Pool.FAR) + ")";
    }

    /** Each letter's weights, place by place. On the other strand, a letter has its complement's. */
    private static String weights(WeightTable motif, boolean otherStrand) {
        Map<String, String> weights = new LinkedHashMap<>();
        for (String letter : Stream.concat(motif.letters().stream(), Stream.of("A", "C", "G", "T", "U"))
                .toList()) {
            String read = otherStrand ? Nucleotides.complement(letter, motif.letters()) : letter;
            if (motif.letters().contains(read)) {
                weights.put(
                        letter,
                        IntStream.range(0, motif.span())
                                .mapToObj(place -> Wording.number(motif.weight(place, read)))
                                .collect(Collectors.joining(" ")));
            }
        }
        return DrlText.dictionary(weights);
    }

    /** The shapes of the words, with x for a letter, and then their weights. */
    private static String words(WordTable table) {
        Map<String, String> weights = new LinkedHashMap<>();
        table.asRead().forEach((word, weight) -> weights.put(word, Wording.number(weight)));
        String shapes = weights.keySet().stream()
                .map(word -> word.replaceAll("[^.]", "x"))
                .distinct()
                .collect(Collectors.joining(" "));
        return DrlText.literal(shapes) + ", " + DrlText.dictionary(weights);
    }
}
