package lamina.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.provenance.Coverage;
import lamina.model.wording.NamedParts;
import lamina.model.wording.Wording;

/** What {@code show} prints: every feature whole, so that a reader can redo a prediction by hand. */
public final class Listing {
    static final int DIGITS = 5;
    private static final String INDENT = "    ";

    private Listing() {}

    public static String of(Model model) {
        Wording wording = Wording.in(model);
        TerminalText lines = new TerminalText().fold("", ModelWords.task(model)).fold("", ModelWords.features(model));
        if (!model.effects().isEmpty()) {
            lines.fold("", EffectWords.scale(model.target()) + " " + ModelWords.SUM + fractions(model))
                    .add("")
                    .add("base");
            lines.table(INDENT, List.of(cells(ModelWords.headings(model.target()), "rows", ""), row(model.base(), "")));
        }
        CorrectionGroup.features(model).forEach(effect -> lines.add("").add(feature(model, wording, effect)));
        CorrectionGroup corrections = CorrectionGroup.of(model);
        if (corrections.any()) {
            lines.add("").fold("", corrections.words() + ". " + CorrectionGroup.MEANING);
            corrections.effects().forEach(effect -> lines.add("").add(feature(model, wording, effect)));
        }
        List<String> hard = model.provenance().rules().hardKnowledge();
        if (!hard.isEmpty()) {
            lines.add("").add("Hard knowledge in force:");
            hard.forEach(fact -> lines.fold("  - ", fact));
        }
        return lines.add(ModelWords.outcomes(model))
                .add("")
                .fold("", ModelWords.estimate(model))
                .toString();
    }

    private static TerminalText feature(Model model, Wording wording, Effect effect) {
        Feature feature = effect.feature();
        TerminalText lines = ModelWords.heading(model, wording, effect).add(INDENT + ModelWords.origin(effect));
        NamedParts.of(model, wording, feature).forEach(part -> lines.fold(INDENT + "where ", part.toString()));
        if (!effect.correction()) {
            MotifWeights.list(feature, INDENT, lines);
        }
        String production = ModelWords.production(wording, effect);
        if (!production.isEmpty()) {
            lines.fold(INDENT + "group: ", INDENT + "  ", production);
        }
        if (feature.specifiers().size() > 1) {
            List<String> members =
                    feature.specifiers().stream().map(wording::member).toList();
            lines.list(INDENT + "members: ", members, ",", Integer.MAX_VALUE);
        }
        Optional<CurveWords> curve = CurveWords.of(model, wording, effect);
        if (curve.isPresent()) {
            lines.list(INDENT, new EffectWords(model, wording, effect).phrases(), ";", Integer.MAX_VALUE);
        }
        Optional<Term> exposure = Wording.exposure(feature);
        if (exposure.isPresent()) {
            Term floor = feature.members()
                    .get(0)
                    .axes()
                    .get(0)
                    .parts()
                    .get(0)
                    .parts()
                    .get(1);
            double shift = curve.orElseThrow().utility(0)
                    - curve.orElseThrow().curve().knots().get(0);
            return lines.fold(
                    INDENT,
                    "It adds the logarithm of " + wording.term(exposure.get()) + ", taken to be at least "
                            + wording.term(floor) + ", and then "
                            + RoundedNumbers.signed(shift, DIGITS) + ".");
        }
        List<List<String>> table = new ArrayList<>();
        table.add(cells(ModelWords.headings(model.target()), "rows", ModelWords.regionHeading(feature)));
        for (int region = 0; region < feature.cells(); region++) {
            table.add(row(effect.utilities().get(region), ModelWords.cell(wording, feature, region)));
        }
        if (effect.average().stream().anyMatch(value -> value != 0)) {
            table.add(cells(
                    effect.average().stream()
                            .map(value -> RoundedNumbers.signed(value, DIGITS))
                            .toList(),
                    "",
                    "(the average row, in all)"));
        }
        if (effect.utilities().get(0).errors() != null && model.target().outputs() == 1) {
            for (int line = 0; line < table.size(); line++) {
                List<String> widened = new ArrayList<>(table.get(line));
                widened.add(
                        1,
                        line == 0
                                ? "error"
                                : line > feature.cells()
                                        ? ""
                                        : RoundedNumbers.rounded(
                                                effect.utilities().get(line - 1).error(0), 2));
                table.set(line, widened);
            }
        }
        lines.table(INDENT, table);
        curve.ifPresent(words -> lines.fold(INDENT, words.rule()));
        return lines;
    }

    private static List<String> row(Utility utility, String region) {
        return cells(
                utility.values().stream()
                        .map(value -> RoundedNumbers.signed(value, DIGITS))
                        .toList(),
                Long.toString(utility.rows()),
                region);
    }

    private static List<String> cells(List<String> outputs, String rows, String region) {
        return Stream.concat(outputs.stream(), Stream.of(rows, region)).toList();
    }

    private static String fractions(Model model) {
        Map<String, Coverage> coverage = model.provenance().coverage();
        return model.columns().stream()
                        .anyMatch(column -> coverage.containsKey(column)
                                && coverage.get(column).whole())
                ? " Where a table lists whole numbers, a fraction counts as the next one up."
                : "";
    }
}
