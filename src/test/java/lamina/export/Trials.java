package lamina.export;

import static lamina.explain.Samples.column;
import static lamina.explain.Samples.effect;
import static lamina.explain.Samples.intervals;
import static lamina.explain.Samples.is;
import static lamina.explain.Samples.utility;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.explain.Samples;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.RandomModels;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.Reading;
import lamina.table.Table;
import lamina.table.TextColumn;

/** What every export must get right, on every engine. */
final class Trials {
    private static final double[] EDGES = {
        Double.NaN, 0, 1, -1, 2, -3, 0.5, -2.5, 0.1, 750, -750, 1e-200, 1e200, -1.7e308
    };

    private static final List<String> TEXTS = List.of(
            "<script>",
            "=1+1",
            "O'Brien\"",
            "größe",
            "\\",
            "\\u0022",
            "${x}",
            "a\nend\nb",
            "insert(x);",
            "*/ -- ?",
            "`",
            "😀",
            "1",
            "2.5",
            "Paris",
            "b",
            "B");

    private Trials() {}

    /** The effects of many random models in one model, since an engine takes longer to compile than to run. */
    static void randomModel(Engine engine, int seed, int effects) throws Exception {
        RandomModels.Case first = RandomModels.of(seed);
        Model model = first.model();
        List<Effect> many = IntStream.iterate(1000 * seed, other -> other + 1)
                .mapToObj(other -> RandomModels.of(other).model())
                .filter(other -> other.target().outputs() == model.target().outputs())
                .flatMap(other -> other.effects().stream())
                .limit(effects)
                .toList();
        engine.assertAgrees(
                new Model(model.target(), model.inputs(), model.base(), many, model.provenance()), first.table());
    }

    /** The first random model with such a target. */
    static int seed(Predicate<Target> wanted) {
        return IntStream.iterate(0, next -> next + 1)
                .filter(next -> wanted.test(RandomModels.of(next).model().target()))
                .findFirst()
                .orElseThrow();
    }

    /** The curves of many random models, for one output and for several. */
    static void randomCurves(Engine engine) throws Exception {
        for (int outputs : new int[] {1, 4}) {
            RandomModels.Case first = RandomModels.of(seed(target -> !target.numeric() && target.outputs() == outputs));
            List<Effect> curves = IntStream.iterate(0, seed -> seed + 1)
                    .mapToObj(seed -> RandomModels.of(seed).model())
                    .filter(model -> model.target().outputs() == outputs)
                    .flatMap(model -> model.effects().stream())
                    .filter(effect -> effect.feature().curve() != null)
                    .limit(12)
                    .toList();
            engine.assertAgrees(first.model().with(first.model().base(), curves), first.table());
        }
    }

    static Effect averaging(Effect effect, Random random) {
        List<Double> average = random.doubles(effect.average().size()).boxed().toList();
        return effect.fitted(effect.utilities(), average, effect.defined());
    }

    /** A model whose training file had these missing values, this sequence, and decimal commas with this separator. */
    static Model readWith(Model model, List<String> missing, String sequence, Character commasWith) {
        Reading reading = new Reading(0, missing, sequence, commasWith, null, Map.of(), null, null, List.of());
        return new Model(model.target(), model.inputs(), model.base(), model.effects(), model.provenance(), reading);
    }

    /** Blanks, infinities and division by 0, under members of both signs that are unknown from one new value or only from three. */
    static void newValues(Engine engine) throws Exception {
        Random random = new Random(0);
        List<InputColumn> inputs = IntStream.range(0, 22)
                .mapToObj(at -> new InputColumn(
                        "n" + at, InputColumn.Type.NUMBER, List.of(), null, at > 0, InputColumn.Unseen.NEW))
                .toList();
        List<Member> each = inputs.stream()
                .map(input -> new Member(List.of(column(input.name())), random.nextInt(3) == 0 ? -1 : 1))
                .toList();
        Member count = new Member(List.of(new Term.Count(new Feature(intervals(2), each), 1)), -1);
        List<Feature> features = List.of(
                new Feature(intervals(3), each),
                new Feature(intervals(9), each),
                new Feature(intervals(9), List.of(count)),
                new Feature(intervals(40), List.of(count)),
                new Feature(intervals(3), List.of(quotient("n1"))),
                new Feature(intervals(3), List.of(quotient("n1"), quotient("n2"))),
                new Feature(intervals(9), List.of(quotient("n1"), quotient("n2"))));
        double[] odd = {Double.NaN, Double.NaN, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
        List<Column> columns = inputs.stream()
                .map(input -> numbers(
                        input.name(), 30, row -> random.nextInt(6) == 0 ? odd[random.nextInt(5)] : random.nextInt(9)))
                .toList();
        for (Target target : List.of(Samples.target(), Samples.target("a", "b", "c"))) {
            List<Effect> effects = features.stream()
                    .map(feature -> averaging(effect(1, feature, at -> small(target.outputs(), random)), random))
                    .map(effect -> effect.fitted(
                            effect.utilities(),
                            effect.average(),
                            effect.feature().members().get(0).axes().get(0).partial() ? List.of(0) : List.of()))
                    .toList();
            engine.assertAgrees(Samples.model(target, inputs, effects), new Table(columns, 30));
        }
    }

    private static Member quotient(String dividend) {
        return Member.of(Term.Apply.of(Op.DIVIDE, column(dividend), column("n0")));
    }

    /** A model that predicts 1 only at noon on 2 January 1970. */
    static Model atNoon(String name) {
        Feature noon = new Feature(List.of(Region.of(new Condition.Exactly(0, 1.5))), List.of(Member.of(column(name))));
        return Samples.model(
                Samples.target(),
                List.of(new InputColumn(name, InputColumn.Type.DATE, List.of(), null)),
                List.of(effect(1, noon, at -> utility(5))));
    }

    static Utility small(int outputs, Random random) {
        return utility(random.doubles(outputs, -0.1, 0.1).toArray());
    }

    /** Shared tables of more than a few regions, with and without relations between their axes. */
    static void sharedTables(Engine engine) throws Exception {
        RandomModels.Case source = RandomModels.of(0);
        Random random = new Random(0);
        List<String> words = source.model().inputs().get(3).values();
        Supplier<Condition> condition = () -> switch (random.nextInt(5)) {
            case 0 -> new Condition.Among(0, List.of(words.get(random.nextInt(3))), random.nextBoolean());
            case 1 -> new Condition.Exactly(1, random.nextInt(4) - 1);
            case 2 -> new Condition.Among(random.nextInt(3), List.of(), true);
            default ->
                new Condition.Between(
                        1 + random.nextInt(2),
                        random.nextBoolean() ? null : (Double) (random.nextInt(3) - 1.0),
                        random.nextBoolean() ? null : (Double) (random.nextInt(3) + 1.0),
                        random.nextInt(4) == 0);
        };
        List<Member> members = List.of(
                Member.of(column("t1"), column("n1"), column("größe")),
                new Member(List.of(column("<b>"), column("Day Mins"), column("n1")), -1));
        List<Effect> effects = new ArrayList<>();
        for (int at = 1; at <= 8; at++) {
            List<Region> regions = new ArrayList<>(Stream.generate(() -> Region.of(condition.get(), condition.get()))
                    .limit(6)
                    .toList());
            regions.add(at % 4 == 0 ? Region.of(new Condition.Less(1, 2)) : Region.of(condition.get()));
            effects.add(averaging(
                    effect(at, new Feature(regions, members), region -> utility(random.nextGaussian())), random));
        }
        engine.assertAgrees(Samples.model(Samples.target(), source.model().inputs(), effects), source.table());
    }

    /** Each operation on each pair of awkward numbers, with results that overflow, vanish or are undefined. */
    static void operations(Engine engine) throws Exception {
        List<Region> regions = DoubleStream.of(
                        -1e150, -2.2, -0.7, -1e-150, 0, 1e-150, 0.3, 0.7, 1.2, 2.2, 1e150, Double.MAX_VALUE)
                .mapToObj(bound -> Region.of(new Condition.Between(0, null, bound, false)))
                .toList();
        Random random = new Random(0);
        List<Effect> effects = new ArrayList<>();
        for (Op op : Op.values()) {
            for (int arity :
                    op.takes(70) ? new int[] {1, 2, op == Op.MULTIPLY ? 3 : 70} : new int[] {op.takes(1) ? 1 : 2}) {
                List<Term> args = IntStream.range(0, arity)
                        .mapToObj(at -> at > 1 && at < arity - 1 ? new Term.Constant(1) : column(at == 0 ? "a" : "b"))
                        .toList();
                effects.add(effect(
                        effects.size() + 1,
                        new Feature(regions, List.of(Member.of(new Term.Apply(op, args)))),
                        at -> utility(random.nextGaussian())));
            }
        }
        Region apart = Region.of(new Condition.Differ(0, 1, 1));
        effects.add(effect(
                effects.size() + 1,
                new Feature(List.of(apart), List.of(Member.of(column("a"), column("b")))),
                at -> utility(1)));
        int rows = EDGES.length * EDGES.length;
        engine.assertAgrees(
                Samples.model(Samples.target(), List.of(Samples.number("a"), Samples.number("b")), effects),
                new Table(
                        List.of(
                                numbers("a", rows, row -> EDGES[row / EDGES.length]),
                                numbers("b", rows, row -> EDGES[row % EDGES.length])),
                        rows));
    }

    /** Texts that could be taken for code, values on a threshold and just past it, dates, and other spellings. */
    static void cells(Engine engine) throws Exception {
        double[] cuts = {-0.1, 1e-30, 0.1, 0.30000000000000004, 2.675, 1234.5678901234567, 1e23};
        String name = "it's \"a\" `b` \\u000a modify(c)";
        List<Effect> effects = List.of(
                effect(
                        1,
                        new Feature(
                                TEXTS.stream()
                                        .map(text -> Region.of(is(0, text)))
                                        .toList(),
                                List.of(Member.of(column(name)))),
                        at -> utility(at / 9.0, 0, 0)),
                effect(
                        2,
                        new Feature(
                                DoubleStream.of(cuts)
                                        .mapToObj(cut -> Region.of(new Condition.Between(0, null, cut, false)))
                                        .toList(),
                                List.of(Member.of(column("größe")))),
                        at -> utility(0, at / 4.0, 0)),
                effect(
                        3,
                        new Feature(
                                List.of(Region.of(new Condition.Between(0, 19_000.0, 19_001.5, false))),
                                List.of(Member.of(column("select")))),
                        at -> utility(0, 0, 1)));
        Model model = Samples.model(
                Samples.target("+", "O'Brien\"", "<größe>"),
                List.of(
                        Samples.text(name, TEXTS),
                        Samples.number("größe"),
                        new InputColumn("select", InputColumn.Type.DATE, List.of(), null)),
                effects);
        List<String> cells = new ArrayList<>(TEXTS);
        cells.addAll(Arrays.asList("1.0", "2.50", "PARIS", "unseen", null));
        int rows = cells.size();
        Column sizes = numbers(
                "größe",
                rows,
                row -> row % 2 == 0 ? cuts[row / 2 % cuts.length] : Math.nextUp(cuts[row / 2 % cuts.length]));
        double[] days = {19_000, 19_001, 19_001.5, 19_002, Double.NaN};
        List<String> dates = Arrays.asList("2022-01-08", "2022-01-09", "2022-01-09 12:00:00", "2022-01-10", null);
        engine.assertAgrees(
                model,
                new Table(
                        List.of(TextColumn.of(name, cells), sizes, numbers("select", rows, row -> days[row % 5])),
                        rows),
                new Table(
                        List.of(
                                TextColumn.of(name, cells),
                                sizes,
                                TextColumn.of(
                                        "select",
                                        IntStream.range(0, rows)
                                                .mapToObj(row -> dates.get(row % 5))
                                                .toList())),
                        rows));
    }

    /** A model that was learned with a sequence, and with -999 and a date standing for missing values. */
    static void reading(Engine engine) throws Exception {
        Feature motif = new Feature(
                List.of(Region.of(is(0, "A"))), List.of(Member.of(column("dna_1")), Member.of(column("dna_3"))));
        Feature low = new Feature(intervals(2), List.of(Member.of(column("dose")), Member.of(column("day"))));
        List<String> bases = List.of("A", "C");
        Model plain = Samples.model(
                Samples.target(),
                List.of(
                        Samples.text("dna_1", bases),
                        Samples.text("dna_3", bases),
                        Samples.number("dose"),
                        new InputColumn("day", InputColumn.Type.DATE, List.of(), null)),
                List.of(effect(1, motif, at -> utility(1)), effect(2, low, at -> utility(10 + at))));
        engine.assertAgrees(
                readWith(plain, List.of("-999", "1900-01-01"), "dna", null),
                new Table(
                        List.of(
                                TextColumn.of("dna_1", List.of("A", "C", "A")),
                                TextColumn.of("dna_3", Arrays.asList("A", "A", null)),
                                new NumberColumn("dose", new double[] {Double.NaN, -998, 5}),
                                new NumberColumn("day", new double[] {0, Double.NaN, 2})),
                        3),
                new Table(
                        List.of(
                                TextColumn.of("dna", List.of("ACA", "cc a", "A")),
                                new NumberColumn("dose", new double[] {-999, -998, 5}),
                                TextColumn.of("day", List.of("1970-01-01", "1900-01-01", "1970-01-03"))),
                        3));
    }

    /** A number or a date that the engine cannot read stops the job, and is never taken for a missing value. */
    static void unreadable(Engine engine) throws Exception {
        Model plain = Samples.model(
                Samples.target(),
                List.of(Samples.number("dose"), new InputColumn("day", InputColumn.Type.DATE, List.of(), null)),
                List.of(effect(
                        1,
                        new Feature(intervals(2), List.of(Member.of(column("dose")), Member.of(column("day")))),
                        at -> utility(1))));
        Model model = readWith(plain, List.of(), null, ';');
        Table typed = new Table(List.of(numbers("dose", 2, at -> 1.234 + at), numbers("day", 2, at -> at)), 2);
        engine.assertAgrees(
                model,
                typed,
                new Table(
                        List.of(typed.columns().get(0), TextColumn.of("day", List.of("1970-01-01", "1970-01-02"))), 2));
        for (List<String> row : List.of(
                List.of("1,5", "NA", "1,5"),
                List.of("3.446", "NA", "3.446"),
                List.of("１２", "NA", "１２"),
                List.of("many", "NA", "many"),
                List.of("?", "2024-01-02 08:30 PM", "2024-01-02 08:30 PM"),
                List.of("?", "01/02/2024", "01/02/2024"),
                List.of("?", "20/08/03", "20/08/03"),
                List.of("?", "20-08-03", "20-08-03"))) {
            Table table = new Table(
                    List.of(
                            TextColumn.of("dose", row.subList(0, 1)),
                            TextColumn.of("day", row.subList(1, 2)),
                            numbers("id", 1, at -> 0)),
                    1);
            assertThatThrownBy(() -> engine.score(model, table)).hasStackTraceContaining("not " + row.get(2));
        }
    }

    static Column numbers(String name, int rows, IntToDoubleFunction value) {
        return new NumberColumn(
                name, IntStream.range(0, rows).mapToDouble(value).toArray());
    }
}
