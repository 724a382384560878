package lamina.pls0.overlay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import lamina.fit.Screening;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Variable;
import lamina.pls0.Superposition;
import lamina.pls0.UtilityDescriptor;

/** Seeds for classes in which one value fills every axis. Such a run can be too rare at each place to show there. */
public final class RunScreen {
    private static final int MOST_VALUES = 4;
    private static final int MOST_ARITY = 3;

    private RunScreen() {}

    /** For the largest kind of few values: each value on two and on three axes, laid on the kind's first columns. */
    public static List<Superposition> seeds(Screening screening) {
        List<Variable> kind = screening.kinds().stream()
                .filter(axes -> axes.get(0).scale().size() <= MOST_VALUES)
                .max(Comparator.comparing(List::size))
                .orElse(List.of());
        List<Superposition> seeds = new ArrayList<>();
        for (int arity = 2;
                arity <= Math.min(MOST_ARITY, screening.settings().count("max-arity")) && arity + 1 < kind.size();
                arity++) {
            List<Variable> axes = kind.subList(0, arity);
            for (Literal literal : axes.get(0).scale().literals()) {
                if (literal.first() == literal.last() && !literal.negated()) {
                    UtilityDescriptor run = UtilityDescriptor.of(Collections.nCopies(arity, literal));
                    seeds.add(
                            Superposition.of(screening, List.of(Superposition.member(axes)), screening.cost(axes), run)
                                    .suggestion());
                }
            }
        }
        return seeds;
    }
}
