package lamina.mrp;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.Formula;
import lamina.logic.FormulaCost;
import lamina.logic.SampleCell;
import lamina.logic.Span;
import lamina.logic.TopScores;

/** Finds the sets of signed atoms whose count, within some span, best parts the sides within some cells. */
public final class CountSearch {
    public static final int MOST_MEMBERS = 24;

    /** A set this small may also exchange a member in one step. */
    private static final int MOST_TO_EXCHANGE = 3;

    /** The spans for each modulus and number of members, made when they are first needed. */
    private static final Map<Integer, Spans[]> SPANS = new ConcurrentHashMap<>();

    /** The spans for one number of members, and what a count under each costs beyond its members. */
    private static final class Spans {
        final Span[] spans;
        final double[] costs;
        final double least;

        Spans(int size, int modulus) {
            spans = Span.all(size, modulus).toArray(Span[]::new);
            costs = new double[spans.length];
            Arrays.setAll(
                    costs,
                    i -> (size == 1 ? 0 : FormulaCost.NODE)
                            - FormulaCost.orders(size)
                            + (isConjunction(spans[i], size) ? 0 : spans[i].cost(size)));
            least = Arrays.stream(costs).min().orElse(0);
        }

        private static boolean isConjunction(Span span, int size) {
            return span.modulus() == 0 && span.least() == 0 && (span.most() == 0 || span.most() == size - 1);
        }
    }

    private final Contrast contrast;
    private final ContrastSample sample;
    private final SampleCell[] cells;
    private final List<Formula> signed;
    private final Spans[] spans;
    private final int words;

    /** The set in hand; and for its first k members, their cost and the rows at each count, count by count. */
    private final Formula[] members = new Formula[MOST_MEMBERS];

    private final double[] costs = new double[MOST_MEMBERS + 1];
    private final long[][] levels = new long[MOST_MEMBERS + 1][];

    /** For each cell, the rows with a count below each number. */
    private final int[][] yesBelow;

    private final int[][] noBelow;

    /** For counts under a modulus, or whole ones under 0. */
    public CountSearch(Contrast contrast, List<SampleCell> cells, int modulus) {
        this.contrast = contrast;
        this.sample = contrast.sample();
        this.cells = cells.toArray(SampleCell[]::new);
        words = sample.words();
        signed = contrast.signedAtoms();
        spans = SPANS.computeIfAbsent(modulus, unused -> IntStream.rangeClosed(0, MOST_MEMBERS)
                .mapToObj(size -> new Spans(size, modulus))
                .toArray(Spans[]::new));
        levels[0] = new long[words];
        Arrays.fill(levels[0], -1);
        yesBelow = new int[cells.size()][MOST_MEMBERS + 2];
        noBelow = new int[cells.size()][MOST_MEMBERS + 2];
    }

    /** A count and its score. */
    private record Found(List<Formula> members, Span span, double score) {
        Formula formula() {
            return Formula.count(members, span);
        }
    }

    /** From these signed atoms, adds, drops, negates or exchanges one at a time while the score rises. */
    public Formula climb(List<Formula> start) {
        TopScores<Found> best = new TopScores<>(1);
        hold(start, -1);
        judge(start.size(), best);
        List<Formula> from = start;
        for (double before = Double.NaN; best.bar() != before && !best.items().isEmpty(); ) {
            before = best.bar();
            from = best.items().get(0).members();
            for (int out = -1; out < from.size(); out++) {
                neighbours(from, out, best);
            }
        }
        return best.items().isEmpty() ? from.get(0) : best.items().get(0).formula();
    }

    private void neighbours(List<Formula> from, int out, TopScores<Found> best) {
        int size = hold(from, out);
        if (out >= 0 && size > 0) {
            judge(size, best);
        }
        BitSet used = Formula.atoms(Arrays.asList(members).subList(0, size));
        for (int i = 0; i < signed.size() && size < MOST_MEMBERS; i++) {
            Formula atom = signed.get(i);
            if (!used.get(atom.place())
                    && (out < 0
                            || from.size() <= MOST_TO_EXCHANGE
                            || atom.atom().axis() == from.get(out).atom().axis())) {
                push(size, atom);
                judge(size + 1, best);
            }
        }
    }

    private int hold(List<Formula> set, int without) {
        int size = 0;
        for (int i = 0; i < set.size(); i++) {
            if (i != without) {
                push(size++, set.get(i));
            }
        }
        return size;
    }

    private void push(int size, Formula atom) {
        members[size] = atom;
        costs[size + 1] = costs[size] + atom.atom().cost();
        long[] from = levels[size];
        if (levels[size + 1] == null) {
            levels[size + 1] = new long[(size + 2) * words];
        }
        long[] to = levels[size + 1];
        for (int word = 0; word < words; word++) {
            long holds = atom.rows()[word];
            long carried = 0;
            for (int at = word; at < from.length; at += words) {
                to[at] = carried | (from[at] & ~holds);
                carried = from[at] & holds;
            }
            to[from.length + word] = carried;
        }
    }

    /** Offers the first members under their best span, unless even a cell for every count would not reach the bar. */
    private void judge(int size, TopScores<Found> best) {
        double bound = tally(size) - spans[size].least - costs[size];
        contrast.spend(20 + (size + 1L) * (words + 2) * (1 + cells.length));
        if (bound <= best.bar()) {
            return;
        }
        contrast.spend(6L * spans[size].spans.length * cells.length);
        int top = 0;
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < spans[size].spans.length; i++) {
            double score = gain(spans[size].spans[i], size) - spans[size].costs[i] - costs[size];
            if (score > most + 1e-9) {
                most = score;
                top = i;
            }
        }
        if (most > best.bar() + 1e-9) {
            List<Formula> set = List.of(Arrays.copyOf(members, size));
            long places = 0;
            for (Formula member : set) {
                places += member.shape();
            }
            if (contrast.allows(set)) {
                best.offer(most, places, new Found(set, spans[size].spans[top], most));
            }
        }
    }

    /** Returns about the most that a span could gain: each count by itself, excused a nat for its own share. */
    private double tally(int size) {
        long[] rows = levels[size];
        double bound = 0;
        for (int c = 0; c < cells.length; c++) {
            long[] yes = cells[c].yes();
            long[] no = cells[c].no();
            for (int level = 0, at = 0; level <= size; level++) {
                int yeses = 0;
                int noes = 0;
                for (int word = 0; word < words; word++, at++) {
                    yeses += Long.bitCount(rows[at] & yes[word]);
                    noes += Long.bitCount(rows[at] & no[word]);
                }
                yesBelow[c][level + 1] = yesBelow[c][level] + yeses;
                noBelow[c][level + 1] = noBelow[c][level] + noes;
                bound += sample.cell(yeses, noes) + (level > 1 && yeses + noes > 0 ? 1.5 : 0);
            }
        }
        return bound;
    }

    private double gain(Span span, int size) {
        double gain = 0;
        int step = span.modulus() == 0 ? size + 1 : span.modulus();
        for (int c = 0; c < cells.length; c++) {
            int yeses = 0;
            int noes = 0;
            for (int least = span.least(), most = span.most(); least <= size; least += step, most += step) {
                int end = Math.min(most, size) + 1;
                yeses += yesBelow[c][end] - yesBelow[c][least];
                noes += noBelow[c][end] - noBelow[c][least];
            }
            gain += sample.cell(yeses, noes) + sample.cell(cells[c].yeses() - yeses, cells[c].noes() - noes);
        }
        return gain;
    }
}
