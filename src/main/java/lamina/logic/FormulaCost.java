package lamina.logic;

import java.util.ArrayList;
import java.util.List;

/** The length of a code for a formula, in nats. What a formula repeats is spelt out once. */
public final class FormulaCost {
    /** Of naming a node's kind and sign. */
    public static final double NODE = 3;
    /** Of naming a part that has been spelt out already. */
    public static final double REUSE = 4;

    /** What each atom's cost includes for saying that it is one more part, and an atom. */
    private static final double ONE_MORE = 0.5;
    /** Of saying that a part has the form of the one before it. */
    private static final double LIKEWISE = 1;

    private static final double LN_2 = Math.log(2);

    private final List<Formula> named = new ArrayList<>();

    private FormulaCost() {}

    static double of(Formula formula) {
        return new FormulaCost().spell(formula);
    }

    /** The log of the number of orders of a set, which need not be named. */
    public static double orders(int size) {
        double product = 1;
        for (int i = 2; i <= size; i++) {
            product *= i;
        }
        return Math.log(product);
    }

    private double spell(Formula formula) {
        List<Formula> parts = formula.parts();
        if (parts.isEmpty()) {
            return formula.cost();
        } else if (isNamed(formula)) {
            return REUSE;
        }
        named.add(formula);
        double sum = form(formula) - (formula.kind() == Formula.Kind.CHOICE ? 0 : orders(parts.size()));
        for (int i = 0; i < parts.size(); i++) {
            double saving = parts.get(i).flat() && !isNamed(parts.get(i)) ? likeness(parts, i) : 0;
            sum += spell(parts.get(i)) - saving;
        }
        if (formula.kind() == Formula.Kind.PARITY) {
            sum -= parts.size() * LN_2;
        } else if (parts.size() > 2 && isUniform(formula)) {
            sum -= tests(formula) - test(formula) - LN_2;
        }
        // Parts that repeat have fewer orders than were taken off, and must not make a formula cheaper.
        return Math.max(sum, form(formula) + parts.size() * ONE_MORE);
    }

    private boolean isNamed(Formula formula) {
        for (Formula earlier : named) {
            if (earlier.shape() == formula.shape()) {
                return true;
            }
        }
        return false;
    }

    /** What a flat part saves by taking its form, and perhaps its test, from an earlier one. */
    private static double likeness(List<Formula> parts, int index) {
        Formula part = parts.get(index);
        int size = part.parts().size();
        double most = 0;
        for (Formula earlier : parts.subList(0, index)) {
            if (earlier.kind() == part.kind()
                    && earlier.negated() == part.negated()
                    && earlier.parts().size() == size
                    && earlier.span().equals(part.span())) {
                boolean sameTest = size > 2
                        && isUniform(part)
                        && isUniform(earlier)
                        && Formula.uniform(
                                List.of(part.parts().get(0), earlier.parts().get(0)));
                most = Math.max(most, form(part) + size * ONE_MORE - LIKEWISE + (sameTest ? test(part) : 0));
            }
        }
        return most;
    }

    private static double form(Formula formula) {
        return NODE
                + (formula.kind() == Formula.Kind.COUNT
                        ? formula.span().cost(formula.parts().size())
                        : 0);
    }

    /** A parity's atoms have no signs to save on. */
    private static boolean isUniform(Formula formula) {
        return (formula.kind() == Formula.Kind.AND || formula.kind() == Formula.Kind.COUNT)
                && Formula.uniform(formula.parts());
    }

    private static double test(Formula uniform) {
        return uniform.parts().get(0).atom().valueCost();
    }

    private static double tests(Formula uniform) {
        return uniform.parts().size() * test(uniform);
    }
}
