package lamina.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.engine.compile.RuleBase;
import lamina.engine.compile.RuleFile;
import lamina.engine.compile.RuleIndex;
import lamina.engine.trace.Trace;
import lamina.expert.Alike;
import lamina.expert.Apart;
import lamina.expert.Forbid;
import lamina.expert.Knowledge;
import lamina.expert.Positive;
import lamina.expert.Primitive;
import lamina.expert.Setting;
import lamina.expert.ValueGroup;
import lamina.expert.Veto;
import lamina.expert.apply.ExpertKnowledge;
import lamina.expert.verdict.Verdict;
import lamina.model.Feature;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.Wording;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.simplify.Dropped;
import lamina.table.Names;
import org.apache.commons.lang3.StringUtils;

/** Records what each of the expert's rules blocked or led to. */
final class RuleRecorder {
    private static final int PRICED_A_ROUND = 16;
    private static final int KEPT_REFUSALS = 40;
    private static final int LISTED = 3;
    private static final int MOST_RECORDED = 2000;
    private static final int LONGEST_WORDING = 200;

    /** What a refusal says when it stands for every feature that reads its columns. */
    static final String ANY_FEATURE = "any feature that reads these columns";

    private final Session session;
    private final RuleBase rules;
    private final Map<RulePlace, Set<Feature>> refused = new HashMap<>();
    private final Map<RulePlace, List<RuleRecord.Refusal>> best = new LinkedHashMap<>();
    private final Map<RulePlace, String> untried = new HashMap<>();

    RuleRecorder(Session session, RuleBase rules) {
        this.session = session;
        this.rules = rules;
    }

    /** The rule behind a veto: the expert's own, or the one that inserted the hard knowledge which was broken. */
    RulePlace judge(Veto veto, ExpertKnowledge knowledge) {
        RulePlace maker = rule(veto);
        return rules.index().entry(maker.name()).expert()
                ? maker
                : knowledge.violations(veto.candidate()).stream()
                        .map(this::rule)
                        .findFirst()
                        .orElse(maker);
    }

    /** Notes a round's vetoes before they are cleared. */
    void note(List<Veto> vetoes, ExpertKnowledge knowledge) {
        Map<Object, Integer> priced = new HashMap<>();
        for (Veto veto : vetoes) {
            RulePlace rule = judge(veto, knowledge);
            Candidate candidate = veto.candidate();
            if (refused.computeIfAbsent(rule, unused -> new HashSet<>()).add(candidate.feature())
                    && priced.merge(List.of(rule, candidate.weak()), 1, Integer::sum) <= PRICED_A_ROUND) {
                List<RuleRecord.Refusal> own = best.computeIfAbsent(rule, unused -> new ArrayList<>());
                double assurance =
                        Double.isFinite(candidate.assurance()) ? Math.rint(10 * candidate.assurance()) / 10 : 0;
                own.add(new RuleRecord.Refusal(
                        StringUtils.abbreviate(Wording.of(candidate.feature()), LONGEST_WORDING),
                        candidate.columns(),
                        assurance,
                        rule,
                        veto.reason(),
                        false));
                own.sort(Comparator.comparingDouble(refusal -> -refusal.assurance()));
                Set<Set<String>> seen = new HashSet<>();
                own.removeIf(refusal -> !seen.add(Set.copyOf(refusal.columns())));
                own.subList(Math.min(own.size(), KEPT_REFUSALS), own.size()).clear();
            }
        }
    }

    /** Notes the facts that came too late for any round. */
    void untried(List<Knowledge> facts, String reason) {
        Knowledge.grouped(Knowledge.class, facts, this::rule)
                .forEach((rule, own) -> untried.put(
                        rule,
                        few(own.stream().map(Knowledge::describe).toList(), "; ") + ": not tried, since " + reason));
    }

    /** What the expert's rules have said before any search. */
    List<RuleRecord.Outcome> statements(List<Knowledge> facts) {
        Map<RulePlace, List<String>> findings = new HashMap<>();
        stated(facts, findings, own -> "");
        Set<Knowledge> checked = new HashSet<>(facts);
        session.facts(Knowledge.class).stream()
                .filter(fact -> !checked.contains(fact))
                .map(this::rule)
                .forEach(rule -> findings.put(rule, List.of("what it says depends on the table's columns")));
        return outcomes(findings);
    }

    /** The record of a finished search, whose features are given under their names, most important first. */
    RuleRecord record(ExpertKnowledge knowledge, Evaluation evaluation, Map<Candidate, String> features) {
        List<Knowledge> hard = knowledge.hard();
        Map<RulePlace, List<String>> findings = new HashMap<>();
        stated(
                hard,
                findings,
                facts -> breaches(facts, knowledge)
                        + in(
                                "; it shaped ",
                                features.keySet().stream()
                                        .filter(feature ->
                                                facts.stream().anyMatch(fact -> knowledge.shaped(fact, feature)))
                                        .toList(),
                                features));
        best.forEach((rule, refusals) -> findings.computeIfAbsent(rule, unused -> new ArrayList<>())
                .add("refused "
                        + Names.count(refused.getOrDefault(rule, Set.of()).size(), "candidate")
                        + (hard.stream().anyMatch(fact -> rule(fact).equals(rule))
                                ? ""
                                : " (" + refusals.get(0).reason() + ")")
                        + ", such as: " + refusals.get(0).candidate() + "; "
                        + Described.assurance(refusals.get(0).assurance())));
        VerdictRecorder verdicts =
                new VerdictRecorder(knowledge, session.facts(Verdict.class), evaluation.study(), features, this::rule);
        verdicts.addTo(findings);
        Stream<RuleRecord.Refusal> bans = hard.stream()
                .filter(fact -> fact instanceof Forbid || fact instanceof Apart)
                .limit(MOST_RECORDED)
                .map(fact ->
                        new RuleRecord.Refusal(ANY_FEATURE, fact.columns(), 0, rule(fact), fact.describe(), false));
        return new RuleRecord(
                rules.files().stream().map(RuleFile::record).toList(),
                rules.index().entries().stream().map(RuleIndex.Entry::text).toList(),
                true,
                outcomes(findings),
                Stream.of(
                                hard.stream().limit(MOST_RECORDED).map(Knowledge::describe),
                                Stream.of("and " + (hard.size() - MOST_RECORDED) + " more facts")
                                        .filter(more -> hard.size() > MOST_RECORDED))
                        .flatMap(lines -> lines)
                        .toList(),
                Stream.of(bans, best.values().stream().flatMap(List::stream), dropped())
                        .flatMap(refusals -> refusals)
                        .toList(),
                verdicts.judgements(),
                groups());
    }

    /** A name helps the reader whatever the verdict on its group. */
    private List<RuleRecord.Group> groups() {
        List<Knowledge> facts = session.facts(Knowledge.class);
        List<RuleRecord.Group> groups = new ArrayList<>();
        Knowledge.grouped(Alike.class, facts, Alike::set)
                .forEach((name, own) -> groups.add(new RuleRecord.Group(
                        name, own.stream().map(Alike::column).toList(), List.of())));
        Knowledge.grouped(ValueGroup.class, facts, ValueGroup::name)
                .forEach((name, own) -> groups.add(new RuleRecord.Group(
                        name,
                        List.of(),
                        own.stream().map(fact -> String.valueOf(fact.value())).toList())));
        return groups;
    }

    /** The features that were found and then simplified away. */
    private Stream<RuleRecord.Refusal> dropped() {
        return refusals(session.facts(Dropped.class));
    }

    Stream<RuleRecord.Refusal> refusals(List<Dropped> dropped) {
        return dropped.stream()
                .flatMap(fact -> fact.features().stream()
                        .map(feature -> new RuleRecord.Refusal(
                                StringUtils.abbreviate(Wording.of(feature), LONGEST_WORDING),
                                List.copyOf(feature.columns()),
                                0,
                                rule(fact),
                                fact.reason(),
                                true)))
                .limit(MOST_RECORDED);
    }

    private static String breaches(List<Knowledge> facts, ExpertKnowledge knowledge) {
        return Knowledge.only(Positive.class, facts).stream()
                .map(fact -> Map.entry(fact.column(), knowledge.breaches(fact)))
                .filter(rows -> rows.getValue() > 0)
                .map(rows -> "; " + Names.quote(rows.getKey()) + " is not above 0 in "
                        + Names.count(rows.getValue(), "row") + ", and counts as missing there")
                .collect(Collectors.joining());
    }

    /** A line for each rule and type of fact. */
    private void stated(
            List<Knowledge> facts, Map<RulePlace, List<String>> findings, Function<List<Knowledge>, String> effect) {
        Knowledge.grouped(Knowledge.class, facts, fact -> List.of(rule(fact), fact.getClass()))
                .values()
                .forEach(own -> findings.computeIfAbsent(rule(own.get(0)), unused -> new ArrayList<>())
                        .add(few(own.stream().map(Knowledge::describe).toList(), "; ") + effect.apply(own)));
        for (Setting setting : session.facts(Setting.class)) {
            session.trace().author(setting).ifPresent(author -> findings.computeIfAbsent(
                            author.place(), unused -> new ArrayList<>())
                    .add(setting.words()));
        }
    }

    private static String in(String lead, List<Candidate> some, Map<Candidate, String> names) {
        return some.isEmpty()
                ? ""
                : lead
                        + few(
                                some.stream()
                                        .map(feature -> Objects.requireNonNull(names.get(feature)))
                                        .toList(),
                                ", ");
    }

    static String few(List<String> all, String separator) {
        return all.size() <= LISTED + 1
                ? String.join(separator, all)
                : String.join(separator, all.subList(0, LISTED)) + separator + "and " + (all.size() - LISTED) + " more";
    }

    private List<RuleRecord.Outcome> outcomes(Map<RulePlace, List<String>> findings) {
        return rules.index().entries().stream()
                .filter(RuleIndex.Entry::expert)
                .map(rule -> outcome(rule, findings.getOrDefault(rule.place(), List.of())))
                .toList();
    }

    private RuleRecord.Outcome outcome(RuleIndex.Entry rule, List<String> findings) {
        Trace trace = session.trace();
        String name = rule.place().name();
        List<String> all = new ArrayList<>(findings);
        Optional.ofNullable(untried.get(rule.place())).ifPresent(all::add);
        if (trace.deletions(name) > 0) {
            all.add("deleted " + Names.count(trace.deletions(name), "pattern") + " during the search");
        } else if (trace.count(name) > 0 && !trace.acted(name)) {
            all.add("it added nothing: it has no insert(...), or another rule said the same first");
        } else if (trace.count(name) == 0
                && Set.copyOf(rule.matched()).equals(Set.of("Primitive"))
                && !session.facts(Primitive.class).isEmpty()) {
            all.add("no column of this table meets its condition");
        }
        return new RuleRecord.Outcome(rule.place(), trace.count(name), List.copyOf(all));
    }

    private RulePlace rule(Object fact) {
        return session.trace().maker(fact).rule();
    }
}
