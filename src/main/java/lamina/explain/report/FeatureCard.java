package lamina.explain.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.explain.CurveWords;
import lamina.explain.EffectWords;
import lamina.explain.Lineage;
import lamina.explain.ModelWords;
import lamina.explain.NamedParts;
import lamina.explain.RoundedNumbers;
import lamina.explain.picture.BoardPlot;
import lamina.explain.picture.CurvePlot;
import lamina.explain.picture.Picture;
import lamina.explain.picture.TablePlot;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.provenance.Firing;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.Wording;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** One feature, as the report shows it. */
record FeatureCard(
        int number,
        String name,
        String definition,
        String share,
        long barLength,
        String without,
        String origin,
        List<String> influence,
        List<NamedParts.Part> parts,
        String production,
        List<String> members,
        List<Picture> pictures,
        Regions table,
        List<Step> lineage) {
    private static final int OPEN_REGIONS = 12;

    /** The table of utilities, which is its own plot while it is small. */
    record Regions(boolean open, String title, String heading, List<String> outputs, List<Line> lines) {}

    record Line(String region, long rows, List<Bar> bars) {}

    /** A utility, and the length of its bar as a percentage of its cell, from the middle. */
    record Bar(String value, boolean positive, long length) {}

    /** The firings of one rule in a lineage. */
    record Step(RulePlace rule, boolean expert, String times, List<Fired> firings, String text) {}

    record Fired(int number, String parents, List<String> matched, List<String> made) {}

    static FeatureCard of(
            Model model, Wording wording, BoardPlot boards, int index, @Nullable Performance performance) {
        Effect effect = model.effects().get(index);
        Feature feature = effect.feature();
        Optional<Picture> plot = CurveWords.of(model, wording, effect)
                .map(curve -> CurvePlot.of(
                        curve,
                        performance == null ? List.of() : performance.dots().getOrDefault(effect.name(), List.of())))
                .or(() -> feature.regions().size() > OPEN_REGIONS
                        ? TablePlot.of(model.target(), wording, effect)
                        : Optional.empty());
        List<Picture> pictures = Stream.concat(boards.of(wording, feature).stream(), plot.stream())
                .toList();
        EffectWords influence = new EffectWords(model, wording, effect);
        return new FeatureCard(
                index + 1,
                effect.name(),
                wording.feature(feature),
                ModelWords.share(effect),
                Math.round(100 * effect.share()),
                performance == null ? "" : performance.without().get(index),
                ModelWords.origin(effect),
                influence.tellsMore() ? influence.phrases() : List.of(),
                NamedParts.of(model, wording, feature),
                ModelWords.production(wording, effect),
                feature.specifiers().size() > 1
                        ? feature.specifiers().stream().map(wording::member).toList()
                        : List.of(),
                pictures,
                regions(
                        model.target(),
                        wording,
                        effect,
                        pictures.isEmpty() || (feature.curve() == null && feature.cells() <= OPEN_REGIONS)),
                lineage(model.provenance().rules(), effect.origin().lineage()));
    }

    /** Many members on a board speak for themselves, and their names can wait behind a click. */
    boolean membersOpen() {
        return pictures.isEmpty() && members.size() <= 2 * OPEN_REGIONS;
    }

    boolean shared() {
        return !members.isEmpty();
    }

    int memberCount() {
        return members.size();
    }

    private static Regions regions(Target target, Wording wording, Effect effect, boolean open) {
        Feature feature = effect.feature();
        double largest = effect.utilities().stream()
                .flatMap(utility -> utility.values().stream())
                .mapToDouble(Math::abs)
                .reduce(Double.MIN_NORMAL, Math::max);
        List<Line> lines = IntStream.range(0, feature.cells())
                .mapToObj(region -> new Line(
                        ModelWords.cell(wording, feature, region),
                        effect.utilities().get(region).rows(),
                        effect.utilities().get(region).values().stream()
                                .map(value -> new Bar(
                                        RoundedNumbers.signed(value, 3),
                                        value > 0,
                                        Math.round(50 * Math.abs(value) / largest)))
                                .toList()))
                .toList();
        return new Regions(
                open,
                Names.count(
                        lines.size(),
                        feature.curve() == null ? "region" : feature.regions().size() == 1 ? "knot" : "row"),
                ModelWords.regionHeading(feature),
                ModelWords.headings(target),
                lines);
    }

    private static List<Step> lineage(RuleRecord rules, List<Firing> firings) {
        Map<RulePlace, List<Fired>> byRule = new LinkedHashMap<>();
        for (int at = 0; at < firings.size(); at++) {
            Firing firing = firings.get(at);
            byRule.computeIfAbsent(firing.rule(), rule -> new ArrayList<>())
                    .add(new Fired(at + 1, Lineage.numbers(firing.parents()), firing.matched(), firing.made()));
        }
        List<Step> steps = new ArrayList<>();
        byRule.forEach((rule, fired) -> steps.add(new Step(
                rule, Lineage.expert(rules, rule), Names.count(fired.size(), "firing"), fired, text(rules, rule))));
        return steps;
    }

    static String text(RuleRecord rules, RulePlace rule) {
        return rules.texts().stream()
                .filter(text -> text.rule().equals(rule))
                .map(RuleRecord.Text::text)
                .findFirst()
                .orElse("");
    }
}
