package lamina.explain.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.explain.Certainty;
import lamina.explain.EffectWords;
import lamina.explain.Lineage;
import lamina.explain.ModelWords;
import lamina.explain.MotifWeights;
import lamina.explain.RoundedNumbers;
import lamina.explain.picture.FeaturePictures;
import lamina.explain.picture.Picture;
import lamina.explain.picture.SequenceLogo;
import lamina.explain.signal.ExampleRows;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Utility;
import lamina.model.provenance.Firing;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.NamedParts;
import lamina.model.wording.Wording;
import lamina.table.Names;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One feature, as the report shows it. */
record FeatureCard(
        int number,
        String name,
        String definition,
        String share,
        long barLength,
        String certainty,
        boolean unstable,
        Picture thumbnail,
        String without,
        String origin,
        List<String> influence,
        List<NamedParts.Part> parts,
        String production,
        List<String> members,
        List<Picture> pictures,
        Regions table,
        List<Step> lineage,
        List<Step> bookkeeping,
        List<String> updates) {
    private static final int OPEN_REGIONS = FeaturePictures.FEW_REGIONS;
    private static final int LONGEST_RESULT = 160;

    /** The table of utilities, which is its own plot while it is small. */
    record Regions(boolean open, String title, String heading, List<String> outputs, List<Line> lines) {}

    record Line(String region, long rows, List<Bar> bars) {}

    /** A utility, with the length of its bar from the middle, and the start and length of its band, as percentages of its cell. */
    record Bar(String value, boolean positive, long length, long bandStart, long bandLength) {
        static Bar of(double value, double band, double largest) {
            long start = Math.max(0, Math.round(50 + 50 * (value - band) / largest));
            long end = Math.min(100, Math.round(50 + 50 * (value + band) / largest));
            return new Bar(
                    RoundedNumbers.banded(value, band),
                    value > 0,
                    Math.round(50 * Math.abs(value) / largest),
                    start,
                    end - start);
        }
    }

    /** The firings of one rule in a lineage. */
    record Step(RulePlace rule, boolean expert, String times, List<Fired> firings, String text) {
        /** What its last firing made. */
        String result() {
            return StringUtils.abbreviate(
                    String.join("; ", firings.get(firings.size() - 1).made()), "…", LONGEST_RESULT);
        }
    }

    record Fired(int number, String parents, List<String> matched, List<String> made) {}

    static FeatureCard of(
            Model model, Wording wording, FeaturePictures drawn, int index, @Nullable Performance performance) {
        Effect effect = model.effects().get(index);
        Feature feature = effect.feature();
        List<Picture> pictures = Stream.concat(
                        SequenceLogo.of(model, feature, performance == null ? Map.of() : performance.motifs()).stream(),
                        drawn
                                .of(
                                        effect,
                                        performance == null
                                                ? List.of()
                                                : performance.dots().getOrDefault(effect.name(), List.of()))
                                .stream())
                .toList();
        EffectWords influence = new EffectWords(model, wording, effect);
        return new FeatureCard(
                index + 1,
                effect.name(),
                wording.feature(feature),
                ModelWords.share(effect),
                Math.round(100 * effect.share()),
                Certainty.of(model, effect).orElse(""),
                Certainty.unstable(model, effect),
                drawn.thumbnail(effect),
                performance == null ? "" : performance.without().get(index),
                ModelWords.origin(effect),
                Stream.concat(
                                influence.phrases().stream().filter(phrase -> influence.tellsMore()),
                                MotifWeights.brief(feature).stream())
                        .toList(),
                NamedParts.of(model, wording, feature),
                ModelWords.production(wording, effect),
                feature.specifiers().size() > 1
                        ? feature.specifiers().stream().map(wording::member).toList()
                        : List.of(),
                Stream.concat(
                                drawn
                                        .onRows(effect, performance == null ? ExampleRows.NONE : performance.examples())
                                        .stream(),
                                pictures.stream())
                        .toList(),
                regions(
                        model.target(),
                        wording,
                        effect,
                        pictures.isEmpty() || (feature.curve() == null && feature.cells() <= OPEN_REGIONS)),
                steps(model, effect, false),
                steps(model, effect, true),
                new Lineage(model, effect).updates());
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
                        bars(effect.utilities().get(region), 1.25 * largest)))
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

    private static List<Bar> bars(Utility utility, double largest) {
        return IntStream.range(0, utility.values().size())
                .mapToObj(output ->
                        Bar.of(utility.values().get(output), FeaturePictures.BAND * utility.error(output), largest))
                .toList();
    }

    boolean anyBookkeeping() {
        return !bookkeeping.isEmpty();
    }

    /** The steps that formed a feature, or else those that only dealt with its bids. */
    private static List<Step> steps(Model model, Effect effect, boolean bookkeeping) {
        RuleRecord rules = model.provenance().rules();
        Lineage lineage = new Lineage(model, effect);
        List<Firing> firings = effect.origin().lineage();
        Map<RulePlace, List<Fired>> byRule = new LinkedHashMap<>();
        for (int at = 0; at < firings.size(); at++) {
            Firing firing = firings.get(at);
            if (Lineage.bookkeeping(firing) == bookkeeping) {
                String parents = Lineage.numbers(bookkeeping ? firing.parents() : lineage.formers(at));
                byRule.computeIfAbsent(firing.rule(), rule -> new ArrayList<>())
                        .add(new Fired(at + 1, parents, firing.matched(), firing.made()));
            }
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
