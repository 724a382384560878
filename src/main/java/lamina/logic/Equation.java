package lamina.logic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lamina.fit.Screening;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Variable;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/**
 * That a weighted sum of whole numbers has a certain remainder.
 *
 * @param modulus 0 for the sum itself
 */
public record Equation(List<Summand> summands, int modulus, long remainder) {
    /** An axis of whole numbers; or, with a test, 1 where the axis passes it and else 0. */
    public record Summand(Variable axis, @Nullable Literal test, int weight) {
        public Summand weighing(int other) {
            return new Summand(axis, test, other);
        }
    }

    /** Of naming a weight's size, in nats. Half of the belief goes to 1, a sixth to 2, and so on. */
    public static double cost(int weight) {
        return Math.log(Math.abs(weight) * (Math.abs(weight) + 1.0));
    }

    /** As a parity or a count if it is one, since the searches can alter those; else as one more atom. */
    public Formula formula(Contrast contrast) {
        List<Formula> parts = new ArrayList<>();
        long count = remainder;
        for (Summand summand : summands) {
            Literal test = summand.test();
            if (test == null || Math.abs(summand.weight()) != 1) {
                return atom(contrast);
            }
            Formula atom = contrast.atom(summand.axis(), test);
            parts.add(summand.weight() > 0 ? atom : atom.not());
            count += summand.weight() > 0 ? 0 : 1;
        }
        int value = (int) (modulus == 0 ? count : Math.floorMod(count, (long) modulus));
        if (modulus == 2 || parts.size() == 1) {
            Formula odd = Formula.parity(parts.toArray(Formula[]::new));
            return value == 1 ? odd : odd.not();
        } else if (modulus > parts.size() || modulus == 0) {
            return value == parts.size()
                    ? Formula.and(parts.toArray(Formula[]::new))
                    : Formula.count(parts, new Span(value, value, 0));
        }
        return Formula.count(parts, new Span(value, value, modulus));
    }

    private Formula atom(Contrast contrast) {
        Screening screening = contrast.screening();
        List<Summand> ordered = summands.stream()
                .sorted(Comparator.comparingInt(summand -> screening.position(summand.axis())))
                .toList();
        Term left = sum(ordered, 1, modulus == 0 && remainder < 0 ? -remainder : 0);
        Term holds = modulus == 0
                ? Term.Apply.of(Op.EQUAL, left, sum(ordered, -1, Math.max(0, remainder)))
                : Term.Apply.of(
                        Op.EQUAL, Term.Apply.of(Op.MODULO, left, new Term.Constant(modulus)), new Term.Constant((double)
                                remainder));
        Variable axis = screening.variables().of(holds);
        Literal test = axis.scale().literals().get(axis.scale().size() == 2 ? 1 : 0);
        return contrast.atom(new Atom(axis, test, cost(screening), 0));
    }

    /** Of naming it, in nats. */
    public double cost(Screening screening) {
        double cost = FormulaCost.NODE
                + screening.cost(summands.stream().map(Summand::axis).toList())
                + (modulus == 0
                        ? 1 + Math.log(2.0 + Math.abs(remainder)) * 2
                        : 1 + Math.log(modulus * (modulus - 1.0) * modulus));
        for (Summand summand : summands) {
            Literal test = summand.test();
            cost += (modulus == 2 ? 0 : Math.log(2) + cost(summand.weight()))
                    + (test == null || Atom.twoValued(test.scale()) ? 0 : test.cost());
        }
        return cost;
    }

    /** The summands of one sign, or all of them under a modulus. Those that make one test with one weight are a count. */
    private Term sum(List<Summand> ordered, int sign, long constant) {
        Map<List<Object>, List<Summand>> groups = new LinkedHashMap<>();
        for (Summand summand : ordered) {
            int weight = modulus == 0 ? sign * summand.weight() : Math.floorMod(summand.weight(), modulus);
            Literal test = summand.test();
            if (weight > 0) {
                groups.computeIfAbsent(
                                List.of(weight, test == null ? summand.axis() : test), unused -> new ArrayList<>())
                        .add(summand.weighing(weight));
            }
        }
        List<Term> terms = new ArrayList<>();
        for (List<Summand> group : groups.values()) {
            Summand first = group.get(0);
            Literal test = first.test();
            Term term = test == null
                    ? first.axis().term()
                    : new Term.Count(
                            new Feature(
                                    List.of(Region.of(test.on(0))),
                                    group.stream()
                                            .map(summand ->
                                                    Member.of(summand.axis().term()))
                                            .toList()),
                            0);
            terms.add(first.weight() == 1 ? term : Term.Apply.of(Op.MULTIPLY, new Term.Constant(first.weight()), term));
        }
        if (constant != 0 || terms.isEmpty()) {
            terms.add(new Term.Constant((double) constant));
        }
        return terms.size() == 1 ? terms.get(0) : new Term.Apply(Op.ADD, terms);
    }
}
