package lamina.explain;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.provenance.Estimate;
import lamina.model.provenance.Firing;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import lamina.model.provenance.Provenance;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;

/** Models of each shape that the learner makes, built by hand. */
public final class Samples {
    static final RulePlace SPLIT = new RulePlace("Split a region", "rules/cluster.drl", 8);
    static final RulePlace MERGE = new RulePlace("Merge alike patterns", "rules/merge.drl", 14);
    static final RulePlace ADVICE = new RulePlace("Lines matter", "game/advice.drl", 3);
    static final RulePlace IDLE = new RulePlace("Nothing is ever forbidden", "game/advice.drl", 9);
    static final List<String> ODD_TEXTS =
            List.of("<script>alert(1)</script>", "=1+1", "O'Brien\"", "größe", "{{target}}");

    private Samples() {}

    public static Term column(String name) {
        return new Term.Input(name);
    }

    public static Condition is(int axis, String... values) {
        return new Condition.Among(axis, List.of(values), false);
    }

    public static Utility utility(double... values) {
        return new Utility(Arrays.stream(values).boxed().toList(), Collections.nCopies(values.length, 1.0), 10);
    }

    public static Target target(String... classes) {
        int shares = Math.max(1, classes.length);
        return new Target("class", List.of(classes), Collections.nCopies(shares, 1.0 / shares), null);
    }

    public static InputColumn number(String name) {
        return new InputColumn(name, InputColumn.Type.NUMBER, List.of(), null);
    }

    public static InputColumn text(String name, List<String> values) {
        return new InputColumn(name, InputColumn.Type.TEXT, values, null);
    }

    /** Intervals that end at 1, 2 and so on, and a last that has no end. */
    public static List<Region> intervals(int count) {
        return IntStream.range(0, count)
                .mapToObj(at -> Region.of(new Condition.Between(
                        0, at == 0 ? null : (Double) (at + 0.0), at == count - 1 ? null : (Double) (at + 1.0), false)))
                .toList();
    }

    public static Effect effect(int number, Feature feature, IntFunction<Utility> utility) {
        List<Firing> lineage = List.of(
                new Firing(ADVICE, List.of(), List.of("advice on lines"), List.of()),
                new Firing(SPLIT, List.of("advice on lines"), List.of("the top row"), List.of(0)),
                new Firing(SPLIT, List.of("advice on lines"), List.of("the left column"), List.of(0)),
                new Firing(
                        MERGE,
                        List.of("the top row, assurance 12.5", "the left column"),
                        List.of("a class"),
                        List.of(1, 2)));
        return new Effect(
                "f" + number,
                feature,
                IntStream.range(0, feature.cells()).mapToObj(utility).toList(),
                new Origin(Level.CLASS, "pls0", List.of(), 40, MERGE, lineage),
                Math.pow(0.5, number),
                false);
    }

    public static Model model(Target target, List<InputColumn> inputs, List<Effect> effects) {
        RuleRecord rules = new RuleRecord(
                List.of(new RuleRecord.File(MERGE.file(), "aa", false), new RuleRecord.File(ADVICE.file(), "bb", true)),
                Stream.of(SPLIT, MERGE, ADVICE, IDLE)
                        .map(rule -> new RuleRecord.Text(
                                rule, "rule \"" + rule.name() + "\"\nwhen\n    Fact(size < 3)\nthen\nend"))
                        .toList(),
                true,
                List.of(
                        new RuleRecord.Outcome(ADVICE, 2, List.of("supported by the data")),
                        new RuleRecord.Outcome(IDLE, 0, List.of())),
                List.of(),
                List.of());
        double[] base = new double[target.outputs()];
        base[0] = -4;
        Estimate estimate = new Estimate(0.975, 0.01, 0.65, "cross-validation");
        return new Model(
                target,
                inputs,
                utility(base),
                effects,
                new Provenance("0.1.0", "00", 958, Map.of("seed", "0"), estimate, rules));
    }

    /** The first so many of the eight lines, over the squares a to i. */
    static Feature lines(int count) {
        return new Feature(
                List.of(Region.of(is(0, "x"), is(1, "x"), is(2, "x"))),
                Stream.of("abc", "def", "ghi", "adg", "beh", "cfi", "aei", "ceg")
                        .limit(count)
                        .map(line -> new Member(
                                Stream.of(line.split("")).map(Samples::column).toList(), 1))
                        .toList());
    }

    static Model game(Feature... features) {
        List<InputColumn> squares = IntStream.range(0, 9)
                .mapToObj(at -> new InputColumn(
                        "" + (char) ('a' + at),
                        InputColumn.Type.TEXT,
                        List.of("x", "o", "b"),
                        new InputColumn.Place(at % 3, at / 3)))
                .toList();
        return model(
                target("lost", "won"),
                squares,
                IntStream.range(0, features.length)
                        .mapToObj(at -> effect(at + 1, features[at], region -> utility(8)))
                        .toList());
    }

    /** A step table, a table over two columns and a small one, with names that could be taken for code. */
    static Model oddlyNamed() {
        Term size = column(ODD_TEXTS.get(3));
        Term kind = column(ODD_TEXTS.get(0));
        List<Region> cells = intervals(6).stream()
                .flatMap(interval -> ODD_TEXTS.stream()
                        .map(text -> Region.of(interval.conditions().get(0), is(1, text))))
                .toList();
        List<Region> kinds =
                ODD_TEXTS.stream().map(text -> Region.of(is(0, text))).toList();
        return model(
                new Target("</title><script>", List.of("+", "<i>"), List.of(0.5, 0.5), null),
                List.of(number(ODD_TEXTS.get(3)), text(ODD_TEXTS.get(0), ODD_TEXTS)),
                List.of(
                        effect(1, new Feature(intervals(30), List.of(Member.of(size))), at -> utility(at / 3.0 - 2)),
                        effect(2, new Feature(cells, List.of(Member.of(size, kind))), at -> utility(Math.sin(at))),
                        effect(3, new Feature(kinds, List.of(Member.of(kind))), at -> utility(at - 2))));
    }
}
