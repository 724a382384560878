package lamina.update;

import java.util.List;
import lamina.fit.Operator;
import lamina.model.Effect;
import lamina.model.Member;
import lamina.model.provenance.Level;
import lamina.pls0.Structure;
import lamina.pls0.Superposition;
import lamina.pls0.closure.Closure;
import lamina.pls0.closure.PatternGroup;
import lamina.pls0.overlay.PatternClass;
import lamina.select.Round;

/**
 * A feature of an earlier model.
 *
 * @param support the likelihood, in nats, that it gained on the new rows before it was fitted to them
 */
public record Recalled(Effect effect, double support) {
    /** From all rows so far. */
    public double assurance() {
        return effect.origin().assurance() + support;
    }

    public String method() {
        return effect.origin().method();
    }

    /** Whether it is a region set of PLS1's, and not one of its slopes. */
    public boolean regionSet() {
        return method().equals("pls1") && effect.feature().curve() == null;
    }

    public int memberCount() {
        return effect.feature().members().size();
    }

    /** Its members on a round's evidence, with no region yet. They have been named already. */
    public Structure anew(Round round) {
        Superposition again =
                Superposition.unsplit(round.survey(), effect.feature().members(), 1);
        return effect.origin().level() == Level.GROUP
                ? new PatternGroup(new Closure(
                        again,
                        effect.origin().operators().stream()
                                .<Operator>map(Spent::new)
                                .toList()))
                : new PatternClass(again);
    }

    /** An operator that has made its members already. */
    private record Spent(String name) implements Operator {
        @Override
        public List<Member> images(Member member) {
            return List.of();
        }
    }
}
