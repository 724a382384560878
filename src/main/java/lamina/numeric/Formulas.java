package lamina.numeric;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import lamina.model.Op;
import lamina.model.Term;

/** Writes sums and products as terms, in the form that reads best. */
final class Formulas {
    private Formulas() {}

    /** The sum of the terms whose weight is not 0, the positive ones first. */
    static Term sum(List<Term> terms, double[] weights) {
        List<Term> parts = IntStream.range(0, weights.length)
                .filter(j -> weights[j] != 0)
                .boxed()
                .sorted(Comparator.comparing(j -> weights[j] < 0))
                .map(j -> weights[j] == 1
                        ? terms.get(j)
                        : terms.get(j) instanceof Term.Constant
                                ? new Term.Constant(weights[j])
                                : Term.Apply.of(Op.MULTIPLY, new Term.Constant(weights[j]), terms.get(j)))
                .toList();
        return parts.size() == 1 ? parts.get(0) : new Term.Apply(Op.ADD, parts);
    }

    /** The product of the terms to these powers, with the negative ones beneath the line. */
    static Term product(List<Term> terms, double[] powers) {
        List<Term> above = factors(terms, powers, 1);
        List<Term> below = factors(terms, powers, -1);
        return below.isEmpty() ? times(above) : Term.Apply.of(Op.DIVIDE, times(above), times(below));
    }

    private static List<Term> factors(List<Term> terms, double[] powers, int sign) {
        return IntStream.range(0, powers.length)
                .filter(j -> sign * powers[j] > 0)
                .mapToObj(j -> {
                    double power = sign * powers[j];
                    return power == 1
                            ? terms.get(j)
                            : power == 0.5
                                    ? Term.Apply.of(Op.SQRT, terms.get(j))
                                    : Term.Apply.of(Op.POWER, terms.get(j), new Term.Constant(power));
                })
                .toList();
    }

    private static Term times(List<Term> factors) {
        return factors.isEmpty()
                ? new Term.Constant(1)
                : factors.size() == 1 ? factors.get(0) : new Term.Apply(Op.MULTIPLY, factors);
    }
}
