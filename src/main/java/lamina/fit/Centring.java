package lamina.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import lamina.fit.bins.Variables;
import lamina.fit.sums.Design;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Utility;

/** Measures each effect of a model from the average training row. No prediction of a training row changes. */
public final class Centring {
    private Centring() {}

    /** The mean count of a design's members in each region, over rows of these weights. */
    public static double[] meanCounts(Design design, double[] weights) {
        return Vectors.times(1 / Arrays.stream(weights).sum(), design.gather(weights, 1));
    }

    /** What these utilities add to a row with these counts, for each output. */
    public static double[] sum(List<Utility> utilities, double[] counts) {
        double[] sum = new double[utilities.get(0).values().size()];
        for (int region = 0; region < counts.length; region++) {
            for (int output = 0; output < sum.length; output++) {
                sum[output] += counts[region] * utilities.get(region).values().get(output);
            }
        }
        return sum;
    }

    /** A model whose effects are a fit's blocks, in any order. */
    public static Model of(Model model, Fit fit, Study study) {
        IdentityHashMap<Feature, Design> designs = new IdentityHashMap<>();
        fit.blocks().forEach(block -> designs.put(block.proposal().feature(), block.design()));
        return of(
                model,
                effect -> {
                    Design design = Objects.requireNonNull(designs.get(effect.feature()));
                    return sum(effect.utilities(), meanCounts(design, fit.loss().weights()));
                },
                effect -> false,
                study);
    }

    /**
     * The model with these averages. A table in which every row has a region gives its average to the base, so that its
     * utilities are its parts. Where an invariant exchanges classes, the average row is one that favours neither.
     *
     * @param earlier whether an effect has also been fitted to other rows than the study's
     */
    public static Model of(Model model, Function<Effect, double[]> averages, Predicate<Effect> earlier, Study study) {
        double[] base = Vectors.of(model.base().values());
        List<Effect> effects = new ArrayList<>();
        for (Effect effect : model.effects()) {
            double[] average =
                    study.guidance().baseRestriction() == null ? averages.apply(effect) : new double[base.length];
            List<Utility> utilities = effect.utilities();
            if (covers(effect, model.base().rows()) && study.guidance().restriction(effect.feature()) == null) {
                double[] moved = average;
                utilities = utilities.stream()
                        .map(utility -> idle(utility) ? utility : utility.plus(Vectors.times(-1, moved)))
                        .toList();
                base = Vectors.plus(base, 1, moved);
                average = new double[base.length];
            }
            effects.add(effect.fitted(
                    utilities,
                    Vectors.list(average),
                    defined(effect.feature(), study.variables()).stream()
                            .filter(axis -> effect.defined().contains(axis) || !earlier.test(effect))
                            .toList()));
        }
        return model.with(
                new Utility(
                        Vectors.list(base),
                        model.base().precisions(),
                        model.base().rows()),
                effects);
    }

    /** Whether it has one member, which each of the rows puts in some region. */
    public static boolean covers(Effect effect, long rows) {
        List<Member> members = effect.feature().members();
        return members.size() == 1
                && members.get(0).sign() == 1
                && effect.utilities().size() > 1
                && effect.utilities().stream().mapToLong(Utility::rows).sum() == rows;
    }

    /** A value of its kind that this column never held stays at the average. */
    private static boolean idle(Utility utility) {
        return utility.rows() == 0 && utility.values().stream().allMatch(value -> value == 0);
    }

    private static List<Integer> defined(Feature feature, Variables variables) {
        return IntStream.range(0, feature.members().get(0).axes().size())
                .filter(axis -> feature.members().stream()
                        .map(member -> member.axes().get(axis))
                        .allMatch(term -> term.partial() && !variables.of(term).hasMissing()))
                .boxed()
                .toList();
    }
}
