package lamina.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.wording.Wording;
import lamina.model.wording.WordingOfSides;

/** What a feature does to the prediction, in a few phrases. */
public final class EffectWords {
    private static final int LISTED_REGIONS = 8;

    /** The least correlation, over the rows, between a step's place and its utility that is called a trend. */
    private static final double TREND = 0.8;

    /** A step back of this share of the whole rise is only rounding, as between regions that a direction has pooled. */
    private static final double ROUNDING = 1e-9;

    private final Model model;
    private final Target target;
    private final Wording wording;
    private final Effect effect;
    private final Feature feature;

    /** For each region, the region of the member that counts against at the same place; or nothing. */
    private final List<Integer> opposites;

    public EffectWords(Model model, Wording wording, Effect effect) {
        this.model = model;
        this.target = model.target();
        this.wording = wording;
        this.effect = effect;
        this.feature = effect.feature();
        this.opposites = WordingOfSides.of(feature)
                .filter(sides -> sides.samePlaces() && feature.curve() == null)
                .map(this::opposites)
                .orElse(List.of());
    }

    /** What the utilities are added to. */
    public static String scale(Target target) {
        if (target.numeric()) {
            return target.link() == Target.Link.LOG
                    ? "Signed numbers add to the logarithm of the prediction: +0.1 raises it by about 10%, and +0.7 doubles it. Factors such as x1.1, and percentages, change the prediction itself."
                    : target.link() == Target.Link.NOT_NEGATIVE
                            ? "Signed numbers add to the prediction, which is never below 0."
                            : "Signed numbers add to the prediction.";
        }
        return target.outputs() == 1
                ? "Signed numbers are log-odds: + favours " + PredictionWords.label(target, 1) + ", - favours "
                        + PredictionWords.label(target, 0) + "."
                : "Signed numbers add to a class's score; the highest wins.";
    }

    /** Known only where each region is a single point. */
    private List<Integer> opposites(WordingOfSides sides) {
        List<Integer> found = new ArrayList<>();
        for (Region region : feature.regions()) {
            Object[] point = new Object[sides.plus().get(0).axes().size()];
            for (Condition condition : region.conditions()) {
                if (condition instanceof Condition.Among among && among.values().size() == 1 && !among.orMissing()) {
                    point[among.axis()] =
                            PlainEvaluator.ofText(sides.swap(), among.values().get(0));
                }
            }
            if (Arrays.asList(point).contains(null)) {
                return List.of();
            }
            found.add(feature.regionAt(point));
        }
        return found;
    }

    public List<String> phrases() {
        List<String> phrases = new ArrayList<>(CurveWords.of(model, wording, effect)
                .map(this::curve)
                .orElseGet(() -> feature.regions().size() > LISTED_REGIONS ? trend() : regions()));
        if (!opposites.isEmpty()) {
            phrases.add("both sides counted");
        } else if (feature.members().stream().anyMatch(member -> member.sign() < 0)) {
            phrases.add("the opposite for a minus member");
        }
        return phrases;
    }

    /** The regions that come before a curve, and then the curve. */
    private List<String> curve(CurveWords curve) {
        int last = feature.regions().size() - 1;
        List<String> phrases = new ArrayList<>(curve.phrases());
        phrases.set(0, ModelWords.lead(wording, feature, last) + phrases.get(0));
        phrases.addAll(
                0,
                IntStream.range(0, last)
                        .mapToObj(region -> ModelWords.cell(wording, feature, region) + ": "
                                + (curve.multiplies() ? curve.amount(utility(region, 0)) : amount(region)))
                        .toList());
        return phrases;
    }

    /** Whether its phrases give predictions, which say more than utilities but need all else to be known. */
    boolean settles() {
        if (feature.curve() != null) {
            return CurveWords.of(model, wording, effect)
                    .flatMap(CurveWords::equation)
                    .isPresent();
        }
        int regions = feature.regions().size();
        return model.effects().size() == 1
                && feature.members().stream().allMatch(member -> member.sign() > 0)
                && (regions == 1
                        || (regions <= LISTED_REGIONS && feature.members().size() == 1));
    }

    /** Whether its phrases say more than a table of its utilities would. */
    public boolean tellsMore() {
        return settles()
                || feature.curve() != null
                || target.outputs() > 1
                || !opposites.isEmpty()
                || feature.regions().size() > LISTED_REGIONS;
    }

    private List<String> regions() {
        int regions = feature.regions().size();
        boolean shared = feature.members().size() > 1;
        if (regions == 1) {
            return settles()
                    ? List.of(
                            (shared ? "with none: " : "if not: ") + outcome(0, 0),
                            (shared ? "with one: " : "if so: ") + outcome(0, 1))
                    : List.of((shared ? "each adds " : "if so, adds ") + amount(0));
        }
        // Columns of one kind share their values, so a table may have a region for one that its column never holds.
        return IntStream.range(0, regions)
                .filter(region -> effect.utilities().get(region).rows() > 0
                        || effect.utilities().get(region).values().stream()
                                .anyMatch(value -> Math.abs(value) > ROUNDING))
                .mapToObj(region -> ModelWords.lead(wording, feature, region) + (shared ? "each " : "") + label(region)
                        + ": " + (settles() ? outcome(region, 1) : amount(region)))
                .toList();
    }

    private String label(int region) {
        return ModelWords.region(wording, feature, region);
    }

    private String outcome(int region, int count) {
        double[] outputs = IntStream.range(0, target.outputs())
                .mapToDouble(output -> model.base().values().get(output) + count * utility(region, output))
                .map(target.link()::output)
                .toArray();
        return PredictionWords.of(target, outputs);
    }

    private String amount(int region) {
        int best = greatest(target.outputs(), output -> utility(region, output));
        return amount(region, best) + (target.outputs() == 1 ? "" : " for " + PredictionWords.label(target, best));
    }

    private String amount(int region, int output) {
        return RoundedNumbers.signed(utility(region, output), target.numeric() ? 3 : 2);
    }

    /** The output that a feature moves most, over the training rows. */
    public static int mainOutput(Effect effect) {
        return greatest(effect.utilities().get(0).values().size(), output -> effect.utilities().stream()
                .mapToDouble(
                        utility -> utility.rows() * Math.pow(utility.values().get(output), 2))
                .sum());
    }

    private List<String> trend() {
        int output = mainOutput(effect);
        int regions = feature.regions().size();
        String lead = target.outputs() == 1 ? "" : "for " + PredictionWords.label(target, output) + ", ";
        IntFunction<String> at = region ->
                amount(region, output) + " (" + ModelWords.lead(wording, feature, region) + label(region) + ")";
        List<Integer> steps = steps();
        double[] values =
                steps.stream().mapToDouble(region -> utility(region, output)).toArray();
        double direction = values.length < 2 ? 0 : Math.signum(values[values.length - 1] - values[0]);
        boolean steady = IntStream.range(1, values.length)
                .allMatch(step -> direction * (values[step] - values[step - 1])
                        >= -ROUNDING * Math.abs(values[values.length - 1] - values[0]));
        if (direction == 0 || !(steady || direction * correlation(steps, values) >= TREND)) {
            return List.of(
                    lead + (Arrays.stream(values).distinct().count() > 1 ? "rises and falls" : "varies") + " over "
                            + regions + " regions",
                    "highest " + at.apply(greatest(regions, region -> utility(region, output))),
                    "lowest " + at.apply(greatest(regions, region -> -utility(region, output))));
        }
        List<String> phrases = new ArrayList<>();
        phrases.add(lead + (steady ? "" : "mostly ") + (direction > 0 ? "rises" : "falls") + " from "
                + at.apply(steps.get(0)) + " to " + at.apply(steps.get(steps.size() - 1)));
        IntStream.range(0, regions)
                .filter(region -> !steps.contains(region))
                .forEach(region -> phrases.add(label(region) + ": " + amount(region, output)));
        return phrases;
    }

    private double correlation(List<Integer> steps, double[] values) {
        double[] rows = steps.stream()
                .mapToDouble(region -> effect.utilities().get(region).rows())
                .toArray();
        ToDoubleFunction<IntToDoubleFunction> mean = of -> IntStream.range(0, rows.length)
                        .mapToDouble(step -> rows[step] * of.applyAsDouble(step))
                        .sum()
                / Arrays.stream(rows).sum();
        double middle = mean.applyAsDouble(step -> step);
        double level = mean.applyAsDouble(step -> values[step]);
        return mean.applyAsDouble(step -> (step - middle) * (values[step] - level))
                / Math.sqrt(mean.applyAsDouble(step -> Math.pow(step - middle, 2))
                        * mean.applyAsDouble(step -> Math.pow(values[step] - level, 2)));
    }

    /** For a table over one number, its regions from the lowest up, without the one for missing values. Else none. */
    private List<Integer> steps() {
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

    /** What one place in a region adds in all. */
    private double utility(int region, int output) {
        int opposite = opposites.isEmpty() ? Feature.NO_REGION : opposites.get(region);
        return effect.utilities().get(region).values().get(output)
                - (opposite == Feature.NO_REGION
                        ? 0
                        : effect.utilities().get(opposite).values().get(output));
    }

    /** The first index with the greatest value. */
    static int greatest(int size, IntToDoubleFunction value) {
        return IntStream.range(0, size)
                .reduce((a, b) -> value.applyAsDouble(b) > value.applyAsDouble(a) ? b : a)
                .orElseThrow();
    }
}
