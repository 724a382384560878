package lamina.engine;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lamina.assurance.Guidance;
import lamina.assurance.Settings;
import lamina.assurance.Study;
import lamina.knowledge.Effort;
import lamina.knowledge.Evaluation;
import lamina.knowledge.Method;
import lamina.knowledge.Primitive;
import lamina.knowledge.Round;
import lamina.knowledge.Setting;
import lamina.model.Model;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/** Drives a session through the phases of each round. It decides nothing: the rules open the rounds and end them. */
public final class Search implements AutoCloseable {
    /** The agenda groups of a round, in order. The expert's rules fire after each. */
    public static final List<String> PHASES = List.of(
            "cluster",
            "overlay",
            "merge",
            "closure",
            "refine",
            "projection",
            "hierarchy",
            "propose",
            "bid",
            "select",
            "review",
            "clear",
            "open");

    private final RuleBase rules;
    private final Session session;
    private final Examples examples;
    private final Brief brief;

    /** Opens a session, and fires the expert's knowledge and the settings. */
    public Search(RuleBase rules, Examples examples, Brief brief) {
        this.rules = rules;
        this.examples = examples;
        this.brief = brief;
        session = rules.open();
        for (Column column : examples.inputs().columns()) {
            session.insert(new Primitive(
                    column.name(),
                    column instanceof NumberColumn,
                    column instanceof TextColumn text ? text.values() : List.of()));
        }
        session.insert(new Method(brief.method()));
        session.insert(new Effort(brief.effort()));
        brief.settings().forEach((name, value) -> session.insert(new Setting(name, value)));
        session.fire();
        session.fire("settings");
    }

    public Session session() {
        return session;
    }

    public Settings settings() {
        Map<String, Object> values = new TreeMap<>();
        session.facts(Setting.class).forEach(setting -> values.put(setting.name(), setting.value()));
        return new Settings(values);
    }

    /** The rows, coded under the expert's knowledge and the settings. */
    public Study study() {
        return new Study(examples, settings(), Guidance.NONE, brief.layout(), brief.seed());
    }

    /** Runs rounds for as long as the rules open them. The model has no estimate yet. */
    public Model run() {
        return run(study());
    }

    /** The same on a given study of these rows, such as one that starts from an earlier model's scores. */
    Model run(Study study) {
        session.insert(new Evaluation(study));
        session.fire("open");
        for (int done = 0; openRound() > done; ) {
            done = openRound();
            brief.onRound().accept(done);
            PHASES.forEach(session::fire);
        }
        return Assembly.model(session, rules, examples, brief);
    }

    private int openRound() {
        return session.facts(Round.class).stream().mapToInt(Round::number).max().orElse(0);
    }

    @Override
    public void close() {
        session.close();
    }
}
