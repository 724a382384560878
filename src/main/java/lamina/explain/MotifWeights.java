package lamina.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lamina.model.Feature;
import lamina.model.Term;
import lamina.model.window.LetterWindow;
import lamina.model.window.Pool;
import lamina.model.window.WeightTable;
import lamina.model.window.WordTable;
import lamina.model.wording.Wording;
import lamina.model.wording.WordingOfMotifs;

/** The weights behind a feature's weighted motifs and short words, in words and tables. */
public final class MotifWeights {
    private static final int LISTED_WORDS = 24;
    private static final int BRIEF_WORDS = 4;

    private MotifWeights() {}

    /** Adds each weighted motif's table, and the weightiest words of each table of words. */
    static void list(Feature feature, String indent, TerminalText lines) {
        for (Term.Pooled term : LetterWindow.within(feature).toList()) {
            if (term.window() instanceof WeightTable motif && !motif.isPlain()) {
                lines.fold(
                        indent,
                        "A site of " + WordingOfMotifs.spelling(motif) + " scores the sum of its letters' weights"
                                + (motif.bothStrands() ? ", on its better strand" : "") + "."
                                + (term.pool().kind() == Pool.Kind.SOFT_BEST
                                        ? " The match is log(sum of exp(score)) over all sites within "
                                                + Wording.number(Pool.FAR) + " of the best."
                                        : ""));
                lines.table(indent, table(motif));
            } else if (term.window() instanceof WordTable words) {
                lines.fold(
                        indent,
                        "The weights of the words in a sequence are added, and divided by its length."
                                + (words.weights().size() > 2 * LISTED_WORDS
                                        ? " These weigh most; the model file has them all."
                                        : ""));
                lines.list(indent + "highest: ", extreme(words, 1, LISTED_WORDS), ",", Integer.MAX_VALUE);
                lines.list(indent + "lowest: ", extreme(words, -1, LISTED_WORDS), ",", Integer.MAX_VALUE);
            }
        }
    }

    /** For a feature over short words, a phrase with the few that weigh most each way. */
    public static List<String> brief(Feature feature) {
        return LetterWindow.within(feature)
                .flatMap(term -> term.window() instanceof WordTable words ? Stream.of(words) : Stream.empty())
                .map(words -> "weightiest words: "
                        + String.join(
                                ", ",
                                Stream.of(1, -1)
                                        .flatMap(sign -> extreme(words, sign, BRIEF_WORDS).stream())
                                        .toList()))
                .toList();
    }

    private static List<String> extreme(WordTable words, int sign, int most) {
        return words.weights().entrySet().stream()
                .filter(word -> sign * word.getValue() > 0)
                .sorted(Comparator.comparingDouble(word -> -sign * word.getValue()))
                .limit(most)
                .map(MotifWeights::word)
                .toList();
    }

    static String word(Map.Entry<String, Double> word) {
        return Wording.printable(word.getKey()) + " " + (word.getValue() > 0 ? "+" : "")
                + Wording.number(word.getValue());
    }

    private static List<List<String>> table(WeightTable motif) {
        List<List<String>> table = new ArrayList<>();
        table.add(Stream.concat(motif.letters().stream().map(Wording::printable), Stream.of("place"))
                .toList());
        for (List<Double> place : motif.weights()) {
            table.add(Stream.concat(place.stream().map(Wording::number), Stream.of(Integer.toString(table.size())))
                    .toList());
        }
        return table;
    }
}
