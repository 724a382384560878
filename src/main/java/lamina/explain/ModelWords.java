package lamina.explain;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.explain.signal.SignalColumns;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.provenance.Estimate;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import lamina.model.provenance.Provenance;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.Wording;
import lamina.table.Names;
import org.apache.commons.lang3.math.NumberUtils;

/** The sentences about a model as a whole, which the summary, {@code show} and the report share. */
public final class ModelWords {
    public static final String SUM =
            "A prediction starts from the base. Each member of a feature then adds the numbers of the"
                    + " first region that it falls in, or nothing if it falls in none. A missing value fails every condition"
                    + " that does not name it. A member that reads a value unlike any in training adds its share of the feature's average.";
    private static final int LISTED_CLASSES = 6;

    private ModelWords() {}

    public static String task(Model model) {
        Target target = model.target();
        List<String> classes = target.classes();
        String kind = target.numeric()
                ? "regress"
                : "classify: "
                        + (classes.size() > LISTED_CLASSES
                                ? classes.size() + " classes"
                                : classes.stream().map(Wording::text).collect(Collectors.joining(", ")));
        long sampled = NumberUtils.toLong(model.provenance().settings().get(Provenance.SAMPLED_ROWS));
        Target.Threshold threshold = target.threshold();
        return "Target: " + Wording.text(target.name()) + " (" + kind + "), learned from "
                + Names.count(model.provenance().rows(), "row") + "."
                + (sampled > 0 && sampled < model.provenance().rows()
                        ? " The search saw a sample of " + Names.count(sampled, "row") + "."
                        : "")
                + (threshold == null
                        ? ""
                        : " Predicts " + Wording.text(threshold.label()) + " from probability "
                                + Wording.number(threshold.probability()) + " up.")
                + mistyped(model.provenance().mistyped())
                + loss(model.provenance().settings().getOrDefault("loss", ""));
    }

    private static String loss(String name) {
        String errors =
                switch (name) {
                    case "squared" -> "are of one size, whatever the prediction";
                    case "relative" -> "grow with the prediction, so they count in per cent";
                    case "count" -> "grow with the square root of the prediction, as those of counts do";
                    case "robust" -> "are now and then far larger than usual, and those count less";
                    default -> "";
                };
        return errors.isEmpty() ? "" : " The loss is \"" + name + "\": errors " + errors + ".";
    }

    private static String mistyped(List<Double> targets) {
        return targets.isEmpty()
                ? ""
                : " Left out as mistyped, being far beyond all others: the "
                        + (targets.size() == 1 ? "target " : "targets ")
                        + targets.stream().map(Wording::number).collect(Collectors.joining(", ")) + ".";
    }

    public static String features(Model model) {
        int features = CorrectionGroup.features(model).size();
        CorrectionGroup corrections = CorrectionGroup.of(model);
        if (model.effects().isEmpty()) {
            double[] base = model.base().values().stream()
                    .mapToDouble(model.target().link()::output)
                    .toArray();
            return "No feature found: no pattern that was tried explains more than it costs to describe."
                    + unfinished(model) + " Every row gets the same answer: " + PredictionWords.of(model.target(), base)
                    + ".";
        }
        String shapes = new SignalColumns(model).words();
        return Names.count(features, "feature") + (features <= 1 ? "" : ", most important first")
                + (corrections.any() ? ", and " + corrections.words() : "") + "." + unfinished(model)
                + (shapes.isEmpty() ? "" : " " + shapes);
    }

    private static String unfinished(Model model) {
        List<String> cuts = model.provenance().unfinished();
        return cuts.isEmpty()
                ? ""
                : " The search ran out of budget: " + String.join(", and ", cuts)
                        + "; --effort deep or a higher setting searches further.";
    }

    /** What a caller who reads no summary should still be told: targets left out, a search cut short, and idle rules. */
    public static List<String> cautions(Model model) {
        return Stream.concat(
                        Stream.of(mistyped(model.provenance().mistyped()), unfinished(model)),
                        model.provenance().rules().outcomes().stream()
                                .filter(outcome -> outcome.firings() == 0)
                                .map(outcome -> "Your rule " + RoundedNumbers.rule(outcome.rule()) + " never fired."))
                .map(String::strip)
                .filter(caution -> !caution.isEmpty())
                .toList();
    }

    public static String estimate(Model model) {
        Estimate estimate = model.provenance().estimate();
        Target target = model.target();
        if (estimate == null) {
            return "The score on new rows was not estimated; lamina evaluate measures it on rows of your own.";
        }
        return "Expected " + (target.numeric() ? "R2" : "accuracy") + " on new rows: "
                + RoundedNumbers.score(target, estimate.score()) + " (standard error "
                + RoundedNumbers.score(target, estimate.error())
                + "), against " + RoundedNumbers.score(target, estimate.baseline()) + " for always guessing the "
                + (target.numeric() ? "mean" : "usual answer") + ". Measured by " + estimate.method() + "."
                + Certainty.afterEstimate(model);
    }

    public static String share(Effect effect) {
        return given(effect)
                ? "given"
                : RoundedNumbers.percent(effect.share()) + " of the gain" + (effect.tentative() ? ", tentative" : "");
    }

    /** The gain is measured from a guess that already has the exposure, so that has no share in it. */
    private static boolean given(Effect effect) {
        return effect.origin().method().equals(Origin.GIVEN);
    }

    static TerminalText heading(Model model, Wording wording, Effect effect) {
        return new TerminalText()
                .tagged(
                        String.format(Locale.ROOT, "%-3s ", effect.name()),
                        wording.feature(effect.feature()),
                        share(effect)
                                + Certainty.of(model, effect)
                                        .filter(words -> !given(effect))
                                        .map(words -> ", " + words)
                                        .orElse(""));
    }

    /** What each of a model's outputs is about: the classes, the second of two, or the numeric target. */
    public static List<String> outputs(Target target) {
        return target.numeric()
                ? List.of(target.name())
                : target.classes()
                        .subList(
                                target.classes().size() - target.outputs(),
                                target.classes().size());
    }

    /** The {@link #outputs} as they stand above a column of figures. */
    public static List<String> headings(Target target) {
        return target.outputs() == 1 && !target.numeric() ? List.of(PredictionWords.label(target, 1)) : outputs(target);
    }

    public static String regionHeading(Feature feature) {
        return feature.members().size() > 1 ? "for each member that is" : stepwise(feature) ? "where it is" : "if";
    }

    /** What stands before a region that an earlier one takes rows from. */
    static String lead(Wording wording, Feature feature, int region) {
        boolean otherwise = feature.regions().get(region).conditions().isEmpty();
        return otherwise || wording.unless(feature, region).isEmpty() ? "" : "else, ";
    }

    /** A region or a knot, as a row of the feature's table. */
    public static String cell(Wording wording, Feature feature, int cell) {
        int last = feature.regions().size() - 1;
        return (cell > last ? "" : lead(wording, feature, cell))
                + (feature.curve() == null ? region(wording, feature, cell) : wording.cell(feature, cell));
    }

    /** A region under its {@link #regionHeading}. */
    static String region(Wording wording, Feature feature, int region) {
        return stepwise(feature) ? wording.step(feature, region) : wording.region(feature, region);
    }

    /** Whether a feature is a table over the one term that its definition names. */
    private static boolean stepwise(Feature feature) {
        return feature.curve() == null
                && feature.regions().size() > 1
                && feature.members().get(0).axes().size() == 1;
    }

    public static String origin(Effect effect) {
        Level level = effect.origin().level();
        if (given(effect)) {
            return "given by --exposure, not learned";
        }
        return (effect.correction() ? "a correction" : (level == Level.DERIVED ? "" : "a ") + level.label())
                + ", by rule " + RoundedNumbers.rule(effect.origin().rule());
    }

    /** A group as one production, or nothing for a feature that no operators generate. */
    public static String production(Wording wording, Effect effect) {
        List<Member> members = effect.feature().specifiers();
        return effect.origin().operators().isEmpty()
                ? ""
                : wording.member(members.get(0)) + " + {"
                        + String.join(", ", effect.origin().operators()) + "} -> "
                        + Names.count(members.size(), "place");
    }

    public static String fired(RuleRecord.Outcome outcome) {
        return outcome.firings() == 0 ? "never fired" : "fired " + Names.count(outcome.firings(), "time");
    }

    /** What became of each of the expert's rules, or no lines if there were none. */
    public static TerminalText outcomes(Model model) {
        TerminalText lines = new TerminalText();
        List<RuleRecord.Outcome> outcomes = model.provenance().rules().outcomes();
        if (!outcomes.isEmpty()) {
            lines.add("").add("Your rules:");
        }
        for (RuleRecord.Outcome outcome : outcomes) {
            lines.add("  " + RoundedNumbers.rule(outcome.rule()) + ": " + fired(outcome));
            outcome.findings().forEach(finding -> lines.fold("    - ", finding));
        }
        return lines;
    }
}
