package lamina.engine;

import java.util.List;
import lamina.engine.compile.ConditionCheck;
import lamina.engine.compile.Phases;
import lamina.engine.compile.RuleBase;
import lamina.engine.compile.RuleIndex;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Primitive;
import lamina.expert.Setting;
import lamina.expert.apply.Consistency;
import lamina.expert.apply.Default;
import lamina.expert.apply.NameResolver;
import lamina.fit.loss.Errors;
import lamina.model.provenance.RuleRecord;
import lamina.select.Effort;
import lamina.select.Method;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.SequenceColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** The start of every session: it fires the expert's knowledge and the settings, and checks them. */
public final class SessionSetup {
    private SessionSetup() {}

    /** What each of the expert's rules says, checked as far as it can be without data. */
    public static List<RuleRecord.Outcome> check(RuleBase rules, SearchOptions options) {
        try (Session session = open(rules, List.of(), options)) {
            validate(session, rules, null);
            return new RuleRecorder(session, rules).statements(stated(session, null));
        }
    }

    static Session open(RuleBase rules, List<Column> columns, SearchOptions options) {
        Session session = new Session(rules);
        try {
            for (Column column : columns) {
                if (column instanceof SequenceColumn) {
                    continue;
                }
                session.insert(new Primitive(
                        column.name(),
                        column instanceof NumberColumn,
                        column instanceof TextColumn text ? text.values() : List.of()));
            }
            session.insert(new Method(options.method()));
            session.insert(new Effort(options.effort()));
            session.fire();
            List<String> own =
                    session.facts(Setting.class).stream().map(Setting::name).toList();
            options.settings().forEach((name, value) -> {
                if (!own.contains(name)) {
                    session.insert(new Setting(name, value));
                }
            });
            session.fire(Phases.LIMITS);
            session.fire(Phases.SETTINGS);
            session.trace().seal();
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** Refuses a loss that was asked for, by an option or a setting, if this target cannot have it. */
    static void checkLoss(Session session, Examples data, boolean exposed) {
        for (Setting setting : session.facts(Setting.class)) {
            String loss = String.valueOf(setting.value());
            if (!setting.name().equals("loss") || loss.equals("auto")) {
                continue;
            }
            String target = Names.quote(data.target().name());
            String problem = !(data.target() instanceof NumberColumn numbers)
                    ? "needs a numeric target, but " + target + " has classes. Leave it out, or give --task regress."
                    : !Errors.suit(loss, numbers.numbers())
                            ? "needs a target that is never negative and not always 0, unlike " + target
                                    + ". Leave it out."
                            : exposed && !List.of("count", "relative").contains(loss)
                                    ? "adds effects up, but with --exposure they multiply. Give count or relative, or leave it out."
                                    : null;
            if (problem != null) {
                throw session.trace().author(setting).isPresent()
                        ? new KnowledgeException(setting, "the loss " + Names.quote(loss) + " " + problem)
                        : new InputException("--loss " + loss + " " + problem);
            }
        }
    }

    /** Without data, a rule that collects columns has collected none, so what it says of them means nothing yet. */
    private static List<Knowledge> stated(Session session, @Nullable Examples data) {
        return session.facts(Knowledge.class).stream()
                .filter(fact -> data != null
                        || session.trace()
                                .author(fact)
                                .filter(rule -> rule.matched().contains("Primitive"))
                                .isEmpty())
                .toList();
    }

    /** Checks the names in conditions, the settings, and that the facts agree with each other. */
    static void validate(Session session, RuleBase rules, @Nullable Examples data) {
        List<Default> defaults = session.facts(Default.class);
        List<Knowledge> facts = stated(session, data);
        try {
            Default.check(session.facts(Setting.class), defaults);
            Consistency.wellFormed(facts);
            NameResolver names = data == null ? null : new NameResolver(data, facts);
            rules.index().entries().stream()
                    .filter(RuleIndex.Entry::expert)
                    .forEach(rule -> ConditionCheck.check(
                            rule, defaults.stream().map(Default::name).toList(), names));
            Consistency.check(facts);
        } catch (KnowledgeException error) {
            throw session.located(error);
        }
    }
}
