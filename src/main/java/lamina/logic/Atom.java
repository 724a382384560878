package lamina.logic;

import java.util.List;
import java.util.Optional;
import lamina.fit.Screening;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.model.Op;
import lamina.model.Term;

/**
 * One literal of one axis.
 *
 * @param cost of naming the axis, the literal and its sign, in nats
 * @param valueCost the part of that cost which names the literal and its sign
 */
public record Atom(Variable axis, Literal literal, double cost, double valueCost) {
    static Atom of(Screening screening, Variable axis, Literal literal) {
        boolean signed = axis.scale().numeric() || twoValued(axis.scale());
        double value = literal.cost() + (signed ? 0 : Math.log(2));
        return new Atom(axis, literal, screening.cost(List.of(axis)) + value, value);
    }

    /** That two axes hold the same value. */
    static Atom equality(Screening screening, List<Variable> pair) {
        Variable equal = screening
                .variables()
                .of(new Term.Apply(Op.EQUAL, pair.stream().map(Variable::term).toList()));
        Literal holds = equal.scale().literals().get(1);
        return new Atom(equal, holds, screening.cost(pair) + holds.cost(), holds.cost());
    }

    static boolean twoValued(Scale scale) {
        return scale.exact() && scale.size() == 2 && !scale.hasMissing();
    }

    /** How much better it reads than its negation: "is red" than "is green or blue", and, by less, "is 1" than "is 0". */
    int plainness() {
        Scale scale = axis.scale();
        if (twoValued(scale)) {
            return axis.term() instanceof Term.Apply ? 4 : scale.numeric() ? 1 : 0;
        }
        return scale.numeric() && literal.first() == 0 ? 0 : 4;
    }

    /** The literal that holds exactly where this one fails, if the scale has one. */
    Optional<Literal> opposite() {
        Scale scale = axis.scale();
        int codes = scale.size() + (scale.hasMissing() ? 1 : 0);
        for (Literal other : scale.literals()) {
            int code = 0;
            while (code < codes && other.holds(code) != literal.holds(code)) {
                code++;
            }
            if (code == codes) {
                return Optional.of(other);
            }
        }
        return Optional.empty();
    }
}
