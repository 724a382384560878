package lamina.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.engine.compile.Phases;
import lamina.engine.compile.RuleBase;
import lamina.engine.compile.RuleFile;
import lamina.engine.trace.Trace;
import lamina.fit.bins.Layout;
import lamina.pls0.Structure;
import lamina.select.Round;
import lamina.table.Examples;

/** A search by PLS0 on some rows, for asking which rules fire. Columns called time-something hold times. */
public record Trial(Examples examples, String method, String layout, Map<String, Object> settings, RuleBase rules) {
    private static final RuleBase RULES = new Learner(new LearnOptions()).rules();
    private static final Map<Trial, Trace> RUN = new HashMap<>();

    public static Trial of(Examples examples) {
        return new Trial(examples, "pls0", null, Map.of(), RULES);
    }

    Trial by(String otherMethod) {
        return new Trial(examples, otherMethod, layout, settings, rules);
    }

    Trial on(String otherLayout) {
        return new Trial(examples, method, otherLayout, settings, rules);
    }

    Trial with(String setting, Object value) {
        Map<String, Object> more = new HashMap<>(settings);
        more.put(setting, value);
        return new Trial(examples, method, layout, more, rules);
    }

    /** With an expert's rules. */
    Trial knowing(String text) {
        return under(Stream.concat(rules.files().stream(), Stream.of(new RuleFile("expert.drl", text, true))));
    }

    /** Without the rules whose names match. */
    Trial without(String names) {
        return under(rules.files().stream()
                .map(file -> new RuleFile(
                        file.path(),
                        file.text().replaceAll("(?m)^rule \"" + names + "\"$(?s:.*?)^end$", ""),
                        file.expert())));
    }

    private Trial under(Stream<RuleFile> files) {
        return new Trial(examples, method, layout, settings, new RuleBase(files.toList()));
    }

    /** The patterns, classes and groups of the first round. */
    List<Structure> structures() {
        try (Search search = open()) {
            search.begin(search.study());
            search.session().fire("open");
            Phases.ROUND.stream().takeWhile(phase -> !phase.equals("propose")).forEach(search.session()::fire);
            return search.session().facts(Structure.class);
        }
    }

    public Search open() {
        return new Search(
                rules,
                examples,
                new SearchOptions(
                        method,
                        "normal",
                        layout == null
                                ? Layout.NONE
                                : Layout.parse(layout, examples.inputs().names()),
                        examples.inputs().names().stream()
                                .filter(name -> name.startsWith("time"))
                                .toList(),
                        0,
                        settings,
                        round -> {},
                        null));
    }

    /** How often a rule fires in the whole search. */
    long firings(String rule) {
        assertExists(rule);
        return RUN.computeIfAbsent(this, unused -> {
                    try (Search search = open()) {
                        search.run();
                        return search.session().trace();
                    }
                })
                .count(rule);
    }

    /** How often a rule fires in one phase of a first round that holds only these further facts. */
    long firings(String rule, String phase, Function<Round, List<Object>> facts) {
        assertExists(rule);
        try (Search search = open()) {
            search.begin(search.study());
            Session session = search.session();
            session.fire("open");
            facts.apply(session.facts(Round.class).get(0)).forEach(session::insert);
            session.fire(phase);
            return session.trace().count(rule);
        }
    }

    private static void assertExists(String rule) {
        if (RULES.index().entries().stream()
                .noneMatch(entry -> entry.text().rule().name().equals(rule))) {
            throw new AssertionError("there is no rule \"" + rule + "\"");
        }
    }
}
