package lamina.export;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Term;
import lamina.model.window.LetterWindow;
import lamina.model.window.WeightTable;
import lamina.model.wording.WordingOfMotifs;
import lamina.table.InputException;
import lamina.table.Nucleotides;

/** A model's motifs in MEME's minimal text format, which Tomtom, FIMO and other tools read. It predicts nothing. */
public final class MemeExport {
    private static final String PROTEIN = "ACDEFGHIKLMNPQRSTVWY";

    private MemeExport() {}

    /** The motifs, in the order of the features. Throws if there is none, or if MEME has no alphabet for them. */
    public static String of(Model model) {
        Map<WeightTable, String> motifs = new LinkedHashMap<>();
        for (Effect effect : model.effects()) {
            List<Term.Pooled> own = LetterWindow.within(effect.feature())
                    .filter(WeightTable::isMotif)
                    .toList();
            for (int at = 0; at < own.size(); at++) {
                motifs.putIfAbsent(
                        (WeightTable) own.get(at).window(), effect.name() + (own.size() > 1 ? "." + (at + 1) : ""));
            }
        }
        if (motifs.isEmpty()) {
            throw new InputException(
                    "this model has no motif, so there is nothing to write for MEME. See lamina show.");
        }
        List<String> letters = alphabet(new Inputs(model), motifs.keySet());
        StringBuilder text = new StringBuilder("MEME version 4\n\nALPHABET= " + String.join("", letters) + "\n\n");
        if (letters.size() == 4 && letters.contains("T")) {
            text.append(
                    motifs.keySet().stream().anyMatch(WeightTable::bothStrands)
                            ? "strands: + -\n\n"
                            : "strands: +\n\n");
        }
        // Against an even background, a site's log-odds are lamina's score less a constant.
        text.append("Background letter frequencies (from uniform background):\n")
                .append(letters.stream()
                        .map(letter -> String.format(Locale.ROOT, "%s %.3f", letter, 1.0 / letters.size()))
                        .collect(Collectors.joining(" ", "", "\n")));
        motifs.forEach((motif, name) -> {
            text.append("\nMOTIF " + name.replaceAll("[^\\w.]", "_") + " "
                            + WordingOfMotifs.spelling(motif).replaceAll("[^A-Za-z.\\[\\]]", "X") + "\n")
                    .append("letter-probability matrix: alength= " + letters.size() + " w= " + motif.span() + "\n");
            IntStream.range(0, motif.span())
                    .forEach(place -> text.append(Arrays.stream(motif.probabilities(place, letters))
                            .mapToObj(share -> String.format(Locale.ROOT, " %.6f", share))
                            .collect(Collectors.joining(" ", "", "\n"))));
        });
        return text.toString();
    }

    private static List<String> alphabet(Inputs inputs, Set<WeightTable> motifs) {
        List<String> seen = motifs.stream()
                .flatMap(motif -> inputs.column(motif.of().column()).values().stream())
                .distinct()
                .toList();
        List<String> letters = Nucleotides.among(seen) ? Nucleotides.bases(seen) : List.of(PROTEIN.split(""));
        boolean spelt = motifs.stream()
                .allMatch(motif -> motif.isPlain()
                        ? letters.containsAll(motif.letters())
                        : motif.letters().stream().allMatch(letter -> letter.matches("[A-Z*-]")));
        if (!spelt) {
            throw new InputException(
                    "MEME reads motifs in the capital letters of DNA, RNA or proteins, and this model's have others."
                            + " See them with lamina show.");
        }
        return letters;
    }
}
