package lamina.pls0.overlay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import lamina.fit.Screening;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.model.Condition;
import lamina.pls0.Superposition;
import lamina.pls0.UtilityDescriptor;

/** Seeds for classes in which one value fills every axis. Such a run can be too rare at each place to show there. */
public final class RunScreen {
    private static final int MOST_VALUES = 4;
    /** Runs up to this length are tried without evidence, since their pairs may show nothing. */
    static final int FIRST_LONGEST = 3;

    private RunScreen() {}

    /** For the largest kind of few values: each value on two and on three axes, laid on the kind's first columns. */
    public static List<Superposition> seeds(Screening screening) {
        List<Variable> kind = screening.kinds().stream()
                .filter(axes -> axes.get(0).scale().size() <= MOST_VALUES)
                .max(Comparator.comparing(List::size))
                .orElse(List.of());
        List<Superposition> seeds = new ArrayList<>();
        for (int arity = 2; arity <= FIRST_LONGEST && fits(screening, kind, arity); arity++) {
            for (Literal literal : kind.get(0).scale().literals()) {
                if (isValue(literal)) {
                    seeds.add(seed(screening, kind, literal, arity));
                }
            }
        }
        return seeds;
    }

    /** A seed's value on one more axis, if there is room. */
    static List<Superposition> longer(Superposition run) {
        Screening screening = run.screening();
        Scale scale = run.descriptor().scales().get(0);
        List<Variable> kind = screening.kind(scale);
        int arity = run.descriptor().arity() + 1;
        List<Condition> conditions = run.descriptor().regions().get(0).conditions();
        return scale.literals().stream()
                .filter(literal ->
                        fits(screening, kind, arity) && isValue(literal) && conditions.contains(literal.on(0)))
                .map(literal -> seed(screening, kind, literal, arity))
                .toList();
    }

    private static boolean fits(Screening screening, List<Variable> kind, int arity) {
        return arity <= screening.settings().count("max-arity") && arity + 1 < kind.size();
    }

    private static boolean isValue(Literal literal) {
        return literal.first() == literal.last() && !literal.negated();
    }

    private static Superposition seed(Screening screening, List<Variable> kind, Literal literal, int arity) {
        List<Variable> axes = kind.subList(0, arity);
        UtilityDescriptor run = UtilityDescriptor.of(Collections.nCopies(arity, literal));
        return Superposition.of(screening, List.of(Superposition.member(axes)), screening.cost(axes), run)
                .suggestion();
    }
}
