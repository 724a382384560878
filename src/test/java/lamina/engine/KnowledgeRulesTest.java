package lamina.engine;

import static lamina.engine.Experts.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.RuleBase;
import lamina.engine.compile.RuleFile;
import lamina.engine.trace.Trace;
import lamina.fit.bins.Layout;
import lamina.table.Examples;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule of knowledge.drl, under knowledge that fires it and under knowledge that just misses. */
class KnowledgeRulesTest {
    private static final Map<String, String> KNOWLEDGE = Map.ofEntries(
            Map.entry("alike", Experts.stating("Alike(\"s\", \"c0\")", "Alike(\"s\", \"c1\")")),
            Map.entry(
                    "alike, one forbidden",
                    Experts.stating("Alike(\"s\", \"c0\")", "Alike(\"s\", \"c1\")", "Forbid(\"c1\")")),
            Map.entry("four together", together(4)),
            Map.entry("five together", together(5)),
            Map.entry("rising", Experts.stating("Rising(\"c0\", \"yes\")")),
            Map.entry("rising, forbidden", Experts.stating("Rising(\"c0\", \"yes\")", "Forbid(\"c0\")")),
            Map.entry("invariant", Experts.stating("Symmetry(\"s\", \"c0\", \"c5\")", "Invariant(\"s\")")),
            Map.entry("symmetry", Experts.stating("Symmetry(\"s\", \"c0\", \"c5\")")),
            Map.entry("count", Experts.stating("Propose(\"n\", [\"c0\", \"c1\", \"c2\"])")),
            Map.entry("count, forbidden", Experts.stating("Propose(\"n\", [\"c0\", \"c1\"])", "Forbid(\"c1\")")),
            Map.entry("late", late("c0 * c1 * c2")),
            Map.entry("late, useless", late("c4 * c5") + Experts.stating("Setting(\"least-progress\", 1e15)")),
            Map.entry("late, forbidden", late("c4 * c5") + Experts.stating("Forbid(\"c5\")")),
            Map.entry("late, one round", late("c4 * c5") + Experts.stating("Setting(\"max-rounds\", 1)")),
            Map.entry("late, known", late("c4 * c5") + Experts.stating("Derived(\"d\", \"c4 * c5\")")),
            Map.entry("arity 2", Experts.stating("Setting(\"max-arity\", 2)")),
            Map.entry("arity 7", Experts.stating("Setting(\"max-arity\", 7)")),
            Map.entry("veto all", "rule \"V\" when $c : Candidate() then insert(new Veto($c, \"no\")); end"),
            Map.entry(
                    "veto the useless",
                    "rule \"V\" when $c : Candidate(weak, assurance < 0) then insert(new Veto($c, \"no\")); end"));
    private static final Map<String, Trace> TRACES = new HashMap<>();

    private static String late(String expression) {
        return "rule \"Late\" when Accepted() then insert(new Derived(\"d\", \"" + expression + "\")); end\n";
    }

    private static String together(int columns) {
        return Experts.stating(IntStream.range(0, columns)
                .mapToObj(column -> "Together(\"s\", \"c" + column + "\")")
                .toArray(String[]::new));
    }

    private static Trace search(String knowledge) {
        Random random = new Random(1);
        Examples examples = Experts.examples(
                Experts.rows(120, 6, () -> random.nextInt(2)),
                row -> number(row, "c0") * number(row, "c1") * number(row, "c2") > 0 ? "yes" : "no");
        List<RuleFile> files = new ArrayList<>(BuiltInRules.FILES);
        files.add(new RuleFile("mine.drl", KNOWLEDGE.get(knowledge), true));
        try (Search search = new Search(
                new RuleBase(files),
                examples,
                new SearchOptions("auto", "quick", Layout.NONE, List.of(), 0, Map.of(), round -> {}, null))) {
            search.run();
            return search.session().trace();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Lay the columns of an Alike set on top of each other         | alike         | alike, one forbidden
            Cluster the columns of a Together set                        | four together | five together
            Propose a whole table for an expert's set                    | five together | alike, one forbidden
            Give a column with a direction a table of its own            | rising        | rising, forbidden
            Propose a table over an expert's count                       | count         | count, forbidden
            Take up the knowledge that came during a round               | late          | late, one round
            Search on under the knowledge as it now is                   | late          | rising
            Open another round for new knowledge                         | late, useless | late, known
            Propose a table over a column that was derived in the last round       | late, useless | late, forbidden
            Let a derived column bid for the place of the features on its columns  | late          | late, useless
            Refuse a candidate that breaks hard knowledge                | invariant     | symmetry
            Refuse a relation or formula past the expert's arity         | arity 2       | arity 7
            Mend a refused candidate                                     | invariant     | veto all
            Give a vetoed structure's place to the next best             | veto all      | invariant
            Steer the screens away from vetoed columns                   | veto all      | invariant
            Open another round when a veto refused what would have paid  | veto all      | veto the useless
            """)
    void aRuleFiresAndJustMisses(String rule, String fires, String misses) {
        assertThat(TRACES.computeIfAbsent(fires, KnowledgeRulesTest::search).count(rule))
                .isPositive();
        assertThat(TRACES.computeIfAbsent(misses, KnowledgeRulesTest::search).count(rule))
                .isZero();
    }
}
