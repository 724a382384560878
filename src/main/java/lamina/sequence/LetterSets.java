package lamina.sequence;

import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import lamina.model.Term;
import lamina.model.window.Stretch;
import lamina.model.window.WeightTable;

/**
 * A plain motif while it is searched for.
 *
 * @param sets for each place, the bits of the letters that it allows, or {@link #ANY}
 */
record LetterSets(List<Long> sets, boolean bothStrands, Stretch stretch) {
    static final long ANY = -1;

    /** The cost of saying that a place is fixed, or that it is a gap, in nats. */
    private static final double PLACE_COST = 0.7;

    private static final double GAP_COST = 0.3;

    /** The cost of reading both strands, or for a motif that is its own reverse complement, of reading one. */
    private static final double STRAND_COST = 1;

    /** The motif of a term, if it is a plain one in these rows' letters. */
    static Optional<LetterSets> of(Term.Pooled pooled, CodedRows rows) {
        if (!(pooled.window() instanceof WeightTable table
                && table.isPlain()
                && table.best() > 0
                && table.of().equals(rows.column())
                && rows.letters().containsAll(table.letters()))) {
            return Optional.empty();
        }
        List<Long> sets = IntStream.range(0, table.span())
                .mapToObj(place -> IntStream.range(0, rows.size())
                        .mapToLong(code ->
                                (long) table.weight(place, rows.letters().get(code)) << code)
                        .sum())
                .map(set -> set == 0 ? ANY : set)
                .toList();
        return Optional.of(new LetterSets(sets, table.bothStrands(), pooled.stretch()));
    }

    int span() {
        return sets.size();
    }

    /** The set at a place, which may lie outside it. */
    long at(int place) {
        return place < 0 || place >= span() ? ANY : sets.get(place);
    }

    /** With another set at a place, which may lie outside it. Gaps at the ends are dropped, and the stretch moves with them. */
    LetterSets with(int place, long set) {
        IntToLongFunction own = at -> at == place ? set : at(at);
        int[] fixed = IntStream.rangeClosed(Math.min(0, place), Math.max(span() - 1, place))
                .filter(at -> own.applyAsLong(at) != ANY)
                .toArray();
        if (fixed.length == 0) {
            return this;
        }
        int last = fixed[fixed.length - 1];
        return new LetterSets(
                IntStream.rangeClosed(fixed[0], last).mapToObj(own::applyAsLong).toList(),
                bothStrands,
                widened(-fixed[0], last + 1 - span()));
    }

    /** The stretch that holds the same matches once they are longer on each side. An end of the sequence stays one. */
    Stretch widened(int left, int right) {
        int before = bothStrands ? Math.max(left, right) : left;
        int after = bothStrands ? Math.max(left, right) : right;
        int from = stretch.from();
        int to = stretch.to();
        return new Stretch(
                from == 1 ? 1 : from > 0 ? Math.max(1, from - before) : Math.min(-1, from - before),
                to == -1 ? -1 : to > 0 ? Math.max(1, to + after) : Math.min(-1, to + after));
    }

    LetterSets on(boolean both) {
        return new LetterSets(sets, both, stretch);
    }

    LetterSets within(Stretch other) {
        return new LetterSets(sets, bothStrands, other);
    }

    /** The cost of naming it, in nats. */
    double cost(CodedRows rows) {
        boolean palindrome = rows.nucleic() && sets.equals(reverseComplement(rows).sets);
        return sets.stream().mapToDouble(set -> cost(set, rows)).sum()
                + stretchCost(rows)
                + (bothStrands == palindrome ? 1 : 1 + STRAND_COST);
    }

    LetterSets reverseComplement(CodedRows rows) {
        return new LetterSets(
                IntStream.range(0, span())
                        .mapToObj(place -> at(span() - 1 - place))
                        .map(set -> set == ANY ? ANY : Long.reverse(set) >>> (Long.SIZE - rows.size()))
                        .toList(),
                bothStrands,
                stretch);
    }

    static double cost(long set, CodedRows rows) {
        return set == ANY ? GAP_COST : PLACE_COST + rows.cost(set);
    }

    double stretchCost(CodedRows rows) {
        return stretch.equals(Stretch.ALL)
                ? 0
                : 2 + Math.log(rows.meanLength()) * (stretch.from() == 1 || stretch.to() == -1 ? 1 : 2);
    }

    /** The count of its matches. */
    Term.Pooled term(CodedRows rows) {
        return WeightTable.plain(
                        rows.column(),
                        sets.stream()
                                .map(set -> set == ANY ? List.<String>of() : rows.letters(set))
                                .toList(),
                        bothStrands)
                .matches(stretch);
    }
}
