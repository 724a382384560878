package lamina.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import lamina.expert.apply.ExpertKnowledge;
import lamina.expert.apply.Hint;
import lamina.expert.verdict.HintTrial;
import lamina.expert.verdict.Verdict;
import lamina.fit.Study;
import lamina.model.provenance.Judgement;
import lamina.model.provenance.Origin;
import lamina.model.provenance.RulePlace;
import lamina.select.Candidate;
import lamina.table.Names;
import org.apache.commons.lang3.StringUtils;

/** Puts the verdicts on an expert's soft knowledge into the model's record, and into lines for the summary. */
final class VerdictRecorder {
    private static final List<String> ORDER = List.of("adds", "contradicted", "explained", "none", "untried");

    /** Of more with one verdict from one rule, only the names are listed. */
    private static final int SPELT_OUT = 4;

    private final Function<Object, RulePlace> maker;
    private final Map<Hint, Judgement> judgements = new LinkedHashMap<>();

    /** The features are given under their names. */
    VerdictRecorder(
            ExpertKnowledge knowledge,
            List<Verdict> verdicts,
            Study study,
            Map<Candidate, String> features,
            Function<Object, RulePlace> maker) {
        this.maker = maker;
        Map<Hint, Verdict> given = new HashMap<>();
        verdicts.forEach(verdict -> given.put(verdict.trial().hint(), verdict));
        for (Hint hint : knowledge.allHints()) {
            Verdict verdict = given.get(hint);
            String bans = hint.bans().stream()
                    .map(ban -> ban.describe() + " (" + maker.apply(ban).file() + ":"
                            + maker.apply(ban).line() + ")")
                    .collect(Collectors.collectingAndThen(Collectors.toList(), all -> RuleRecorder.few(all, "; ")));
            HintTrial trial = verdict == null ? new HintTrial(hint, List.of(), 0, 0, 0, 0, 0, "") : verdict.trial();
            String evidence = verdict == null
                    ? hint.triable(study)
                            ? "No rule gave a verdict on it."
                            : "Not tried, since " + (bans.isEmpty() ? hint.lack() : bans) + "."
                    : verdict.evidence() + (bans.isEmpty() ? "" : " Part of it was not tried, since " + bans + ".");
            judgements.put(
                    hint,
                    new Judgement(
                            hint.kind().equals("Position") ? "layout" : hint.name(),
                            hint.kind(),
                            hint.describe(),
                            maker.apply(hint.facts().get(0)),
                            verdict == null ? "untried" : verdict.name(),
                            evidence,
                            features.keySet().stream()
                                    .filter(feature -> !feature.method().equals(Origin.BOOSTING)
                                            && !trial.features().isEmpty()
                                            && (hint.defines()
                                                    || knowledge.hints().contains(hint)
                                                    || (verdict != null
                                                            && List.of("adds", "explained")
                                                                    .contains(verdict.name())))
                                            && hint.inspired(feature))
                                    .map(features::get)
                                    .toList(),
                            rounded(trial.worth()),
                            rounded(trial.alone()),
                            rounded(trial.against())));
        }
    }

    private static double rounded(double nats) {
        return Double.isFinite(nats) ? Math.rint(10 * nats) / 10 + 0.0 : 0;
    }

    List<Judgement> judgements() {
        return List.copyOf(judgements.values());
    }

    /** Adds each rule's lines, the weightiest verdicts first. */
    void addTo(Map<RulePlace, List<String>> findings) {
        Map<RulePlace, Map<String, List<Judgement>>> byRule = new LinkedHashMap<>();
        judgements.entrySet().stream()
                .sorted(Comparator.comparingInt(
                        entry -> ORDER.indexOf(entry.getValue().verdict())))
                .forEach(entry -> entry.getKey().facts().stream()
                        .map(maker)
                        .distinct()
                        .forEach(rule -> byRule.computeIfAbsent(rule, unused -> new LinkedHashMap<>())
                                .computeIfAbsent(entry.getValue().verdict(), unused -> new ArrayList<>())
                                .add(entry.getValue())));
        byRule.forEach(
                (rule, own) -> own.values().forEach(alike -> findings.computeIfAbsent(rule, unused -> new ArrayList<>())
                        .addAll(lines(alike))));
    }

    private static List<String> lines(List<Judgement> alike) {
        String verdict = alike.get(0).verdict();
        int spelt = alike.size() <= SPELT_OUT ? alike.size() : verdict.equals("none") ? 1 : SPELT_OUT - 1;
        List<Judgement> sorted = alike.stream()
                .sorted(Comparator.comparingDouble(one -> verdict.equals("adds") ? -one.worth() : 0))
                .toList();
        List<String> lines = new ArrayList<>();
        for (Judgement one : sorted.subList(0, spelt)) {
            lines.add(
                    verdict.equals("untried")
                            ? one.claim() + ": " + StringUtils.uncapitalize(StringUtils.chop(one.evidence()))
                            : verdict + ": " + one.claim()
                                    + (one.features().isEmpty()
                                            ? ""
                                            : " (in " + RuleRecorder.few(one.features(), ", ") + ")")
                                    + ". "
                                    + one.evidence());
        }
        if (spelt < sorted.size()) {
            lines.add(verdict + ": also "
                    + RuleRecorder.few(
                            sorted.stream()
                                    .skip(spelt)
                                    .map(one -> Names.quote(one.subject()))
                                    .toList(),
                            ", ")
                    + ". The report has the evidence on each.");
        }
        return lines;
    }
}
