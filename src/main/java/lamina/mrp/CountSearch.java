package lamina.mrp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.bins.Variable;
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

    private static final Span[][] SPANS = IntStream.rangeClosed(0, MOST_MEMBERS)
            .mapToObj(members -> Span.all(members).toArray(Span[]::new))
            .toArray(Span[][]::new);
    private static final double[][] SPAN_COSTS = IntStream.rangeClosed(0, MOST_MEMBERS)
            .mapToObj(size -> Arrays.stream(SPANS[size])
                    .mapToDouble(span -> (size == 1 ? 0 : FormulaCost.NODE)
                            - FormulaCost.orders(size)
                            + (span.modulus() == 0 && span.least() == 0 && (span.most() == 0 || span.most() == size - 1)
                                    ? 0
                                    : span.cost(size)))
                    .toArray())
            .toArray(double[][]::new);

    private final Contrast contrast;
    private final ContrastSample sample;
    private final SampleCell[] cells;
    private final List<Formula> signed = new ArrayList<>();
    private final int words;

    /** The set in hand; and for its first k members, their cost and the rows at each count, count by count. */
    private final Formula[] members = new Formula[MOST_MEMBERS];

    private final double[] costs = new double[MOST_MEMBERS + 1];
    private final long[][] levels = new long[MOST_MEMBERS + 1][];

    /** For each cell, the rows with a count below each number. */
    private final int[][] yesBelow;

    private final int[][] noBelow;

    public CountSearch(Contrast contrast, List<SampleCell> cells) {
        this.contrast = contrast;
        this.sample = contrast.sample();
        this.cells = cells.toArray(SampleCell[]::new);
        words = sample.words();
        contrast.atoms().forEach(atom -> signed.addAll(List.of(atom, atom.not())));
        Arrays.setAll(levels, size -> new long[(size + 1) * words]);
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
        long used = 0;
        for (int i = 0; i < size; i++) {
            used |= members[i].atoms();
        }
        for (int i = 0; i < signed.size() && size < MOST_MEMBERS; i++) {
            Formula atom = signed.get(i);
            if ((atom.atoms() & used) == 0
                    && (out < 0
                            || from.size() <= MOST_TO_EXCHANGE
                            || atom.atom().axis() == from.get(out).atom().axis())) {
                push(size, atom);
                judge(size + 1, best);
            }
        }
    }

    /** How many sets {@link #every} would try. */
    static double sets(Contrast contrast, List<Variable> axes) {
        return axes.stream()
                .mapToDouble(axis -> 1 + 2.0 * contrast.atoms(axis).size())
                .reduce(0.5, (a, b) -> a * b);
    }

    /** The best of all the sets that take at most one atom from each of these axes. */
    public List<Formula> every(List<Variable> axes, int count) {
        TopScores<Found> best = new TopScores<>(count);
        Formula[][] options = axes.stream()
                .map(axis -> signed.stream()
                        .filter(atom -> atom.atom().axis() == axis)
                        .toArray(Formula[]::new))
                .toArray(Formula[][]::new);
        extend(options, 0, 0, best);
        return best.items().stream().map(Found::formula).toList();
    }

    /** Negating all members changes nothing, so the first is never negated. */
    private void extend(Formula[][] options, int first, int size, TopScores<Found> best) {
        for (int axis = first; axis < options.length && size < MOST_MEMBERS; axis++) {
            for (int option = 0; option < options[axis].length; option += size == 0 ? 2 : 1) {
                push(size, options[axis][option]);
                judge(size + 1, best);
                extend(options, axis + 1, size + 1, best);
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
        double bound = tally(size) - SPAN_COSTS[size][0] - costs[size];
        contrast.spend(20 + (size + 1L) * (words + 2) * (1 + cells.length));
        if (bound <= best.bar()) {
            return;
        }
        contrast.spend(6L * SPANS[size].length * cells.length);
        int top = 0;
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < SPANS[size].length; i++) {
            double score = gain(SPANS[size][i], size) - SPAN_COSTS[size][i] - costs[size];
            if (score > most + 1e-9) {
                most = score;
                top = i;
            }
        }
        if (most > best.bar() + 1e-9) {
            List<Formula> set = List.of(Arrays.copyOf(members, size));
            long places = set.stream().mapToLong(Formula::atoms).reduce(0, (a, b) -> a | b);
            if (contrast.allows(places)) {
                best.offer(most, places, new Found(set, SPANS[size][top], most));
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
