package lamina.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import lamina.model.Feature;
import lamina.model.Term;
import lamina.model.window.LetterWindow;
import lamina.model.window.Pool;
import lamina.model.window.WeightTable;
import lamina.model.window.WordTable;
import lamina.model.wording.Wording;
import lamina.model.wording.WordingOfMotifs;
import lamina.table.Names;
import lamina.table.Row;
import lamina.table.Sequences;

/** Where in one row's sequence a feature's motifs matched, and which of its short words weighed most. */
final class MotifSites {
    private static final int CONTEXT = 8;
    private static final int LISTED = 6;

    /** A match, from its first place to its last, counted from 1 on the strand that was given. */
    private record Site(int from, int to, boolean otherStrand, double score, String letters, String marked) {}

    private final Row row;
    private final List<Term.Pooled> terms;

    /** For a row as the model's features read it. */
    MotifSites(Feature feature, Row row) {
        this.row = row;
        terms = LetterWindow.within(feature).toList();
    }

    /** Whether a column holds a sequence that the feature reads. */
    boolean reads(String column) {
        return terms.stream().anyMatch(term -> term.columns().contains(column));
    }

    void describe(String indent, TerminalText lines) {
        for (Term.Pooled term : terms) {
            List<Site> sites = sites(term);
            for (Site site : sites.subList(0, Math.min(LISTED, sites.size()))) {
                lines.fold(
                        indent,
                        (term.pool().kind() == Pool.Kind.COUNT ? "at " : "best at ")
                                + site.from
                                + (site.to > site.from ? "-" + site.to : "")
                                + (site.otherStrand ? ", on the other strand: " : ": ")
                                + Wording.printable(site.marked));
            }
            if (sites.size() > LISTED) {
                lines.add(indent + "and at " + Names.count(sites.size() - LISTED, "more place") + " (see --json)");
            }
            List<String> words = term.window() instanceof WordTable table ? weightiest(table) : List.of();
            if (!words.isEmpty()) {
                lines.list(indent + "weightiest here: ", words, ",", LISTED);
            }
        }
    }

    /** Adds {@code sites}, if the feature has a motif. */
    void json(ObjectNode feature) {
        if (terms.stream().anyMatch(WeightTable::isMotif)) {
            ArrayNode all = feature.putArray("sites");
            terms.forEach(term -> sites(term).forEach(site -> all.addObject()
                    .put("motif", WordingOfMotifs.spelling((WeightTable) term.window()))
                    .put("from", site.from)
                    .put("to", site.to)
                    .put("strand", site.otherStrand ? "-" : "+")
                    .put("letters", site.letters)
                    .put("score", site.score)));
        }
    }

    private int[] letters(LetterWindow window) {
        return row.value(window.of().column()) instanceof String text ? Sequences.codePoints(text) : new int[0];
    }

    /** Every place that is counted, or else the first of the best. */
    private List<Site> sites(Term.Pooled term) {
        if (!WeightTable.isMotif(term)) {
            return List.of();
        }
        WeightTable motif = (WeightTable) term.window();
        int[] letters = letters(motif);
        double[] scores = motif.scan().scores(letters, term.stretch());
        boolean counted = term.pool().kind() == Pool.Kind.COUNT;
        double best = Arrays.stream(scores).max().orElse(0);
        return IntStream.range(0, scores.length)
                .filter(at -> counted ? scores[at] > term.pool().above() : scores[at] == best)
                .limit(counted ? scores.length : 1)
                .mapToObj(at -> site(motif, letters, term.stretch().start(letters.length) + at, scores[at]))
                .toList();
    }

    private static Site site(WeightTable motif, int[] letters, int start, double score) {
        int end = start + motif.span();
        int before = Math.max(0, start - CONTEXT);
        int after = Math.min(letters.length, end + CONTEXT);
        String own = new String(letters, start, motif.span());
        return new Site(
                start + 1,
                end,
                motif.score(own.codePoints().mapToObj(Character::toString).toList(), false) < score,
                score,
                own,
                (before > 0 ? "..." : "") + new String(letters, before, start - before) + "<" + own + ">"
                        + new String(letters, end, after - end) + (after < letters.length ? "..." : ""));
    }

    private List<String> weightiest(WordTable table) {
        return table.found(letters(table)).entrySet().stream()
                .sorted(Comparator.comparingDouble(word -> -Math.abs(word.getValue())))
                .limit(LISTED)
                .map(MotifWeights::word)
                .toList();
    }
}
