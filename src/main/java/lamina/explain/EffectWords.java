package lamina.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.Prediction;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Utility;
import lamina.model.wording.Wording;
import lamina.model.wording.WordingOfSides;

/** What a feature does to the prediction, in a few phrases. */
public final class EffectWords {
    private static final int LISTED_REGIONS = 8;

    private static final int LISTED_TURNS = 4;

    /** The extremes of a long table are listed while their regions take no more letters than this. */
    private static final int BRIEF_LETTERS = 24;

    private static final int LISTED_EXTREMES = 3;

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
        return phrases(CurveWords::phrases);
    }

    /** The same, less what a curve does beyond the training rows. */
    public List<String> gist() {
        return phrases(CurveWords::gist);
    }

    private List<String> phrases(Function<CurveWords, List<String>> ofCurve) {
        List<String> phrases = new ArrayList<>(CurveWords.of(model, wording, effect)
                .map(curve -> curve(ofCurve.apply(curve)))
                .orElseGet(() -> filled().size() > LISTED_REGIONS ? trend() : regions()));
        if (!opposites.isEmpty()) {
            phrases.add("both sides counted");
        } else if (feature.members().stream().anyMatch(member -> member.sign() < 0)) {
            phrases.add("the opposite for a minus member");
        }
        return phrases;
    }

    /** The regions that come before a curve, and then the curve. */
    private List<String> curve(List<String> ofCurve) {
        int last = feature.regions().size() - 1;
        List<String> phrases = new ArrayList<>(ofCurve);
        phrases.set(0, ModelWords.lead(wording, feature, last) + phrases.get(0));
        phrases.addAll(
                0,
                filled().stream()
                        .filter(region -> region < last)
                        .map(region -> ModelWords.cell(wording, feature, region) + ": " + amount(region))
                        .toList());
        return phrases;
    }

    /** The regions that training rows fell in; all, if none is known to have any. */
    private List<Integer> filled() {
        boolean counted = effect.utilities().stream().anyMatch(utility -> utility.rows() > 0);
        return IntStream.range(0, feature.regions().size())
                .filter(region -> !counted || effect.utilities().get(region).rows() > 0)
                .boxed()
                .toList();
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
            int enough = shared && settles() ? turning() : 1;
            return settles()
                    ? List.of(
                            (shared ? "with none: " : "if not: ") + outcome(0, 0),
                            (shared ? "with " + (enough == 1 ? "one" : enough) + ": " : "if so: ") + outcome(0, enough))
                    : List.of((shared ? "each " : "if so, ")
                            + (multiplies() ? "multiplies by " + amount(0).substring(1) : "adds " + amount(0)));
        }
        List<String> phrases = filled().stream()
                .map(region -> ModelWords.lead(wording, feature, region) + (shared ? "each " : "") + label(region)
                        + ": " + (settles() ? outcome(region, 1) : amount(region)))
                .collect(Collectors.toCollection(ArrayList::new));
        long inside = effect.utilities().stream().mapToLong(Utility::rows).sum();
        if (settles() && inside > 0 && inside < model.provenance().rows()) {
            phrases.add("otherwise: " + outcome(0, 0));
        }
        return phrases;
    }

    /** The fewest members in the only region that change the predicted class, or 1 if no number does. */
    private int turning() {
        return IntStream.rangeClosed(1, target.numeric() ? 0 : feature.members().size())
                .filter(count -> !Prediction.of(target, outputs(0, count))
                        .label()
                        .equals(Prediction.of(target, outputs(0, 0)).label()))
                .findFirst()
                .orElse(1);
    }

    private String label(int region) {
        return feature.members().get(0).axes().size() > 1
                ? wording.briefRegion(feature, region)
                : ModelWords.region(wording, feature, region);
    }

    private String outcome(int region, int count) {
        return PredictionWords.of(target, outputs(region, count));
    }

    private double[] outputs(int region, int count) {
        return IntStream.range(0, target.outputs())
                .mapToDouble(output -> model.base().values().get(output) + count * utility(region, output))
                .map(target.link()::output)
                .toArray();
    }

    private boolean multiplies() {
        return target.link() == Target.Link.LOG;
    }

    private String amount(int region) {
        int best = greatest(target.outputs(), output -> utility(region, output));
        return amount(region, best) + (target.outputs() == 1 ? "" : " for " + PredictionWords.label(target, best));
    }

    private String amount(int region, int output) {
        return RoundedNumbers.amount(target, utility(region, output));
    }

    /** The output that a feature moves most, over the training rows. */
    public static int mainOutput(Effect effect) {
        return greatest(effect.utilities().get(0).values().size(), output -> effect.utilities().stream()
                .mapToDouble(
                        utility -> utility.rows() * Math.pow(utility.values().get(output), 2))
                .sum());
    }

    /** A long table: along one number, its ends and every turn that stands out; else its extremes. */
    private List<String> trend() {
        int output = mainOutput(effect);
        String lead = target.outputs() == 1 ? "" : "for " + PredictionWords.label(target, output) + ", ";
        IntFunction<String> at = region ->
                amount(region, output) + " (" + ModelWords.lead(wording, feature, region) + label(region) + ")";
        List<Integer> ranked = filled().stream()
                .sorted(Comparator.comparingDouble(region -> -utility(region, output)))
                .toList();
        List<Integer> steps = steps();
        Turns turns = steps.size() < 2
                ? null
                : Turns.of(
                        steps.stream()
                                .mapToDouble(region -> utility(region, output))
                                .toArray(),
                        Turns.STANDS_OUT);
        if (turns == null || turns.places().isEmpty() || turns.count() > LISTED_TURNS) {
            List<Integer> rising = new ArrayList<>(ranked);
            Collections.reverse(rising);
            return List.of(
                    lead + (turns == null ? "varies" : turns.shape()) + " over " + ranked.size() + " regions",
                    "highest " + extremes(ranked, at),
                    "lowest " + extremes(rising, at));
        }
        List<Integer> along = ranked.stream().filter(steps::contains).toList();
        List<String> phrases = steps.stream()
                .filter(region -> turns.places().contains(steps.indexOf(region))
                        || (!turns.steady()
                                && (region.equals(along.get(0)) || region.equals(along.get(along.size() - 1)))))
                .map(at::apply)
                .collect(Collectors.toCollection(ArrayList::new));
        if (phrases.size() == 2) {
            phrases.set(0, lead + turns.shape() + " from " + phrases.get(0) + " to " + phrases.remove(1));
        } else {
            phrases.set(0, lead + turns.shape() + ": " + phrases.get(0));
        }
        filled().stream()
                .filter(region -> !steps.contains(region))
                .forEach(region -> phrases.add(label(region) + ": " + amount(region, output)));
        return phrases;
    }

    private String extremes(List<Integer> ranked, IntFunction<String> at) {
        List<Integer> first = ranked.subList(0, LISTED_EXTREMES);
        boolean brief = first.stream().allMatch(region -> label(region).length() <= BRIEF_LETTERS);
        return first.stream().limit(brief ? LISTED_EXTREMES : 1).map(at::apply).collect(Collectors.joining(", "));
    }

    /** For a table over one number, its regions from the lowest up, without the one for missing values. Else none. */
    private List<Integer> steps() {
        TreeMap<Double, Integer> steps = new TreeMap<>();
        for (int region : filled()) {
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
