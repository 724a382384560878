package lamina.explain.report;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.explain.CorrectionGroup;
import lamina.explain.EffectWords;
import lamina.explain.ModelWords;
import lamina.explain.RoundedNumbers;
import lamina.explain.picture.FeaturePictures;
import lamina.explain.picture.Picture;
import lamina.explain.picture.SizePlot;
import lamina.model.Model;
import lamina.model.provenance.Provenance;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.Wording;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** A model as one HTML page, which runs no script and loads nothing. */
public final class Report {
    private static final int CONTENTS = 12;

    private Report() {}

    /** All that the template reads. */
    record Page(
            String target,
            boolean numeric,
            String task,
            String found,
            String scale,
            String estimate,
            List<Headline> headlines,
            String sum,
            String base,
            List<FeatureCard> features,
            CorrectionGroup corrections,
            @Nullable Picture sizes,
            @Nullable Performance performance,
            List<ExpertRule> expertRules,
            List<String> hardKnowledge,
            List<String> settings,
            Provenance provenance) {
        List<FeatureCard> foremost() {
            return features.subList(0, Math.min(CONTENTS, features.size()));
        }

        /** How many features the contents leave out, or nothing. */
        String further() {
            return features.size() > CONTENTS ? Names.count(features.size() - CONTENTS, "more feature") : "";
        }

        String aboutCorrections() {
            return CorrectionGroup.MEANING + " They read " + String.join(", ", corrections.columns()) + ".";
        }

        /** Whether there is room for larger pictures on the first screen. */
        boolean few() {
            return features.size() <= CONTENTS / 2;
        }

        boolean anyVerdict() {
            return !provenance.rules().knowledge().isEmpty();
        }

        boolean anyExpertRule() {
            return !expertRules.isEmpty();
        }

        boolean anyHardKnowledge() {
            return !hardKnowledge.isEmpty();
        }

        boolean anyFeature() {
            return !features.isEmpty();
        }
    }

    record ExpertRule(RulePlace rule, String fired, boolean idle, List<String> findings, String text) {}

    /** The page, with the model's scores on some rows if they are given. */
    public static String of(Model model, @Nullable Performance performance) {
        Wording wording = Wording.in(model);
        FeaturePictures pictures = new FeaturePictures(model);
        RuleRecord rules = model.provenance().rules();
        List<String> outputs = ModelWords.headings(model.target());
        Page page = new Page(
                model.target().name(),
                model.target().numeric(),
                ModelWords.task(model),
                ModelWords.features(model),
                EffectWords.scale(model.target()),
                ModelWords.estimate(model),
                Headline.of(model),
                ModelWords.SUM,
                IntStream.range(0, outputs.size())
                        .mapToObj(at ->
                                RoundedNumbers.signed(model.base().values().get(at), 3) + " for " + outputs.get(at))
                        .collect(Collectors.joining(", ")),
                IntStream.range(0, model.effects().size())
                        .filter(at -> !model.effects().get(at).correction())
                        .mapToObj(at -> FeatureCard.of(model, wording, pictures, at, performance))
                        .toList(),
                CorrectionGroup.of(model),
                SizePlot.of(model).orElse(null),
                performance,
                rules.outcomes().stream()
                        .map(outcome -> new ExpertRule(
                                outcome.rule(),
                                ModelWords.fired(outcome),
                                outcome.firings() == 0,
                                outcome.findings().stream()
                                        .filter(finding -> rules.knowledge().stream()
                                                .noneMatch(one -> finding.startsWith(one.verdict() + ": ")))
                                        .toList(),
                                FeatureCard.text(rules, outcome.rule())))
                        .toList(),
                rules.hardKnowledge(),
                model.provenance().settings().entrySet().stream()
                        .map(entry -> entry.getKey() + " = " + entry.getValue())
                        .toList(),
                model.provenance());
        return new DefaultMustacheFactory("lamina/explain")
                .compile("report.html")
                .execute(new StringWriter(), page)
                .toString();
    }
}
