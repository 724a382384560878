package lamina.engine;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import lamina.engine.compile.Phases;
import lamina.engine.compile.RuleBase;
import lamina.engine.compile.RuleFile;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Setting;
import lamina.expert.Veto;
import lamina.expert.apply.ExpertKnowledge;
import lamina.expert.verdict.VerdictsDue;
import lamina.fit.Guidance;
import lamina.fit.Proposal;
import lamina.fit.Settings;
import lamina.fit.Study;
import lamina.model.Model;
import lamina.model.provenance.Origin;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.Wording;
import lamina.numeric.Exposure;
import lamina.numeric.Times;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import lamina.select.Round;
import lamina.table.Examples;
import lamina.table.InputException;

/** Drives a session through the phases of each round. It decides nothing: the rules open the rounds and end them. */
public final class Search implements AutoCloseable {
    /** After so many rounds in a row that bring new knowledge and no feature, a rule is taken to feed itself. */
    private static final int MOST_IDLE_ROUNDS = 4;

    private final RuleBase rules;
    private final Session session;
    private final Examples examples;
    private final SearchOptions options;
    private final VetoProbe probe;
    private final RuleRecorder recorder;
    private final boolean guided;
    private ExpertKnowledge knowledge;
    private Runnable afterRound = () -> {};

    /** Opens a session, fires the expert's knowledge and the settings, and checks them against the data. */
    public Search(RuleBase rules, Examples rows, SearchOptions options) {
        Exposure exposure = options.exposure();
        UnaryOperator<Examples> searched = exposure == null ? UnaryOperator.identity() : exposure::setAside;
        Examples whole = searched.apply(Objects.requireNonNullElse(options.whole(), rows));
        this.rules = rules;
        this.examples = searched.apply(rows);
        this.options = options;

        Supplier<Session> opener = () -> SessionSetup.open(rules, whole.inputs().columns(), options);
        session = opener.get();
        recorder = new RuleRecorder(session, rules);
        probe = new VetoProbe(rules.index(), session.trace(), opener);
        try {
            SessionSetup.validate(session, rules, whole);
            SessionSetup.checkLoss(session, whole, exposure != null);
            knowledge = new ExpertKnowledge(session.facts(Knowledge.class), whole, examples, options.layout(), probe);
            Optional.ofNullable(exposure).ifPresent(knowledge::check);
        } catch (InputException e) {
            InputException located = e instanceof KnowledgeException error ? session.located(error) : e;
            session.close();
            throw located;
        }
        guided = !knowledge.facts().isEmpty() || rules.files().stream().anyMatch(RuleFile::expert);
    }

    public Session session() {
        return session;
    }

    public void afterRound(Runnable listener) {
        afterRound = listener;
    }

    /** The features so far, in words, in the order of their acceptance. */
    public List<String> accepted() {
        return session.facts(Accepted.class).stream()
                .map(accepted -> Wording.of(accepted.candidate().feature()))
                .toList();
    }

    public Settings settings() {
        Map<String, Object> values = new TreeMap<>();
        session.facts(Setting.class).forEach(setting -> values.put(setting.name(), setting.value()));
        return new Settings(values);
    }

    /** What each of the expert's rules has said before the search. */
    public List<RuleRecord.Outcome> statements() {
        return recorder.statements(session.facts(Knowledge.class));
    }

    /** The rows, coded under the expert's knowledge and the settings. */
    public Study study() {
        return new Study(examples, settings(), guided ? knowledge : Guidance.NONE, knowledge.layout(), options.seed());
    }

    /** Before a search that goes on from a model: lets the expert's rules see its features, as accepted in round 0. */
    void recall(Model model) {
        if (guided) {
            Evaluation none = new Evaluation(study());
            session.show(model.effects().stream()
                    .filter(effect ->
                            !effect.correction() && !effect.origin().method().equals(Origin.GIVEN))
                    .map(effect -> new Accepted(
                            Candidate.unpriced(
                                    Proposal.of(effect.feature(), 0),
                                    effect.origin().level(),
                                    effect.origin().method(),
                                    none),
                            effect.origin().assurance(),
                            0))
                    .toList());
            try {
                knowledge = knowledge.with(untried());
            } catch (KnowledgeException error) {
                throw session.located(error);
            }
        }
    }

    /** Takes up what the expert's rules insert during a search, by running one in another session. */
    void gatherLateKnowledge() {
        if (guided) {
            try (Search again = new Search(rules, examples, options)) {
                again.run();
                knowledge = knowledge.with(List.copyOf(again.knowledge.facts()));
            }
        }
    }

    /** Runs rounds for as long as the rules open them. The model has no estimate yet. */
    public Model run() {
        Optional.ofNullable(options.exposure()).ifPresent(session::insert);
        Model model = run(study());
        if (!session.facts(Exposure.class).isEmpty()) {
            throw new InputException(
                    "the rules made no feature of --exposure. Restore target.drl; `lamina rules --copy DIR` writes it.");
        }
        return model;
    }

    /** Versions of the model that {@link #run} gave, with ever fewer features and no corrections. */
    public List<Model> shorter(Model model) {
        return new ModelBuilder(session, knowledge).shorter(model);
    }

    /** The same as {@link #run()} on a given study of these rows, such as one that starts from an earlier model's scores. */
    Model run(Study study) {
        begin(study);
        session.insert(new Times(options.times()));
        Phases.OPENING.forEach(session::fire);
        session.fire("open");
        int round = 0;
        for (int idle = 0; openRound() > round; ) {
            round = openRound();
            options.onRound().accept(round);
            for (String phase : Phases.ROUND) {
                if (guided && phase.equals("clear")) {
                    audit();
                }
                session.fire(phase);
            }
            if (guided && openRound() == round) {
                judge();
                Phases.WITHDRAWING.forEach(session::fire);
            }
            afterRound.run();
            idle = guided ? follow(round, idle) : 0;
        }
        Phases.SHORTENING.forEach(session::fireBuiltIn);
        if (guided && options.whole() == null) {
            judge();
        }
        Phases.WORDS.forEach(session::fire);
        session.fireBuiltIn(Phases.BLEND);
        Phases.CORRECTING.forEach(session::fire);
        Phases.CLOSING.forEach(session::fireBuiltIn);
        if (guided) {
            audit();
            int most = settings().count("max-rounds");
            recorder.untried(
                    untried(),
                    round < most ? "no round followed" : "max-rounds, which is " + most + ", ended the search first");
        }
        return new ModelBuilder(session, knowledge).model(examples, options, recorder);
    }

    private void judge() {
        session.insert(new VerdictsDue());
        session.fire(Phases.JUDGE);
    }

    /** Takes the knowledge as the rules have left it after a round, and returns the idle rounds in a row. */
    private int follow(int round, int idle) {
        List<Knowledge> added = untried();
        session.facts(ExpertKnowledge.class).forEach(now -> knowledge = now);
        if (added.isEmpty() || session.facts(Accepted.class).stream().anyMatch(fact -> fact.round() == round)) {
            return 0;
        } else if (idle + 1 < MOST_IDLE_ROUNDS) {
            return idle + 1;
        }
        throw session.located(new KnowledgeException(
                added.get(added.size() - 1),
                "this rule keeps feeding itself: for " + MOST_IDLE_ROUNDS
                        + " rounds it has added knowledge that led to no feature, only to more knowledge."
                        + " Base it on Accepted, or give it a condition that its own facts do not meet."));
    }

    /** The facts that the expert's rules have inserted since the knowledge was last gathered. */
    private List<Knowledge> untried() {
        return session.facts(Knowledge.class).stream()
                .filter(fact -> !knowledge.facts().contains(fact))
                .toList();
    }

    /** Inserts the evaluation function with no features, and the expert's knowledge as the rules use it. */
    Evaluation begin(Study study) {
        Evaluation start = new Evaluation(study);
        probe.start(start);
        session.insert(start);
        if (guided) {
            session.insert(knowledge);
        }
        return start;
    }

    /** Checks that no feature of this round breaks hard knowledge or a veto, as it could under edited built-in rules. */
    private void audit() {
        List<Veto> vetoes = session.facts(Veto.class);
        for (Accepted accepted : session.facts(Accepted.class)) {
            Candidate feature = accepted.candidate();
            for (Knowledge broken :
                    accepted.round() == openRound() ? knowledge.violations(feature) : List.<Knowledge>of()) {
                throw session.located(new KnowledgeException(
                        broken,
                        "a feature was accepted although " + broken.describe()
                                + ". Restore knowledge.drl and select.drl; `lamina rules --copy DIR` writes them."));
            }
            for (Veto veto : vetoes) {
                if (accepted.round() == openRound() && veto.candidate().equals(feature)) {
                    throw session.located(
                            new KnowledgeException(
                                    veto,
                                    "this Veto did not stop its candidate from being accepted. "
                                            + "Base it on the Candidate alone, not on what comes after the gate in select.drl."));
                }
            }
        }
        if (options.whole() == null) {
            recorder.note(vetoes, knowledge);
        }
    }

    ExpertKnowledge knowledge() {
        return knowledge;
    }

    RuleBase rules() {
        return rules;
    }

    RuleRecorder recorder() {
        return recorder;
    }

    private int openRound() {
        return session.facts(Round.class).stream().mapToInt(Round::number).max().orElse(0);
    }

    @Override
    public void close() {
        probe.close();
        session.close();
    }
}
