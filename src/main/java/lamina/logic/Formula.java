package lamina.logic;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import lamina.fit.bins.Literal;
import org.jspecify.annotations.Nullable;

/** A statement about a row, with the rows of a sample where it holds. An "or" is a negated "and" of negations. */
public final class Formula {
    public enum Kind {
        ATOM,
        AND,
        PARITY,
        /** The number of parts that hold lies in a span. */
        COUNT,
        /** The second part where the first holds, and else the third. */
        CHOICE
    }

    private final Kind kind;
    private final boolean negated;
    private final List<Formula> parts;
    private final @Nullable Atom atom;
    private final Span span;
    private final long[] rows;
    private final long shape;
    private final int place;
    private double cost;

    private Formula(
            Kind kind,
            boolean negated,
            List<Formula> parts,
            @Nullable Atom atom,
            Span span,
            long[] rows,
            long shape,
            int place) {
        this.kind = kind;
        this.negated = negated;
        this.parts = parts;
        this.atom = atom;
        this.span = span;
        this.rows = rows;
        this.shape = shape;
        this.place = place;
        cost = kind != Kind.ATOM ? Double.NaN : atom == null ? 0 : atom.cost();
    }

    /** The atom at a place in its contrast's list. */
    public static Formula atom(@Nullable Atom atom, int place, long[] rows) {
        return new Formula(Kind.ATOM, false, List.of(), atom, Span.NONE, rows, BitWords.mix(place), place);
    }

    public static Formula and(Formula... parts) {
        return of(Kind.AND, List.of(parts), Span.NONE);
    }

    public static Formula or(Formula one, Formula other) {
        return and(one.not(), other.not()).not();
    }

    public static Formula parity(Formula... parts) {
        return of(Kind.PARITY, List.of(parts), Span.NONE);
    }

    public static Formula choice(Formula selector, Formula then, Formula otherwise) {
        return then.shape == otherwise.shape
                ? then.negated == otherwise.negated ? then : parity(selector, otherwise)
                : of(Kind.CHOICE, List.of(selector, then, otherwise), Span.NONE);
    }

    /** A count that asks for all of its parts, or none, is an "and". */
    public static Formula count(List<Formula> parts, Span span) {
        int size = parts.size();
        if (span.modulus() == 0 && span.least() == 0 && span.most() == size - 1) {
            return of(Kind.AND, parts, Span.NONE).not();
        } else if (span.modulus() == 0 && span.most() == 0) {
            return of(Kind.AND, parts.stream().map(Formula::not).toList(), Span.NONE);
        }
        return size == 2 && span.equals(new Span(1, 1, 0))
                ? of(Kind.PARITY, parts, Span.NONE)
                : of(Kind.COUNT, parts, span);
    }

    /** Flattens an "and" within an "and" and a parity within a parity, and takes the signs out of a parity. */
    static Formula of(Kind kind, List<Formula> given, Span span) {
        List<Formula> parts = new ArrayList<>(given.size() + 2);
        boolean negated = false;
        for (Formula part : given) {
            if (kind == Kind.PARITY && part.negated) {
                negated = !negated;
                part = part.not();
            }
            if (part.kind == kind && !part.negated && (kind == Kind.AND || kind == Kind.PARITY)) {
                parts.addAll(part.parts);
            } else {
                parts.add(part);
            }
        }
        long shape =
                BitWords.mix(((kind.name().hashCode() * 64L + span.least()) * 64 + span.most()) * 64 + span.modulus());
        long[][] rows = new long[parts.size()][];
        for (int i = 0; i < rows.length; i++) {
            shape += BitWords.mix(parts.get(i).key() + (kind == Kind.CHOICE ? i : 0));
            rows[i] = parts.get(i).rows;
        }
        Formula formula = parts.size() == 1 && kind != Kind.COUNT
                ? parts.get(0)
                : new Formula(kind, false, parts, null, span, Truth.of(kind, span, rows), shape, -1);
        return negated ? formula.not() : formula;
    }

    public Formula not() {
        return new Formula(kind, !negated, parts, atom, span, BitWords.not(rows), shape, place);
    }

    /** The same kind and sign over other parts. */
    public Formula over(List<Formula> others, Span otherSpan) {
        Formula formula = kind == Kind.COUNT
                ? count(others, otherSpan)
                : kind == Kind.CHOICE ? choice(others.get(0), others.get(1), others.get(2)) : of(kind, others, span);
        return negated ? formula.not() : formula;
    }

    public Kind kind() {
        return kind;
    }

    public boolean negated() {
        return negated;
    }

    public List<Formula> parts() {
        return parts;
    }

    public Atom atom() {
        return Objects.requireNonNull(atom);
    }

    /** The one literal that says what an atom or its negation does, if the scale has one. */
    public Optional<Literal> literal() {
        return negated ? atom().opposite() : Optional.of(atom().literal());
    }

    public Span span() {
        return span;
    }

    public long[] rows() {
        return rows;
    }

    /** A hash that formulas share if they differ only in their sign or in the order of their parts. */
    public long shape() {
        return shape;
    }

    /** The shape with the sign. */
    public long key() {
        return negated ? ~shape : shape;
    }

    /** An atom's place in its contrast's list. */
    public int place() {
        return place;
    }

    /** The places of the atoms that it reads. */
    public BitSet atoms() {
        return atoms(List.of(this));
    }

    /** The places of the atoms that any of these read. */
    public static BitSet atoms(List<Formula> formulas) {
        BitSet places = new BitSet();
        formulas.forEach(formula -> formula.mark(places));
        return places;
    }

    private void mark(BitSet places) {
        if (kind == Kind.ATOM) {
            places.set(place);
        }
        for (Formula part : parts) {
            part.mark(places);
        }
    }

    /** Of naming it, in nats. */
    public double cost() {
        if (Double.isNaN(cost)) {
            cost = FormulaCost.of(this);
        }
        return cost;
    }

    /** Whether its parts are all atoms, and it has some. */
    public boolean flat() {
        for (Formula part : parts) {
            if (part.kind != Kind.ATOM) {
                return false;
            }
        }
        return kind != Kind.ATOM;
    }

    /** Whether these parts all make one test, each on another axis. */
    static boolean uniform(List<Formula> parts) {
        Formula first = parts.get(0);
        for (Formula part : parts) {
            if (part.atom == null
                    || part.negated != first.negated
                    || !part.atom.literal().equals(first.atom().literal())) {
                return false;
            }
        }
        return true;
    }
}
