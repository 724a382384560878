package lamina.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.explain.signal.ShapeSites;
import lamina.model.Effect;
import lamina.model.Evaluator;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.Prediction;
import lamina.model.Scorer;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.file.JsonLayout;
import lamina.model.wording.Wording;
import lamina.table.Names;
import lamina.table.Row;
import org.apache.commons.lang3.StringUtils;

/** What {@code why MODEL --row N} prints: one prediction as a sum, and the members that matched. */
public final class RowExplanation {
    private static final int LISTED_MEMBERS_LINES = 6;
    private static final int DIGITS = 6;
    private static final int ALL_DIGITS = 17;

    private final Model model;
    private final Wording wording;
    private final Row cells;
    private final Row row;
    private final double[] average;
    private final long number;
    private final double[] sums;
    private final double[] outputs;
    private final double[] parts;
    private final Prediction prediction;

    /** For a row that has this number in its file, in the form that {@link Evaluator} describes. */
    public RowExplanation(Model model, double[] encoded, long number) {
        this.model = model;
        this.wording = Wording.in(model);
        this.number = number;
        this.cells = Evaluator.cells(model, encoded);
        this.row = PlainEvaluator.read(model, cells);
        this.average = model.average();
        Scorer scorer = Evaluator.of(model).scorer();
        this.outputs = scorer.outputs(encoded).clone();
        this.parts = scorer.parts(encoded).clone();
        this.sums = average.clone();
        IntStream.range(0, parts.length).forEach(at -> sums[at % sums.length] += parts[at]);
        this.prediction = Prediction.of(model.target(), outputs);
    }

    public String text() {
        Target target = model.target();
        List<Integer> shown = shownOutputs();
        TerminalText lines = new TerminalText()
                .fold("", "Prediction for row " + number + ": " + PredictionWords.of(target, outputs) + ".");
        lines.fold(
                        "",
                        EffectWords.scale(target)
                                + (shown.size() < outputs.length
                                        ? " Shown are the predicted class and its nearest rival."
                                        : ""))
                .add("");
        List<String> names = ModelWords.headings(target);
        int width = Math.max(
                target.numeric() ? 13 : 11,
                shown.stream().mapToInt(at -> names.get(at).length()).max().orElse(0));
        Function<IntFunction<String>, String> cells = cell -> shown.stream()
                .map(at -> StringUtils.leftPad(cell.apply(at), width) + "  ")
                .collect(Collectors.joining());
        lines.add(cells.apply(names::get)).add(cells.apply(at -> figure(average[at])) + "base: the average row");
        double[] corrected = new double[outputs.length];
        for (int index = 0; index < model.effects().size(); index++) {
            Effect effect = model.effects().get(index);
            int first = index * outputs.length;
            if (effect.correction()) {
                Arrays.setAll(corrected, at -> corrected[at] + parts[first + at]);
                continue;
            }
            String lead = cells.apply(at -> figure(parts[first + at]));
            lines.fold(lead + effect.name() + " ", wording.feature(effect.feature()));
            matches(effect, " ".repeat(lead.length() + 3), lines);
        }
        CorrectionGroup corrections = CorrectionGroup.of(model);
        if (corrections.any()) {
            lines.add(cells.apply(at -> figure(corrected[at]))
                    + Names.count(corrections.effects().size(), "small correction"));
        }
        lines.add(cells.apply(at -> "-".repeat(width))).add(cells.apply(at -> figure(sums[at])) + "sum");
        if (!target.numeric()) {
            lines.add(cells.apply(at -> figure(prediction.probabilities()[outputs.length == 1 ? 1 : at])
                            .substring(1)) + "probability");
        } else if (sums[0] != outputs[0] && Double.isFinite(outputs[0])) {
            lines.add(cells.apply(at -> RoundedNumbers.rounded(outputs[0], 6))
                    + (target.link() == Target.Link.LOG ? "prediction: exp(sum)" : "prediction: never below 0"));
        }
        return lines.toString();
    }

    private String figure(double value) {
        return model.target().numeric() ? RoundedNumbers.signed(value, 6) : String.format(Locale.ROOT, "%+.4f", value);
    }

    private List<Integer> shownOutputs() {
        if (outputs.length <= 3) {
            return IntStream.range(0, outputs.length).boxed().toList();
        }
        int predicted = (int) prediction.value();
        return List.of(
                predicted,
                EffectWords.greatest(outputs.length, at -> at == predicted ? Double.NEGATIVE_INFINITY : outputs[at]));
    }

    private void matches(Effect effect, String indent, TerminalText lines) {
        Feature feature = effect.feature();
        long unknown = feature.members().stream()
                .filter(member -> PlainEvaluator.unknown(model, effect, member, cells))
                .count();
        int before = lines.size();
        if (unknown > 0) {
            lines.fold(
                    indent,
                    (feature.members().size() == 1
                                    ? "it reads a new or undefined value, and counts"
                                    : Names.count(unknown, "member") + " with a new value, counted")
                            + " as average");
        } else if (feature.members().size() == 1) {
            only(effect, indent, lines);
        }
        if (feature.members().size() == 1) {
            return;
        }
        IntStream.range(0, feature.regions().size()).forEach(region -> members(feature, region, indent, lines));
        if (lines.size() == before) {
            lines.add(indent + "no member matches");
        }
    }

    /** What a feature of one member found: its values, its region, and what the values were computed from. */
    private void only(Effect effect, String indent, TerminalText lines) {
        Feature feature = effect.feature();
        Member member = feature.members().get(0);
        int region = PlainEvaluator.region(feature, member, row);
        List<String> each = rounded(feature, member);
        String values = String.join(", ", each);
        String found = region == Feature.NO_REGION ? "" : ModelWords.region(wording, feature, region);
        String verdict = feature.regions().size() == 1
                ? found.isEmpty() ? "does not hold" : "holds"
                : found.isEmpty() ? "in no region" : "falls in [" + found + "]";
        Optional<CurveWords> curve = CurveWords.of(model, wording, effect);
        if (curve.isPresent()
                && onCurve(feature, region)
                && PlainEvaluator.value(member.axes().get(0), row) instanceof Double place) {
            Term over = Wording.over(feature);
            String value = Wording.logarithmic(feature) ? wording.place(feature, place) : each.get(0);
            lines.fold(
                    indent,
                    "here " + wording.term(over) + " = " + value + ": "
                            + curve.get().position(place));
        } else {
            lines.fold(indent, "here " + values + (values.equals(found) ? "" : ": " + verdict));
        }
        List<ShapeSites> shapes = ShapeSites.of(feature, row);
        shapes.forEach(shape -> shape.describe(indent, lines));
        Set<String> slid = ShapeSites.columns(shapes);
        MotifSites sites = new MotifSites(feature, row);
        sites.describe(indent, lines);
        Optional<Term.Count> counted = counted(feature);
        if (counted.isPresent()) {
            members(counted.get().of(), counted.get().region(), indent, lines);
        } else if (!member.axes().stream().allMatch(Term.Input.class::isInstance)) {
            List<String> cells = member.columns().stream()
                    .filter(column -> !slid.contains(column))
                    .filter(column -> !sites.reads(column))
                    .map(column -> Wording.text(column) + " = " + values(Member.of(new Term.Input(column))))
                    .toList();
            if (!cells.isEmpty()) {
                lines.list(indent + "from ", cells, ",", LISTED_MEMBERS_LINES);
            }
        }
    }

    private static boolean onCurve(Feature feature, int region) {
        return feature.curve() != null && region == feature.regions().size() - 1;
    }

    /** The count that a feature is a table over, if it is one. */
    private static Optional<Term.Count> counted(Feature feature) {
        return feature.specifiers().equals(feature.members())
                ? Optional.empty()
                : Optional.of((Term.Count) feature.members().get(0).axes().get(0));
    }

    private void members(Feature feature, int region, String indent, TerminalText lines) {
        boolean curve = onCurve(feature, region);
        List<String> matched = matched(feature, region)
                .map(member ->
                        wording.member(member) + (curve ? " = " + String.join(", ", rounded(feature, member)) : ""))
                .toList();
        if (!matched.isEmpty()) {
            lines.list(
                    indent + (curve ? "on the curve: " : "[" + wording.step(feature, region) + "] at "),
                    matched,
                    ",",
                    LISTED_MEMBERS_LINES);
        }
    }

    private Stream<Member> matched(Feature feature, int region) {
        return feature.members().stream()
                .filter(member -> PlainEvaluator.region(feature, member, row) == region
                        && model.effects().stream()
                                .noneMatch(effect -> effect.feature().equals(feature)
                                        && PlainEvaluator.unknown(model, effect, member, cells)));
    }

    private String values(Member member) {
        return member.axes().stream()
                .map(axis -> wording.value(axis, PlainEvaluator.value(axis, row)))
                .collect(Collectors.joining(", "));
    }

    /** A member's values. Computed ones are rounded, but never into another region. */
    private List<String> rounded(Feature feature, Member member) {
        List<Term> axes = member.axes();
        var exact = PlainEvaluator.point(member, row);
        var shown = exact.clone();
        for (int digits = DIGITS; digits <= ALL_DIGITS; digits++) {
            for (int axis = 0; axis < exact.length; axis++) {
                if (exact[axis] instanceof Double number
                        && RoundedNumbers.isComputed(wording, axes.get(axis), number)) {
                    shown[axis] = RoundedNumbers.round(number, digits);
                }
            }
            if (feature.regionAt(shown) == feature.regionAt(exact)) {
                break;
            }
        }
        return IntStream.range(0, axes.size())
                .mapToObj(axis -> wording.value(axes.get(axis), shown[axis]))
                .toList();
    }

    public String json() {
        ObjectNode root = ListingJson.root().put("row", number);
        if (model.target().numeric()) {
            root.put("prediction", prediction.value());
        } else {
            ObjectNode probabilities =
                    root.put("prediction", prediction.label()).putObject("probabilities");
            List<String> classes = model.target().classes();
            IntStream.range(0, classes.size())
                    .forEach(at -> probabilities.put(classes.get(at), prediction.probabilities()[at]));
        }
        ModelWords.outputs(model.target()).forEach(root.putArray("outputs")::add);
        Arrays.stream(average).forEach(root.putArray("base")::add);
        ArrayNode features = root.putArray("features");
        for (int index = 0; index < model.effects().size(); index++) {
            Feature feature = model.effects().get(index).feature();
            ObjectNode node = features.addObject()
                    .put("name", model.effects().get(index).name())
                    .put("definition", wording.feature(feature));
            Arrays.stream(parts, index * outputs.length, (index + 1) * outputs.length)
                    .forEach(node.putArray("part")::add);
            ArrayNode matched = node.putArray("matched");
            IntStream.range(0, feature.regions().size()).forEach(region -> json(feature, region, matched));
            new MotifSites(feature, row).json(node);
            counted(feature).ifPresent(count -> json(count.of(), count.region(), node.putArray("counted")));
            ShapeSites.json(ShapeSites.of(feature, row), node);
        }
        Arrays.stream(sums).forEach(root.putArray("sum")::add);
        return JsonLayout.of(root);
    }

    private void json(Feature feature, int region, ArrayNode list) {
        matched(feature, region).forEach(member -> {
            ObjectNode node = list.addObject();
            member.columns().forEach(node.putArray("member")::add);
            node.put("sign", member.sign())
                    .put("values", values(member))
                    .put("region", wording.region(feature, region));
        });
    }
}
