package lamina.engine;

import static lamina.engine.Experts.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Term;
import lamina.table.Examples;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each hard fact holds on rows that training never saw, in tables where breaking it would pay. */
class HardKnowledgeTest {
    private static final List<String> GRADES = List.of("low", "mid", "high", "top");
    private static final List<String> MARKS = List.of("x", "o", "-");

    enum Fact {
        FORBID("Forbid(\"secret\")"),
        APART("Apart(\"a\", \"b\")"),
        RISING("Rising(\"a\", UP)", "Rising(\"flag\", UP)"),
        FALLING("Falling(\"b\", DOWN)"),
        ORDER("Order(\"grade\", [\"low\", \"mid\", \"high\", \"top\"])", "Rising(\"grade\", UP)"),
        CUTS("Cuts(\"c\", [2, 6.5])"),
        UNIT("Unit(\"c\", \"kg\")", "Unit(\"d\", \"m\")"),
        INVARIANT("Symmetry(\"mirror\", \"p\", \"q\")", "Invariant(\"mirror\")"),
        VETO();

        final List<String> facts;

        Fact(String... facts) {
            this.facts = List.of(facts);
        }
    }

    private static List<Map<String, Object>> rows(int count, Random random, boolean wild) {
        return Stream.generate(() -> {
                    Map<String, Object> row = new LinkedHashMap<>();
                    for (String name : List.of("a", "b", "c", "d", "e", "secret")) {
                        row.put(
                                name,
                                random.nextInt(25) == 0
                                        ? null
                                        : wild && random.nextBoolean()
                                                ? 16 * random.nextDouble() - 3
                                                : (double) random.nextInt(10));
                    }
                    row.put("flag", (double) random.nextInt(2));
                    row.put("grade", GRADES.get(random.nextInt(4)));
                    row.put("p", MARKS.get(random.nextInt(3)));
                    row.put("q", MARKS.get(random.nextInt(wild ? 3 : 2)));
                    return row;
                })
                .limit(count)
                .toList();
    }

    /** Each summand breaks a fact, but for the last, which any model may use. */
    private static double score(Map<String, Object> row) {
        double a = number(row, "a");
        double b = number(row, "b");
        return (number(row, "secret") > 4 ? 2 : 0)
                + (a > 4 == b > 4 ? 2 : 0)
                + (a > 2 && a < 7 ? 2 : 0)
                + (number(row, "c") < number(row, "d") ? 2 : 0)
                + (row.get("grade").equals("mid") ? 2 : 0)
                + (row.get("p").equals("x") && number(row, "flag") == 0 ? 3 : 0)
                + (number(row, "e") > 4 ? 3 : 0);
    }

    private static List<Map<String, Object>> with(
            List<Map<String, Object>> rows, String column, Function<Map<String, Object>, Object> value) {
        return rows.stream()
                .map(row -> {
                    Map<String, Object> changed = new LinkedHashMap<>(row);
                    changed.put(column, value.apply(row));
                    return changed;
                })
                .toList();
    }

    private static double[] outputs(Model model, List<Map<String, Object>> rows, String label) {
        return Lamina.predict(model, Experts.table(rows)).stream()
                .mapToDouble(said -> model.target().numeric()
                        ? said.value()
                        : said.probabilities()[model.target().classes().indexOf(label)])
                .toArray();
    }

    private static void hold(Set<Fact> facts, int classes, long seed) {
        Random random = new Random(seed);
        Examples examples = Experts.examples(rows(300, random, false), row -> {
            double score = score(row) + random.nextGaussian() / 2;
            return classes == 0 ? (Object) score : score > 8 ? "up" : classes == 2 || score < 5.5 ? "down" : "level";
        });
        Stream<String> soft = Stream.of(
                "Derived(\"gap\", \"a - 2 * e\")",
                "Derived(\"ratio\", \"b / (secret + 1)\")",
                "Derived(\"twice\", \"c * 2\")");
        String rules = Experts.stating(Stream.concat(soft, facts.stream().flatMap(fact -> fact.facts.stream()))
                                .toArray(String[]::new))
                        .replace("UP", classes == 0 ? "\"y\"" : "\"up\"")
                        .replace("DOWN", classes == 0 ? "\"y\"" : "\"down\"")
                + (facts.contains(Fact.VETO)
                        ? "rule \"Alone\" when $c : Candidate(columns contains \"d\", columns.size > 1) then insert(new Veto($c, \"no\")); end"
                        : "");
        Model model = Experts.learn(examples, rules);
        assertThat(model.columns()).contains("e");
        List<Map<String, Object>> rows = rows(300, random, true);
        facts.forEach(fact -> check(fact, model, rows, random));
    }

    private static void check(Fact fact, Model model, List<Map<String, Object>> rows, Random random) {
        List<Feature> features = model.effects().stream().map(Effect::feature).toList();
        switch (fact) {
            case FORBID -> same(model, rows, with(rows, "secret", row -> 10 * random.nextDouble()));
            case APART ->
                assertThat(features).noneMatch(feature -> feature.columns().containsAll(List.of("a", "b")));
            case VETO ->
                assertThat(features)
                        .noneMatch(feature -> feature.columns().contains("d")
                                && feature.columns().size() > 1);
            case RISING ->
                List.of("a", "flag").forEach(column -> ordered(model, rows, grown(rows, column, random), "up"));
            case FALLING -> ordered(model, grown(rows, "b", random), rows, "down");
            case ORDER ->
                ordered(
                        model,
                        rows,
                        with(rows, "grade", row -> GRADES.get(Math.min(3, GRADES.indexOf(row.get("grade")) + 1))),
                        "up");
            case CUTS ->
                same(
                        model,
                        rows,
                        with(
                                rows,
                                "c",
                                row -> row.get("c") instanceof Double c
                                        ? (Object) (c <= 2 ? 2 : c <= 6.5 ? 2.1 : 40.0)
                                        : null));
            case UNIT -> features.forEach(HardKnowledgeTest::keepsUnitsApart);
            case INVARIANT -> same(model, rows, mirrored(rows));
        }
    }

    private static List<Map<String, Object>> mirrored(List<Map<String, Object>> rows) {
        Iterator<Map<String, Object>> before = rows.iterator();
        return with(
                with(rows, "p", row -> row.get("q")), "q", row -> before.next().get("p"));
    }

    private static List<Map<String, Object>> grown(List<Map<String, Object>> rows, String column, Random random) {
        return with(
                rows,
                column,
                row -> row.get(column) instanceof Double value
                        ? (Object) (value + (random.nextBoolean() ? 1 : 3 * random.nextDouble()))
                        : null);
    }

    private static boolean addsBoth(Term term) {
        return (term instanceof Term.Apply apply
                        && (apply.op() == Op.ADD || apply.op() == Op.SUBTRACT)
                        && term.parts().stream()
                                .map(Term::columns)
                                .toList()
                                .containsAll(List.of(Set.of("c"), Set.of("d"))))
                || term.parts().stream().anyMatch(HardKnowledgeTest::addsBoth);
    }

    private static void keepsUnitsApart(Feature feature) {
        assertThat(feature.members()).noneMatch(member -> member.axes().stream().anyMatch(HardKnowledgeTest::addsBoth));
        List<Term> both = List.of(new Term.Input("c"), new Term.Input("d"));
        for (int axis :
                IntStream.range(0, feature.members().get(0).axes().size()).toArray()) {
            assertThat(feature.members().stream()
                            .map(member -> member.axes().get(axis))
                            .toList()
                            .containsAll(both))
                    .isFalse();
        }
        feature.regions().forEach(region -> region.conditions()
                .forEach(test -> feature.members().forEach(member -> assertThat(test.axes().stream()
                                .map(member.axes()::get)
                                .toList()
                                .containsAll(both))
                        .isFalse())));
    }

    private static void same(Model model, List<Map<String, Object>> rows, List<Map<String, Object>> changed) {
        assertThat(outputs(model, changed, "up")).containsExactly(outputs(model, rows, "up"), within(1e-12));
    }

    private static void ordered(
            Model model, List<Map<String, Object>> lower, List<Map<String, Object>> higher, String label) {
        double[] low = outputs(model, lower, label);
        double[] high = outputs(model, higher, label);
        IntStream.range(0, low.length).forEach(row -> assertThat(high[row]).isGreaterThanOrEqualTo(low[row] - 1e-12));
    }

    @ParameterizedTest
    @EnumSource
    void eachFactHoldsAlone(Fact fact) {
        hold(EnumSet.of(fact), List.of(0, 2, 3).get(fact.ordinal() % 3), fact.ordinal());
    }

    @Property(tries = 6, seed = "3", shrinking = ShrinkingMode.OFF)
    void factsHoldTogether(@ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int classes) {
        Random random = new Random(seed);
        Set<Fact> facts = EnumSet.allOf(Fact.class);
        facts.removeIf(fact -> random.nextInt(3) == 0);
        hold(facts, classes == 1 ? 0 : classes, seed);
    }

    @Test
    void withoutTheFactsTheseTablesBreakEveryOne() {
        Random random = new Random(1);
        Model free = Experts.learn(
                Experts.examples(rows(600, random, false), HardKnowledgeTest::score), "", new LearnOptions());
        List<Map<String, Object>> rows = rows(300, random, true);
        for (Fact fact : Fact.values()) {
            assertThatThrownBy(() -> check(fact, free, rows, random), fact.name())
                    .isInstanceOf(AssertionError.class);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void anOperatorThatExchangesClassesExchangesTheirProbabilities(int classes) {
        Random random = new Random(classes);
        Supplier<Object> mark = () -> MARKS.get(random.nextInt(3));
        Examples examples = Experts.examples(Experts.rows(200, 5, mark), row -> {
            long lead = Collections.frequency(row.values(), "x")
                    - Collections.frequency(row.values(), "o")
                    + (row.get("c0").equals("-") ? 1 : 0);
            return lead > 0 ? "won" : lead < 0 || classes == 2 ? "lost" : "drawn";
        });
        Model model = Experts.learn(
                examples, Experts.stating("Swap(\"sides\", \"x\", \"o\")", "Invariant(\"sides\", \"won\", \"lost\")"));
        List<Map<String, Object>> rows = Experts.rows(200, 5, mark);
        List<Map<String, Object>> swapped = rows;
        for (String column : rows.get(0).keySet()) {
            swapped = with(
                    swapped, column, row -> Map.of("x", "o", "o", "x", "-", "-").get(row.get(column)));
        }
        assertThat(outputs(model, swapped, "lost")).containsExactly(outputs(model, rows, "won"), within(1e-12));
        assertThat(Experts.accuracy(model, examples)).isGreaterThan(0.7);
        assertThat(Experts.lineage(model.effects().get(0))).contains("Known", "Mend a refused candidate");
    }

    /** Parity and a multiplexer, which MRP and HFC would gladly take whole. */
    @ParameterizedTest
    @EnumSource(names = {"PLS1", "MRP", "HFC"})
    void factsHoldForEveryMethod(LearnOptions.Method method) {
        Random random = new Random(method.ordinal());
        Supplier<Object> bit = () -> (double) random.nextInt(2);
        Examples examples = Experts.examples(Experts.rows(300, 8, bit), row -> {
            double chosen = number(row, "c0") > 0
                    ? number(row, "c1")
                    : (number(row, "c2") + number(row, "c3") + number(row, "c4")) % 2;
            return chosen * number(row, "c5") + number(row, "c6") * number(row, "c7") > 0 ? "up" : "down";
        });
        Model model = Experts.learn(
                examples,
                Experts.stating(
                        "Forbid(\"c1\")",
                        "Apart(\"c5\", \"c6\")",
                        "Rising(\"c2\", \"up\")",
                        "Rising(\"c7\", \"up\")",
                        "Symmetry(\"s\", \"c0\", \"c3\")",
                        "Invariant(\"s\")"),
                new LearnOptions().method(method).effort(LearnOptions.Effort.QUICK));
        List<Map<String, Object>> rows = Experts.rows(300, 8, bit);
        Iterator<Map<String, Object>> before = rows.iterator();
        same(model, rows, with(with(rows, "c0", row -> row.get("c3")), "c3", row -> before.next()
                .get("c0")));
        List.of("c2", "c7").forEach(column -> ordered(model, rows, grown(rows, column, random), "up"));
        assertThat(model.columns()).contains("c7").doesNotContain("c1");
        assertThat(model.effects())
                .noneMatch(effect -> effect.feature().columns().containsAll(List.of("c5", "c6")));
    }

    @Test
    void aRisingColumnKeepsWhatRisesOfItsEffect() {
        Random random = new Random(2);
        Examples examples = Experts.examples(
                Experts.rows(300, 3, () -> random.nextInt(10)), row -> number(row, "c0") == 5 ? 0 : number(row, "c0"));
        Model model = Experts.learn(examples, Experts.stating("Rising(\"c0\", \"y\")"));
        List<Map<String, Object>> rows = Experts.rows(1, 3, () -> 0);
        assertThat(outputs(model, with(rows, "c0", row -> 9), "")[0] - outputs(model, rows, "")[0])
                .isBetween(8.0, 10.0);
        assertThat(Experts.findings(model)).contains("it shaped f1");
    }

    @Test
    void aLayoutsTurnAndANumericSwapCanBeInvariant() {
        Random random = new Random(4);
        Examples examples = Experts.examples(
                Experts.rows(200, 4, () -> random.nextInt(2)),
                row -> row.get("c0").equals(row.get("c1")) ? number(row, "c2") : 5);
        Model model = Experts.learn(
                examples,
                Experts.stating("Invariant(\"mirror\")", "Swap(\"flip\", 0, 1)", "Invariant(\"flip\")"),
                new LearnOptions().layout("sequence"));
        List<Map<String, Object>> rows = Experts.rows(50, 4, () -> random.nextInt(2));
        List<Map<String, Object>> moved = rows.stream()
                .map(row -> {
                    Map<String, Object> image = new LinkedHashMap<>();
                    IntStream.range(0, 4).forEach(at -> image.put("c" + at, 1 - number(row, "c" + (3 - at))));
                    return image;
                })
                .toList();
        assertThat(model.effects()).isNotEmpty();
        same(model, rows, moved);
    }
}
