package lamina.engine;

import java.util.List;
import lamina.engine.compile.ConditionCheck;
import lamina.engine.compile.Phases;
import lamina.engine.compile.RuleBase;
import lamina.engine.compile.RuleIndex;
import lamina.knowledge.Consistency;
import lamina.knowledge.Default;
import lamina.knowledge.Effort;
import lamina.knowledge.Knowledge;
import lamina.knowledge.Method;
import lamina.knowledge.Objection;
import lamina.knowledge.Primitive;
import lamina.knowledge.Setting;
import lamina.knowledge.Vocabulary;
import lamina.model.RuleRecord;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** The start of every session: it fires the expert's knowledge and the settings, and checks them. */
public final class Opening {
    private Opening() {}

    /** What each of the expert's rules says, checked as far as it can be without data. */
    public static List<RuleRecord.Outcome> check(RuleBase rules, Brief brief) {
        try (Session session = open(rules, List.of(), brief)) {
            proofread(session, rules, null);
            return new Ledger(session, rules).statements();
        }
    }

    static Session open(RuleBase rules, List<Column> columns, Brief brief) {
        Session session = new Session(rules);
        try {
            for (Column column : columns) {
                session.insert(new Primitive(
                        column.name(),
                        column instanceof NumberColumn,
                        column instanceof TextColumn text ? text.values() : List.of()));
            }
            session.insert(new Method(brief.method()));
            session.insert(new Effort(brief.effort()));
            session.fire();
            List<String> own =
                    session.facts(Setting.class).stream().map(Setting::name).toList();
            brief.settings().forEach((name, value) -> {
                if (!own.contains(name)) {
                    session.insert(new Setting(name, value));
                }
            });
            session.fire(Phases.SETTINGS);
            session.trace().seal();
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** Checks the names in conditions, the settings, and that the facts agree with each other. */
    static void proofread(Session session, RuleBase rules, @Nullable Examples data) {
        List<Default> defaults = session.facts(Default.class);
        List<Knowledge> facts = session.facts(Knowledge.class);
        try {
            Default.check(session.facts(Setting.class), defaults);
            Consistency.wellFormed(facts);
            Vocabulary words = data == null ? null : new Vocabulary(data, facts);
            rules.index().entries().stream()
                    .filter(RuleIndex.Entry::expert)
                    .forEach(rule -> ConditionCheck.check(
                            rule, defaults.stream().map(Default::name).toList(), words));
            Consistency.check(facts);
        } catch (Objection objection) {
            throw session.located(objection);
        }
    }
}
