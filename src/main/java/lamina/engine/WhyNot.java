package lamina.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.engine.compile.RuleIndex;
import lamina.expert.Veto;
import lamina.expert.apply.ExpertKnowledge;
import lamina.expert.apply.HintTables;
import lamina.fit.Block;
import lamina.fit.Curves;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.Screening;
import lamina.fit.Study;
import lamina.fit.bins.Variable;
import lamina.model.Effect;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.model.provenance.RuleRecord;
import lamina.model.window.Filter;
import lamina.model.wording.Wording;
import lamina.mrp.Equations;
import lamina.pls0.Superposition;
import lamina.pls0.cluster.Split;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Names;

/** Puts some columns through the rules, and says why a model has no pattern on them. */
public final class WhyNot {
    private static final int MOST_SPLIT_AXES = 6;
    private static final int MOST_TABLED_AXES = 10;
    private static final int MOST_SUSPECTS = 12;

    private final Search search;
    private final Model model;
    private final Examples examples;
    private final List<Term> terms;
    private final Set<String> columns;
    private final List<String> lines = new ArrayList<>();

    private WhyNot(Search search, Model model, Examples examples, List<String> names) {
        this.search = search;
        this.model = model;
        this.examples = examples;
        terms = names.stream().distinct().map(this::term).toList();
        columns = new Member(terms, 1).columns();
    }

    /** The answer, a sentence a line. The search is over these examples, and has not run. */
    public static List<String> answer(Search search, Model model, Examples examples, List<String> names) {
        if (names.stream().anyMatch(name -> !search.knowledge().knows(name) && mentions(model, name))) {
            search.gatherLateKnowledge();
        }
        if (names.stream().anyMatch(name -> WhyNotMotif.isSequence(name, examples))) {
            return WhyNotMotif.answer(model, search.study(), names);
        }
        WhyNot question = new WhyNot(search, model, examples, names);
        question.ask();
        return question.lines;
    }

    /** Whether the model's record of the expert's rules has this name, so that it is not merely misspelt. */
    private static boolean mentions(Model model, String name) {
        return model.provenance().rules().outcomes().stream()
                .flatMap(outcome -> outcome.findings().stream())
                .anyMatch(finding -> finding.contains(Names.quote(name)));
    }

    /** Without the rules, or on other rows, a derived column may be known only to the model. */
    private Term term(String name) {
        ExpertKnowledge knowledge = search.knowledge();
        return model.effects().stream()
                .filter(effect -> !knowledge.knows(name))
                .flatMap(WhyNot::terms)
                .filter(term -> term instanceof Term.Named named && named.name().equals(name))
                .findFirst()
                .orElseGet(() -> knowledge.term(name));
    }

    /** Every term that an effect reads, directly or not. */
    private static Stream<Term> terms(Effect effect) {
        return effect.feature().members().stream()
                .flatMap(member -> member.axes().stream())
                .flatMap(WhyNot::within);
    }

    private static Stream<Term> within(Term term) {
        return Stream.concat(Stream.of(term), term.parts().stream().flatMap(WhyNot::within));
    }

    private void ask() {
        Study study = search.study();
        Evaluation start = search.begin(study);
        List<Candidate> tried = candidates(start);
        List<Candidate> open = gate(tried);
        if (open.isEmpty() || refusedBefore() || found() || setAside() || dropped()) {
            return;
        }
        pooled();
        Candidate alone = best(open);
        Candidate beside = beside(model.effects(), open, study);
        double needed = study.settings().number("assurance-to-accept");
        if (beside.assurance() > needed) {
            say(
                    "%s never reached them. Beside the model's features they would have scored assurance %.1f, as: %s.",
                    absent().isEmpty() ? "The search" : "Unless one of those rules refused them, the search",
                    beside.assurance(),
                    words(beside));
            lines.add(advice(beside));
        } else if (alone.assurance() > needed && !model.effects().isEmpty()) {
            List<Effect> features = model.effects().stream()
                    .filter(effect -> !effect.correction())
                    .toList();
            Candidate uncorrected = features.equals(model.effects()) ? beside : beside(features, open, study);
            if (features.isEmpty() || uncorrected.assurance() > needed) {
                say("Already explained by the corrections, though by no feature.");
                say(
                        "Beside the features they would score assurance %.1f, as: %s. Beside the whole model that falls to %.1f.",
                        uncorrected.assurance(), words(uncorrected), beside.assurance());
            } else {
                explained(features, start, alone, beside);
            }
        } else {
            Candidate nearest = alone.assurance() > beside.assurance() ? alone : beside;
            say(
                    "Too little evidence: %.1f nats are missing. The best on these columns is: %s.",
                    needed - nearest.assurance(), words(nearest));
            say(
                    "Its assurance is %.1f after the %.1f that it costs to name, and it needs more than %.1f.",
                    nearest.assurance(), nearest.proposal().cost(), needed);
        }
    }

    private String advice(Candidate missed) {
        if (missed.memberCount() > 1) {
            return "Name them in an Alike set to have them tried, or use --effort deep.";
        } else if (missed.level() == Level.RELATION) {
            return "State the equation as a Derived column, or use --effort deep.";
        }
        return terms.size() > 1
                ? "Name them in a Together set to have them tried, or use --effort deep."
                : "Name it in a Prefer fact, or use --effort deep.";
    }

    /** Says so if the model reads these columns as places of a signal. */
    private void pooled() {
        List<Effect> shapes = model.effects().stream()
                .filter(effect -> terms(effect)
                        .anyMatch(term -> term instanceof Term.Pooled pooled
                                && pooled.window() instanceof Filter
                                && term.columns().containsAll(columns)))
                .toList();
        if (!shapes.isEmpty()) {
            say(
                    "They are places of a signal, which the model reads through %s. The first is %s.",
                    Names.count(shapes.size(), "shape"), words(shapes.get(0)));
        }
    }

    /** Whether the search found a feature on just these columns, which a built-in rule then simplified away. */
    private boolean dropped() {
        Optional<RuleRecord.Refusal> gone = model.provenance().rules().refusals().stream()
                .filter(refusal -> refusal.dropped() && columns.equals(Set.copyOf(refusal.columns())))
                .findFirst();
        gone.ifPresent(refusal -> say(
                "The search found %s, but %s dropped it: %s.",
                refusal.candidate(), RuleIndex.cited(refusal.rule()), refusal.reason()));
        return gone.isPresent();
    }

    /** The best that the columns can add to some of the model's effects. */
    private Candidate beside(List<Effect> effects, List<Candidate> open, Study study) {
        Evaluation rest = Remainder.beyond(model, effects, study);
        Stream<Candidate> again = open.stream()
                .map(candidate -> new Candidate(candidate.proposal(), candidate.level(), candidate.method(), rest));
        return best(Stream.concat(again, passing(candidates(rest)).stream()).toList());
    }

    /** The subspace as CLUSTER splits it and as a whole table, one number as a line, and the columns as a class; failing those, in an equation. */
    private List<Candidate> candidates(Evaluation evaluation) {
        Study study = evaluation.study();
        Screening survey = new Screening(study, evaluation.fit(), List.of());
        List<Variable> axes = terms.stream().map(survey.variables()::of).toList();
        List<Proposal> proposals = new ArrayList<>();
        Superposition pattern = Superposition.unsplit(survey, axes);
        // Unlike an expert's set, these columns were not given to the search, so a table pays for naming them.
        UnaryOperator<Proposal> unnamed =
                table -> new Proposal(table.feature(), table.prior(), table.cost() + survey.cost(axes), false);
        while (axes.size() <= MOST_SPLIT_AXES
                && proposals.size() < study.settings().count("max-regions")) {
            Split split = pattern.trySplit();
            if (split.assurance()
                    <= (proposals.isEmpty()
                            ? Double.NEGATIVE_INFINITY
                            : study.settings().number("assurance-to-split"))) {
                break;
            }
            pattern = pattern.after(split);
            proposals.add(pattern.proposal());
        }
        if (axes.size() <= MOST_TABLED_AXES) {
            proposals.add(unnamed.apply(HintTables.whole(terms, study)));
        }
        if (axes.size() == 1 && !axes.get(0).scale().exact() && axes.get(0).varies()) {
            proposals.add(Curves.line(terms.get(0), survey.variables(), survey.cost(axes)));
        }
        if (axes.size() > 1 && axes.stream().map(Variable::scale).distinct().count() == 1) {
            proposals.add(unnamed.apply(HintTables.shared(terms, study)));
        }
        if (proposals.isEmpty()) {
            throw new InputException(
                    "why-not takes at most " + MOST_TABLED_AXES + " columns, unless all are of one kind");
        }
        List<Candidate> tables = proposals.stream()
                .map(proposal -> new Candidate(
                        proposal,
                        proposal.feature().members().size() > 1 ? Level.CLASS : Level.PATTERN,
                        "pls0",
                        evaluation))
                .toList();
        return axes.size() == 1 || best(tables).assurance() > 0
                ? tables
                : Stream.concat(tables.stream(), Equations.among(axes, survey, evaluation))
                        .toList();
    }

    /** Those that no rule refuses. */
    private List<Candidate> passing(List<Candidate> candidates) {
        candidates.forEach(search.session()::insert);
        search.session().fire("propose");
        Set<Candidate> refused =
                search.session().facts(Veto.class).stream().map(Veto::candidate).collect(Collectors.toSet());
        return candidates.stream()
                .filter(candidate -> !refused.contains(candidate))
                .toList();
    }

    /** Names the rules that refuse the columns' pattern or their best candidate, and returns what is still open to them. */
    private List<Candidate> gate(List<Candidate> tried) {
        List<Candidate> open = new ArrayList<>(passing(tried));
        boolean barred = open.stream()
                .noneMatch(candidate -> candidate.memberCount() == tried.get(0).memberCount());
        Candidate strongest = barred
                ? best(tried.stream()
                        .filter(candidate -> !open.contains(candidate))
                        .toList())
                : best(tried);
        List<Veto> vetoes = search.session().facts(Veto.class).stream()
                .filter(veto -> veto.candidate().equals(strongest))
                .toList();
        vetoes.forEach(veto -> say(
                "Refused by %s: %s.",
                RuleIndex.cited(search.recorder().judge(veto, search.knowledge())), veto.reason()));
        if (!vetoes.isEmpty()) {
            say("Alone it would have scored assurance %.1f, as: %s.", strongest.assurance(), words(strongest));
        }
        List<Candidate> mended = passing(search.session().facts(Candidate.class).stream()
                .filter(candidate -> !tried.contains(candidate)
                        && candidate.feature().columns().containsAll(columns)
                        && candidate.arity() == strongest.arity())
                .toList());
        open.addAll(mended);
        if (barred && mended.isEmpty()) {
            return List.of();
        } else if (!vetoes.isEmpty()) {
            say("They may still count in a form that the rules allow.");
        }
        return open;
    }

    /** For rule files that the model was learned with and that are not given now: what the model remembers of them. */
    private boolean refusedBefore() {
        RuleRecord record = model.provenance().rules();
        List<String> absent = absent();
        if (absent.isEmpty()) {
            return false;
        }
        List<RuleRecord.Refusal> refusals = record.refusals().stream()
                .filter(refusal -> absent.contains(refusal.rule().file()))
                .toList();
        Optional<RuleRecord.Refusal> certain = refusals.stream()
                .filter(refusal -> columns.containsAll(refusal.columns())
                        && (refusal.candidate().equals(RuleRecorder.ANY_FEATURE)
                                || refusal.columns().containsAll(columns)))
                .findFirst();
        certain.or(() -> refusals.stream()
                        .filter(refusal -> !refusal.candidate().equals(RuleRecorder.ANY_FEATURE))
                        .filter(refusal -> columns.containsAll(refusal.columns())
                                || refusal.columns().containsAll(columns))
                        .min(Comparator.comparing(refusal -> refusal.columns().size())))
                .ifPresent(refusal -> say(
                        "When the model was learned, %s refused %s: %s.",
                        RuleIndex.cited(refusal.rule()),
                        certain.isPresent() ? "them" : "a candidate on " + Names.list(refusal.columns()),
                        refusal.reason()));
        if (certain.isEmpty()) {
            say(
                    "The model was learned with %s. Give the same with --rules to put these columns through it; this answer goes without.",
                    Names.list(absent));
        }
        return certain.isPresent() && model.effects().stream().noneMatch(this::holds);
    }

    private List<String> absent() {
        List<String> given = search.rules().files().stream()
                .map(file -> file.record().hash())
                .toList();
        return model.provenance().rules().files().stream()
                .filter(file -> file.expert() && !given.contains(file.hash()))
                .map(RuleRecord.File::path)
                .toList();
    }

    /** Whether a feature is on exactly these columns, and reads each derived one as such. */
    private boolean holds(Effect effect) {
        return !effect.correction()
                && terms.stream()
                        .allMatch(term ->
                                !(term instanceof Term.Named) || terms(effect).anyMatch(term::equals))
                && (effect.feature().columns().equals(columns)
                        || effect.feature().specifiers().stream()
                                .anyMatch(member -> member.columns().equals(columns)));
    }

    private boolean found() {
        List<Effect> holders = model.effects().stream().filter(this::holds).toList();
        holders.forEach(effect -> say("They do form a pattern, in %s.", words(effect)));
        return !holders.isEmpty();
    }

    private boolean setAside() {
        List<String> aside =
                columns.stream().filter(examples.setAside()::containsKey).toList();
        aside.forEach(column -> say(
                "%s is set aside before the search: %s.",
                Names.quote(column), examples.setAside().getOrDefault(column, "")));
        return !aside.isEmpty();
    }

    /** Names the feature beside which the candidate is worth least. */
    private void explained(List<Effect> features, Evaluation start, Candidate alone, Candidate beside) {
        Study study = start.study();
        Block block = study.block(alone.proposal());
        Map<Effect, Double> left = new LinkedHashMap<>();
        features.stream()
                .sorted(Comparator.comparing(
                        effect -> Collections.disjoint(effect.feature().columns(), columns)))
                .limit(MOST_SUSPECTS)
                .forEach(effect -> {
                    Fit with = start.fit().plus(List.of(study.block(Proposal.of(effect.feature(), 0))), other -> true);
                    left.put(effect, study.assurance(with, with.plus(List.of(block), other -> true)));
                });
        Map.Entry<Effect, Double> chief = Collections.min(left.entrySet(), Map.Entry.comparingByValue());
        say("Already explained%s by %s.", chief.getValue() > 0 ? ", most of all" : "", words(chief.getKey()));
        say("Alone they would score assurance %.1f, as: %s.", alone.assurance(), words(alone));
        say(
                "Beside %s that falls to %.1f, and beside the whole model to %.1f.",
                chief.getKey().name(), chief.getValue(), beside.assurance());
    }

    private static Candidate best(List<Candidate> candidates) {
        return Collections.max(candidates, Comparator.comparingDouble(Candidate::assurance));
    }

    private String words(Candidate candidate) {
        return (candidate.feature().curve() == null ? "" : "a line over ")
                + Wording.nameless(model).feature(candidate.feature());
    }

    private String words(Effect effect) {
        return effect.name() + ": " + Wording.in(model).feature(effect.feature());
    }

    private void say(String sentence, Object... parts) {
        lines.add(String.format(Locale.ROOT, sentence, parts));
    }
}
