package lamina.model.wording;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Op;
import lamina.model.Target;
import lamina.model.Term;

/** A straight line over a logarithm, under a log link: an effect that multiplies the prediction by a power of a term. */
public record PowerLaw(Term base, double exponent) {
    private static final double ROUNDING = 1e-7;

    /** Halves, thirds, quarters and hundredths are all multiples of one part in this many. */
    private static final int PARTS = 300;

    public static Optional<PowerLaw> of(Target target, Effect effect) {
        Feature feature = effect.feature();
        Curve curve = feature.curve();
        if (target.link() != Target.Link.LOG
                || curve == null
                || curve.knots().size() > 2
                || feature.members().size() > 1
                || feature.members().get(0).sign() < 0
                || !Wording.logarithmic(feature)) {
            return Optional.empty();
        }
        int last = feature.cells() - 1;
        double slope = (effect.utilities().get(last).values().get(0)
                        - effect.utilities().get(last - 1).values().get(0))
                / (curve.knots().get(1) - curve.knots().get(0));
        double round = Math.rint(PARTS * slope) / PARTS;
        return Optional.of(new PowerLaw(Wording.over(feature), Math.abs(slope - round) < ROUNDING ? round : slope))
                .filter(law -> law.exponent != 0);
    }

    /** Whether the exponent is a round number, and not just fitted. */
    boolean exact() {
        return exponent == Math.rint(PARTS * exponent) / PARTS;
    }

    /** The power, with a fitted exponent rounded to five decimal places. */
    public Term term() {
        if (exponent == 1) {
            return base;
        } else if (exponent == Math.rint(exponent)) {
            return distributed(exponent);
        } else if (Math.abs(exponent) == 0.5) {
            return Term.Apply.of(Op.SQRT, exponent > 0 ? base : distributed(-1));
        }
        return power(base, exponent);
    }

    /** A whole power of the base, as a quotient of powers of its factors. */
    private Term distributed(double times) {
        Map<Term, Double> factors = new LinkedHashMap<>();
        collect(base, times, factors);
        List<Term> above = new ArrayList<>();
        List<Term> below = new ArrayList<>();
        factors.forEach((factor, power) -> (power < 0 ? below : above).add(power(factor, Math.abs(power))));
        return below.isEmpty() ? product(above) : Term.Apply.of(Op.DIVIDE, product(above), product(below));
    }

    private static void collect(Term term, double times, Map<Term, Double> factors) {
        Op op = term instanceof Term.Apply apply ? apply.op() : null;
        List<Term> parts = term.parts();
        if (op == Op.MULTIPLY) {
            parts.forEach(part -> collect(part, times, factors));
        } else if (op == Op.DIVIDE) {
            collect(parts.get(0), times, factors);
            collect(parts.get(1), -times, factors);
        } else if (op == Op.SQRT) {
            factors.merge(parts.get(0), times / 2, Double::sum);
        } else if (op == Op.POWER && parts.get(1) instanceof Term.Constant power) {
            factors.merge(parts.get(0), times * power.value(), Double::sum);
        } else if (!term.equals(new Term.Constant(1))) {
            factors.merge(term, times, Double::sum);
        }
    }

    private static Term power(Term term, double power) {
        return power == 1
                ? term
                : power == 0.5
                        ? Term.Apply.of(Op.SQRT, term)
                        : Term.Apply.of(Op.POWER, term, new Term.Constant(Math.rint(1e5 * power) / 1e5));
    }

    private static Term product(List<Term> factors) {
        return factors.isEmpty()
                ? new Term.Constant(1)
                : factors.size() == 1 ? factors.get(0) : new Term.Apply(Op.MULTIPLY, factors);
    }
}
