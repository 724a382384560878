package lamina.engine;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import lamina.assurance.Guidance;
import lamina.assurance.Settings;
import lamina.assurance.Study;
import lamina.engine.compile.Phases;
import lamina.engine.compile.RuleBase;
import lamina.engine.compile.RuleFile;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Setting;
import lamina.expert.Veto;
import lamina.expert.apply.ExpertKnowledge;
import lamina.expert.apply.Violation;
import lamina.knowledge.Accepted;
import lamina.knowledge.Candidate;
import lamina.knowledge.Evaluation;
import lamina.knowledge.Round;
import lamina.model.Model;
import lamina.model.RuleRecord;
import lamina.table.Examples;
import lamina.table.InputException;

/** Drives a session through the phases of each round. It decides nothing: the rules open the rounds and end them. */
public final class Search implements AutoCloseable {
    private final RuleBase rules;
    private final Session session;
    private final Examples examples;
    private final SearchOptions options;
    private final VetoProbe probe;
    private final ExpertKnowledge knowledge;
    private final RuleRecorder recorder;
    private final boolean guided;

    /** Opens a session, fires the expert's knowledge and the settings, and checks them against the data. */
    public Search(RuleBase rules, Examples examples, SearchOptions options) {
        this.rules = rules;
        this.examples = examples;
        this.options = options;
        Examples whole = Objects.requireNonNullElse(options.whole(), examples);
        Supplier<Session> opener = () -> SessionSetup.open(rules, whole.inputs().columns(), options);
        session = opener.get();
        recorder = new RuleRecorder(session, rules);
        probe = new VetoProbe(rules.index(), session.trace(), opener);
        try {
            SessionSetup.proofread(session, rules, whole);
            knowledge = new ExpertKnowledge(session.facts(Knowledge.class), whole, examples, options.layout(), probe);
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

    public Settings settings() {
        Map<String, Object> values = new TreeMap<>();
        session.facts(Setting.class).forEach(setting -> values.put(setting.name(), setting.value()));
        return new Settings(values);
    }

    /** What each of the expert's rules has said before the search. */
    public List<RuleRecord.Outcome> statements() {
        return recorder.statements();
    }

    /** The rows, coded under the expert's knowledge and the settings. */
    public Study study() {
        return new Study(examples, settings(), guided ? knowledge : Guidance.NONE, knowledge.layout(), options.seed());
    }

    /** Runs rounds for as long as the rules open them. The model has no estimate yet. */
    public Model run() {
        return run(study());
    }

    /** The same on a given study of these rows, such as one that starts from an earlier model's scores. */
    Model run(Study study) {
        begin(study);
        session.fire(Phases.TARGET);
        session.fire("open");
        for (int done = 0; openRound() > done; ) {
            done = openRound();
            options.onRound().accept(done);
            for (String phase : Phases.ROUND) {
                if (guided && phase.equals("clear")) {
                    audit();
                }
                session.fire(phase);
            }
        }
        Phases.CLOSING.forEach(session::fire);
        if (guided) {
            audit();
        }
        return new ModelBuilder(session, rules, knowledge).model(examples, options, recorder);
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

    /** Makes sure that nothing slipped past the gate in this round, as it can when rules have been edited. */
    private void audit() {
        List<Veto> vetoes = session.facts(Veto.class);
        for (Accepted accepted : session.facts(Accepted.class)) {
            Candidate feature = accepted.candidate();
            for (Violation violation :
                    accepted.round() == openRound() ? knowledge.violations(feature) : List.<Violation>of()) {
                throw session.located(new KnowledgeException(
                        violation.fact(),
                        "a feature was accepted although " + violation.reason()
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
