package lamina.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.model.window.Window;

/**
 * A value computed from a row: a number, a text, or missing. Truth is 1 and falsehood 0. A term holds no fitted
 * utility, so a refit never changes it.
 */
public sealed interface Term {
    /** The terms that this one reads directly. */
    List<Term> parts();

    /** Every input column that this term reads, directly or not, in order of first use. */
    default Set<String> columns() {
        Set<String> columns = new LinkedHashSet<>();
        addColumns(columns);
        return columns;
    }

    /** Adds its {@link #columns} to these. */
    default void addColumns(Set<String> columns) {
        if (this instanceof Input input) {
            columns.add(input.column());
        } else {
            for (Term part : parts()) {
                part.addColumns(columns);
            }
        }
    }

    /** How many layers of features lie beneath this term: 0 for an input. */
    default int depth() {
        int beneath = parts().stream().mapToInt(Term::depth).max().orElse(0);
        return this instanceof Count ? beneath + 1 : beneath;
    }

    /** Whether it can lack a value though its columns have theirs, as a quotient can. */
    default boolean partial() {
        return !(this instanceof Count)
                && ((this instanceof Apply apply && apply.op().partial())
                        || parts().stream().anyMatch(Term::partial));
    }

    /** The term beneath any {@link Op#POSITIVE} and {@link Op#EXCEPT}, which only make some of its values missing. */
    default Term unguarded() {
        return this instanceof Apply apply && (apply.op() == Op.POSITIVE || apply.op() == Op.EXCEPT)
                ? apply.args().get(0).unguarded()
                : this;
    }

    /** A column of the table, as {@link InputColumn#read} gives it. */
    record Input(String column) implements Term {
        @Override
        public List<Term> parts() {
            return List.of();
        }
    }

    /** A finite number. */
    record Constant(double value) implements Term {
        @Override
        public List<Term> parts() {
            return List.of();
        }
    }

    /** An operation. It is missing if an argument is missing or the result is not finite. */
    record Apply(Op op, List<Term> args) implements Term {
        public Apply {
            args = List.copyOf(args);
        }

        public static Apply of(Op op, Term... args) {
            return new Apply(op, List.of(args));
        }

        @Override
        public List<Term> parts() {
            return args;
        }
    }

    /** A value group: 1 if the text is one of the values, 0 if it is another, missing if it is missing. */
    record OneOf(Term of, List<String> values) implements Term {
        @Override
        public List<Term> parts() {
            return List.of(of);
        }
    }

    /** A text's place in an order, from 1. Missing for a text outside the order. */
    record Rank(Term of, List<String> order) implements Term {
        @Override
        public List<Term> parts() {
            return List.of(of);
        }
    }

    /** A text with each value of {@code from} replaced by the value at the same place in {@code to}. */
    record Swap(Term of, List<String> from, List<String> to) implements Term {
        @Override
        public List<Term> parts() {
            return List.of(of);
        }
    }

    /** A term under a name: an expert's derived column or value group, or a part of a hierarchy. */
    record Named(String name, Term of) implements Term {
        @Override
        public List<Term> parts() {
            return List.of(of);
        }
    }

    /** A window's scores at every place of a stretch, pooled into one number. */
    record Pooled(Window window, Stretch stretch, Pool pool) implements Term {
        @Override
        public List<Term> parts() {
            return window.parts();
        }
    }

    /** The sum of the signs of a feature's members that fall in one region. Never missing. */
    record Count(Feature of, int region) implements Term {
        @Override
        public List<Term> parts() {
            return of.members().stream()
                    .flatMap(member -> member.axes().stream())
                    .distinct()
                    .toList();
        }
    }
}
