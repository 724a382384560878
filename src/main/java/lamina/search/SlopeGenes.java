package lamina.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Utility;

/**
 * PLS2's genes for the slopes. Those that predict the moves left best are not those that guide a search best, so a member
 * inherits its slopes, and takes only their scale and a little of their direction from its regions.
 *
 * @param slopes by the name of the primitive
 */
record SlopeGenes(Map<String, Double> slopes) {
    /** Those of a model's straight lines. */
    static SlopeGenes of(Model model) {
        Map<String, Double> slopes = new TreeMap<>();
        for (Effect effect : model.effects()) {
            Curve line = effect.feature().curve();
            if (line != null) {
                double rise = effect.utilities().get(1).values().get(0)
                        - effect.utilities().get(0).values().get(0);
                slopes.put(
                        primitive(effect),
                        rise / (line.knots().get(1) - line.knots().get(0)));
            }
        }
        return new SlopeGenes(slopes);
    }

    private static String primitive(Effect line) {
        return line.feature().columns().iterator().next();
    }

    /** This share of the way to others. A slope that only one of them has stays as it is. */
    SlopeGenes towards(SlopeGenes other, double share) {
        Map<String, Double> mixed = new TreeMap<>(slopes);
        other.slopes.forEach((name, slope) -> mixed.merge(name, slope, (own, theirs) -> own + share * (theirs - own)));
        return new SlopeGenes(mixed);
    }

    /** With each slope moved at random by about this share of its size. A small one moves as a middling one does, so it can grow or turn. */
    SlopeGenes mutated(double spread, SplittableRandom random) {
        Map<String, Double> changed = new TreeMap<>(slopes);
        double middling =
                slopes.values().stream().mapToDouble(Math::abs).average().orElse(0);
        changed.replaceAll((name, slope) -> slope + spread * StrictMath.hypot(slope, middling) * random.nextGaussian());
        return new SlopeGenes(changed);
    }

    /**
     * A model of straight lines with these slopes in place of its own, all times one factor. Its estimate of the goal and its
     * mean estimate of some states stay as they were, so that no member can win by being merely greedier.
     */
    <S> Model on(Model fitted, Puzzle<S> puzzle, List<S> states) {
        double before = rise(fitted, puzzle, states);
        double after = rise(scaled(fitted, 1), puzzle, states);
        if (!(before > 0 && after > 0)) {
            return fitted;
        }
        Model level = scaled(fitted, before / after);
        double shift =
                new Tabulated<>(fitted, puzzle).of(puzzle.goal()) - new Tabulated<>(level, puzzle).of(puzzle.goal());
        return level.with(level.base().plus(new double[] {shift}), level.effects());
    }

    private static <S> double rise(Model model, Puzzle<S> puzzle, List<S> states) {
        Heuristic<S> estimate = new Tabulated<>(model, puzzle);
        return states.stream().mapToDouble(estimate::of).average().orElse(0) - estimate.of(puzzle.goal());
    }

    /** The standard errors of the fitted slopes say nothing of these, and are left out. */
    private Model scaled(Model fitted, double all) {
        Map<String, Double> own = of(fitted).slopes;
        List<Effect> effects = new ArrayList<>();
        for (Effect effect : fitted.effects()) {
            double slope = effect.feature().curve() == null ? 0 : own.getOrDefault(primitive(effect), 0.0);
            double factor = slope == 0 ? all : all * slopes.getOrDefault(primitive(effect), slope) / slope;
            effects.add(effect.fitted(
                    effect.utilities().stream()
                            .map(utility -> new Utility(
                                    List.of(factor * utility.values().get(0)), utility.precisions(), utility.rows()))
                            .toList(),
                    List.of(factor * effect.average().get(0)),
                    effect.defined()));
        }
        return fitted.with(fitted.base(), effects);
    }
}
