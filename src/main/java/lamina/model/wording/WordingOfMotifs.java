package lamina.model.wording;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.model.Term;
import lamina.model.window.LetterWindow;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.model.window.WeightTable;
import lamina.model.window.WordTable;
import lamina.table.Names;

/** Motifs as biologists spell them: TGTA.ATA, or N.[ST]C. */
public final class WordingOfMotifs {
    /** A place of a table is spelt with a dot if its best letter leads by less than this share of the greatest lead. */
    private static final double FAINT = 0.3;

    /** A letter is spelt beside the best one if it has this share of its lead. */
    private static final double CLOSE = 0.6;

    private static final int MOST_IN_SET = 4;

    private WordingOfMotifs() {}

    /** A plain motif exactly, and any other by the letters that it favours most, without its vague ends. */
    public static String spelling(WeightTable motif) {
        boolean plain = motif.isPlain();
        double greatest = motif.weights().stream()
                .mapToDouble(WordingOfMotifs::lead)
                .max()
                .orElse(0);
        List<String> places = motif.weights().stream()
                .map(place -> {
                    double top = place.stream().reduce(0.0, Math::max);
                    double least = plain ? 1 : top - (1 - CLOSE) * lead(place);
                    List<String> letters = IntStream.range(0, place.size())
                            .filter(letter -> place.get(letter) >= least)
                            .mapToObj(motif.letters()::get)
                            .toList();
                    boolean vague = lead(place) < FAINT * greatest
                            || letters.size() > Math.min(MOST_IN_SET, (place.size() + 1) / 2);
                    return set(!plain && vague ? List.of() : letters);
                })
                .toList();
        int[] fixed = IntStream.range(0, places.size())
                .filter(at -> !places.get(at).equals("."))
                .toArray();
        return String.join(
                "", plain || fixed.length == 0 ? places : places.subList(fixed[0], fixed[fixed.length - 1] + 1));
    }

    /** How far the best letter's weight lies above the mean. */
    private static double lead(List<Double> place) {
        DoubleSummaryStatistics weights =
                place.stream().mapToDouble(Double::doubleValue).summaryStatistics();
        return place.isEmpty() ? 0 : weights.getMax() - weights.getAverage();
    }

    private static String set(List<String> letters) {
        String spelt = letters.stream()
                .map(letter -> ".[]^\\".contains(letter) ? "\\" + letter : letter)
                .collect(Collectors.joining());
        return letters.isEmpty() ? "." : letters.size() == 1 ? spelt : "[" + spelt + "]";
    }

    /** Whether a term counts the full matches of a plain motif. */
    public static boolean exact(Term.Pooled pooled) {
        return pooled.window() instanceof WeightTable motif
                && motif.isPlain()
                && (pooled.pool().kind() == Pool.Kind.COUNT || pooled.pool().kind() == Pool.Kind.SHARE)
                && Math.floor(pooled.pool().above()) == motif.best() - 1;
    }

    static String pooled(Term.Pooled pooled, LetterWindow window, WordingOfTerms terms) {
        String sequence = terms.operand(window.of());
        String where = "in " + where(pooled.stretch(), sequence) + (window.bothStrands() ? " (either strand)" : "");
        if (window instanceof WordTable words) {
            return WordingOfPools.frame(pooled.pool(), "weight of " + Names.count(words.fitted(), "short word"), where);
        }
        WeightTable motif = (WeightTable) window;
        String spelling = spelling(motif);
        if (pooled.equals(WeightTable.length(motif.of()))) {
            return "length of " + sequence;
        } else if (exact(pooled)) {
            return (pooled.pool().kind() == Pool.Kind.COUNT ? "count of " : "share of ") + spelling + " " + where;
        } else if (pooled.pool().kind() == Pool.Kind.SOFT_BEST && !motif.isPlain()) {
            return "match to the weighted motif " + spelling + " " + where;
        }
        return WordingOfPools.frame(
                pooled.pool(),
                (motif.isPlain() ? "number of letters that match " : "score of the weighted motif ") + spelling,
                where);
    }

    private static String where(Stretch stretch, String sequence) {
        if (stretch.equals(Stretch.ALL)) {
            return sequence;
        } else if (stretch.from() == 1 && stretch.to() > 0) {
            return "the first " + letters(stretch.to()) + " of " + sequence;
        } else if (stretch.to() == -1 && stretch.from() < 0) {
            return "the last " + letters(-stretch.from()) + " of " + sequence;
        } else if (stretch.from() < 0 && stretch.to() < 0) {
            return places(-stretch.to(), -stretch.from()) + " from the end of " + sequence;
        } else if (stretch.from() > 0 && stretch.to() > 0) {
            return places(stretch.from(), stretch.to()) + " of " + sequence;
        }
        return sequence + " from " + place(stretch.from()) + " to " + place(stretch.to());
    }

    private static String letters(int count) {
        return count == 1 ? "letter" : Names.count(count, "letter");
    }

    private static String places(int from, int to) {
        return from == to ? "place " + from : "places " + from + " to " + to;
    }

    private static String place(int place) {
        return place > 0 ? "place " + place : "place " + -place + " from the end";
    }
}
