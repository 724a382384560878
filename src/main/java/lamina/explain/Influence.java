package lamina.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Wording;
import lamina.table.Names;

/** What a feature does to the prediction, in a few phrases. */
final class Influence {
    private static final int LISTED_REGIONS = 8;
    private static final double MOSTLY = 0.8;

    private final Model model;
    private final Wording wording;
    private final Effect effect;
    private final Feature feature;

    Influence(Model model, Wording wording, Effect effect) {
        this.model = model;
        this.wording = wording;
        this.effect = effect;
        this.feature = effect.feature();
    }

    /** What the utilities are added to. */
    static String scale(Target target) {
        if (target.numeric()) {
            return "Signed numbers add to the predicted " + Wording.text(target.name()) + ".";
        }
        return target.outputs() == 1
                ? "Signed numbers are log-odds: above 0 for "
                        + Names.quote(target.classes().get(1)) + ", below 0 for "
                        + Names.quote(target.classes().get(0)) + "."
                : "Signed numbers add to a class's score, and the highest score is the likeliest class.";
    }

    List<String> phrases() {
        int regions = feature.regions().size();
        if (regions > LISTED_REGIONS) {
            return trend();
        }
        boolean shared = feature.members().size() > 1;
        // With no other feature to add, a region settles the prediction, which says more than a utility.
        if (model.effects().size() == 1
                && regions == 1
                && feature.members().stream().allMatch(m -> m.sign() > 0)) {
            return List.of(
                    (shared ? "with none: " : "if not: ") + outcome(0, 0),
                    (shared ? "with one: " : "if so: ") + outcome(0, 1) + (shared ? ", each adding " + amount(0) : ""));
        } else if (regions == 1) {
            return List.of((shared ? "each adds " : "if so, adds ") + amount(0));
        }
        boolean settles = model.effects().size() == 1 && !shared;
        return IntStream.range(0, regions)
                .mapToObj(region -> (shared ? "each " : "") + label(region) + ": "
                        + (settles ? outcome(region, feature.members().get(0).sign()) : amount(region)))
                .toList();
    }

    private String label(int region) {
        return wording.step(feature, region)
                + (wording.unless(feature, region).isEmpty()
                                || feature.regions().get(region).conditions().isEmpty()
                        ? ""
                        : " (if none before)");
    }

    private String outcome(int region, int count) {
        double[] outputs = IntStream.range(0, model.target().outputs())
                .mapToDouble(output -> model.base().values().get(output) + count * utility(region, output))
                .toArray();
        return Verdict.of(model.target(), outputs);
    }

    private String amount(int region) {
        Target target = model.target();
        if (target.outputs() == 1) {
            return Figures.signed(utility(region, 0), target.numeric() ? 3 : 2);
        }
        int best = greatest(target.outputs(), output -> utility(region, output));
        return Figures.signed(utility(region, best), 2) + " for "
                + Wording.text(target.classes().get(best));
    }

    /** The output that a feature moves most, over the training rows. */
    static int mainOutput(Effect effect) {
        return greatest(effect.utilities().get(0).values().size(), output -> effect.utilities().stream()
                .mapToDouble(
                        utility -> utility.rows() * Math.pow(utility.values().get(output), 2))
                .sum());
    }

    private List<String> trend() {
        int output = mainOutput(effect);
        int regions = feature.regions().size();
        String lead = model.target().outputs() == 1
                ? ""
                : "for " + Wording.text(model.target().classes().get(output)) + ", ";
        String size = " over " + regions + " regions";
        IntFunction<String> at = region ->
                Figures.signed(utility(region, output), model.target().numeric() ? 3 : 2) + " (" + label(region) + ")";
        List<Integer> steps = steps(feature);
        double up = 0;
        double down = 0;
        for (int i = 1; i < steps.size(); i++) {
            double change = utility(steps.get(i), output) - utility(steps.get(i - 1), output);
            up += Math.max(change, 0);
            down += Math.max(-change, 0);
        }
        if (up == down || Math.max(up, down) < MOSTLY * (up + down)) {
            return List.of(
                    lead + (up > 0 ? "rises and falls" : "varies") + size,
                    "highest " + at.apply(greatest(regions, region -> utility(region, output))),
                    "lowest " + at.apply(greatest(regions, region -> -utility(region, output))));
        }
        List<String> phrases = new ArrayList<>();
        phrases.add(lead + (up > 0 && down > 0 ? "mostly " : "") + (up > down ? "rises" : "falls") + " from "
                + at.apply(steps.get(0)) + " to " + at.apply(steps.get(steps.size() - 1)));
        IntStream.range(0, regions)
                .filter(region -> !steps.contains(region))
                .forEach(region -> phrases.add("else " + at.apply(region)));
        return phrases;
    }

    /** For a table over one number, its regions from the lowest up, without the one for missing values. Else none. */
    static List<Integer> steps(Feature feature) {
        TreeMap<Double, Integer> steps = new TreeMap<>();
        for (int region = 0; region < feature.regions().size(); region++) {
            List<Condition> conditions = feature.regions().get(region).conditions();
            Condition only =
                    conditions.size() == 1 && feature.members().get(0).axes().size() == 1 ? conditions.get(0) : null;
            if (only instanceof Condition.Between between) {
                steps.putIfAbsent(Objects.requireNonNullElse(between.atMost(), Double.POSITIVE_INFINITY), region);
            } else if (only instanceof Condition.Exactly exactly) {
                steps.putIfAbsent(exactly.value(), region);
            } else if (!(only instanceof Condition.Among among && among.values().isEmpty())) {
                return List.of();
            }
        }
        return List.copyOf(steps.values());
    }

    private double utility(int region, int output) {
        return effect.utilities().get(region).values().get(output);
    }

    /** The first index with the greatest value. */
    static int greatest(int size, IntToDoubleFunction value) {
        return IntStream.range(0, size)
                .reduce((a, b) -> value.applyAsDouble(b) > value.applyAsDouble(a) ? b : a)
                .orElseThrow();
    }
}
