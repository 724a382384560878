package lamina.expert.constraint;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import lamina.model.window.Filter;

/**
 * An expert's operator: it moves columns and exchanges values.
 *
 * @param columns a permutation of some columns; the others stay
 * @param views for a column whose values are exchanged, how it reads afterwards
 */
public record Transformation(Map<String, String> columns, Map<String, UnaryOperator<Term>> views) {
    /** Reads a text with these values replaced. */
    public static UnaryOperator<Term> swapping(Map<String, String> values) {
        return term -> new Term.Swap(term, List.copyOf(values.keySet()), List.copyOf(values.values()));
    }

    /** Reads a number reflected, so that two values with this sum change places. */
    public static UnaryOperator<Term> reflecting(double sum) {
        return term -> Term.Apply.of(Op.SUBTRACT, new Term.Constant(sum), term);
    }

    /** The columns that it moves, or whose values it exchanges. */
    public Set<String> moved() {
        return Stream.concat(columns.keySet().stream(), views.keySet().stream()).collect(Collectors.toSet());
    }

    /** The member that reads in a row what this one reads in the transformed row. */
    public Member image(Member member, int sign) {
        return new Member(member.axes().stream().map(this::image).toList(), sign * member.sign());
    }

    private Term image(Term term) {
        if (term instanceof Term.Input input) {
            String to = columns.getOrDefault(input.column(), input.column());
            return views.getOrDefault(to, UnaryOperator.identity()).apply(new Term.Input(to));
        } else if (term instanceof Term.Count count) {
            List<Member> members = count.of().members().stream()
                    .map(member -> image(member, 1))
                    .toList();
            return new Term.Count(new Feature(count.of().regions(), members), count.region());
        }
        List<Term> parts = term.parts().stream().map(this::image).toList();
        // A derived column keeps its name only while it is the same column. A value group's name fits any column.
        return term instanceof Term.Named named && !(named.of() instanceof Term.OneOf) && !parts.equals(term.parts())
                ? parts.get(0)
                : over(term, parts);
    }

    /** A term other than a count, over other parts. Two exchanges in a row become one, or none. */
    static Term over(Term term, List<Term> parts) {
        if (term instanceof Term.Apply apply) {
            boolean reflectedTwice = apply.op() == Op.SUBTRACT
                    && parts.get(0) instanceof Term.Constant
                    && parts.get(1) instanceof Term.Apply inner
                    && inner.op() == Op.SUBTRACT
                    && inner.args().get(0).equals(parts.get(0));
            return reflectedTwice ? parts.get(1).parts().get(1) : new Term.Apply(apply.op(), parts);
        } else if (term instanceof Term.Pooled pooled && pooled.window() instanceof Filter filter) {
            return new Term.Pooled(
                    new Filter(parts, filter.rows(), filter.stride(), filter.weights()),
                    pooled.stretch(),
                    pooled.pool());
        } else if (term instanceof Term.Named named) {
            return new Term.Named(named.name(), parts.get(0));
        } else if (term instanceof Term.OneOf group) {
            return new Term.OneOf(parts.get(0), group.values());
        } else if (term instanceof Term.Rank rank) {
            return new Term.Rank(parts.get(0), rank.order());
        }
        return term instanceof Term.Swap swap ? composed(swap, parts.get(0)) : term;
    }

    private static Term composed(Term.Swap outer, Term beneath) {
        if (!(beneath instanceof Term.Swap inner)) {
            return new Term.Swap(beneath, outer.from(), outer.to());
        }
        Map<String, String> values = new LinkedHashMap<>();
        Stream.concat(inner.from().stream(), outer.from().stream())
                .forEach(value -> values.put(value, swapped(outer, swapped(inner, value))));
        values.entrySet().removeIf(step -> step.getKey().equals(step.getValue()));
        return values.isEmpty() ? inner.of() : swapping(values).apply(inner.of());
    }

    static String swapped(Term.Swap swap, String value) {
        return String.valueOf(PlainEvaluator.ofText(swap, value));
    }
}
