package lamina.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Utility;
import lamina.model.wording.Wording;

/** What {@code show} prints: every feature whole, so that a reader can redo a prediction by hand. */
public final class Listing {
    static final int DIGITS = 5;
    private static final String INDENT = "    ";

    private Listing() {}

    public static String of(Model model) {
        Wording wording = Wording.in(model);
        Screen lines = new Screen().fold("", Overview.task(model)).fold("", Overview.features(model));
        if (!model.effects().isEmpty()) {
            lines.fold("", Influence.scale(model.target()) + " " + Overview.SUM)
                    .add("")
                    .add("base");
            lines.table(INDENT, List.of(cells(Overview.headings(model.target()), "rows", ""), row(model.base(), "")));
        }
        Corrections.features(model).forEach(effect -> lines.add("").add(feature(model, wording, effect)));
        Corrections corrections = Corrections.of(model);
        if (corrections.any()) {
            lines.add("").fold("", corrections.words() + ". " + Corrections.MEANING);
            corrections.effects().forEach(effect -> lines.add("").add(feature(model, wording, effect)));
        }
        List<String> hard = model.provenance().rules().hardKnowledge();
        if (!hard.isEmpty()) {
            lines.add("").add("Hard knowledge in force:");
            hard.forEach(fact -> lines.fold("  - ", fact));
        }
        return lines.add(Overview.outcomes(model))
                .add("")
                .fold("", Overview.estimate(model))
                .toString();
    }

    private static Screen feature(Model model, Wording wording, Effect effect) {
        Feature feature = effect.feature();
        Screen lines = Overview.heading(wording, effect).add(INDENT + Overview.origin(effect));
        Parts.of(model, wording, feature).forEach(part -> lines.fold(INDENT + "where ", part.toString()));
        String production = Overview.production(wording, effect);
        if (!production.isEmpty()) {
            lines.fold(INDENT + "group: ", INDENT + "  ", production);
        }
        if (feature.specifiers().size() > 1) {
            List<String> members =
                    feature.specifiers().stream().map(wording::member).toList();
            lines.list(INDENT + "members: ", members, ",", Integer.MAX_VALUE);
        }
        List<List<String>> table = new ArrayList<>();
        table.add(cells(Overview.headings(model.target()), "rows", Overview.regionHeading(feature)));
        for (int region = 0; region < feature.regions().size(); region++) {
            table.add(row(
                    effect.utilities().get(region),
                    Overview.lead(wording, feature, region) + Overview.region(wording, feature, region)));
        }
        if (effect.average().stream().anyMatch(value -> value != 0)) {
            table.add(cells(
                    effect.average().stream()
                            .map(value -> Figures.signed(value, DIGITS))
                            .toList(),
                    "",
                    "(the average row, in all)"));
        }
        return lines.table(INDENT, table);
    }

    private static List<String> row(Utility utility, String region) {
        return cells(
                utility.values().stream()
                        .map(value -> Figures.signed(value, DIGITS))
                        .toList(),
                Long.toString(utility.rows()),
                region);
    }

    private static List<String> cells(List<String> outputs, String rows, String region) {
        return Stream.concat(outputs.stream(), Stream.of(rows, region)).toList();
    }
}
