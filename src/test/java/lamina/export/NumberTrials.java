package lamina.export;

import static lamina.explain.Samples.column;
import static lamina.explain.Samples.effect;
import static lamina.export.Trials.averaging;
import static lamina.export.Trials.numbers;
import static lamina.export.Trials.small;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.explain.Samples;
import lamina.model.Condition;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.window.Filter;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.Table;

/** Curves, links and the parts of a time, on every engine. */
final class NumberTrials {
    private static final double[] VALUES = {
        Double.NaN, Double.POSITIVE_INFINITY, -1e9, -40, -3, -1, 0, 0.1, 0.5, 1, 2.5, 3, 7, 1e9
    };

    private NumberTrials() {}

    static void all(Engine engine) throws Exception {
        for (Target.Link link : Target.Link.values()) {
            curves(engine, new Target("y", List.of(), List.of(0.0), null, link));
        }
        curves(engine, Samples.target("a", "b", "c"));
        Trials.randomCurves(engine);
        times(engine);
        filters(engine);
    }

    /** Curves that stop or run on, after other regions or under a second condition, at members of both signs. */
    private static void curves(Engine engine, Target target) throws Exception {
        Random random = new Random(0);
        Member plus = Member.of(column("a"), column("b"));
        Member minus = new Member(List.of(column("b"), column("a")), -1);
        Region missing = Region.of(new Condition.Among(0, List.of(), true));
        Region zero = Region.of(new Condition.Exactly(0, 0));
        Region any = Region.of(Curve.ANY_NUMBER);
        Region some = Region.of(Curve.ANY_NUMBER, new Condition.Between(1, 0.0, null, false));
        List<Double> knots = List.of(-1.0, 0.1, 1.0, 3.0);
        List<Effect> effects = new ArrayList<>();
        for (Feature feature : List.of(
                new Feature(List.of(any), List.of(plus), new Curve(List.of(0.0, 1.0), true, true)),
                new Feature(List.of(missing, zero, any), List.of(minus), new Curve(knots, false, true)),
                new Feature(List.of(zero, some), List.of(plus, minus), new Curve(knots, true, false)))) {
            Effect plain = effect(1, feature, region -> small(target.outputs(), random));
            List<Utility> utilities = IntStream.range(0, feature.cells())
                    .mapToObj(cell -> small(target.outputs(), random))
                    .toList();
            effects.add(averaging(plain.fitted(utilities, plain.average(), List.of()), random));
        }
        List<InputColumn> inputs = List.of(
                new InputColumn("a", InputColumn.Type.NUMBER, List.of(), null, true, InputColumn.Unseen.NEW),
                Samples.number("b"));
        int rows = VALUES.length * VALUES.length;
        engine.assertAgrees(
                new Model(
                        target,
                        inputs,
                        small(target.outputs(), random),
                        effects,
                        Samples.model(target, inputs, effects).provenance()),
                new Table(
                        List.of(
                                numbers("a", rows, row -> VALUES[row / VALUES.length]),
                                numbers("b", rows, row -> VALUES[row % VALUES.length])),
                        rows));
    }

    /** Every pool of a filter along a signal and over a grid, on tenths that tie with its threshold, and on blanks. */
    private static void filters(Engine engine) throws Exception {
        Random random = new Random(0);
        List<String> names = IntStream.range(0, 20).mapToObj(at -> "t" + at).toList();
        List<Term> places = names.stream().map(Samples::column).toList();
        List<Effect> effects = new ArrayList<>();
        for (Filter filter : List.of(
                Filter.along(places, 3, 1.0, -2.0, 1.0),
                new Filter(places, 4, 2, List.of(List.of(1.0, -1.0), List.of(0.0, 2.0))))) {
            for (Pool pool : List.of(Pool.share(0.1), Pool.count(0), Pool.MEAN, Pool.BEST, Pool.LEAST)) {
                Feature line = new Feature(
                        List.of(Region.of(Curve.ANY_NUMBER)),
                        List.of(Member.of(new Term.Pooled(filter, new Stretch(filter.rows() == 1 ? 2 : 1, -1), pool))),
                        new Curve(List.of(0.0, 1.0), true, true));
                Effect plain = effect(1, line, region -> small(1, random));
                effects.add(plain.fitted(List.of(small(1, random), small(1, random)), plain.average(), List.of()));
            }
        }
        int rows = 40;
        engine.assertAgrees(
                Samples.model(
                        Samples.target(), names.stream().map(Samples::number).toList(), effects),
                new Table(
                        names.stream()
                                .<Column>map(name -> numbers(
                                        name,
                                        rows,
                                        row -> random.nextInt(2 * rows) < row - 25
                                                ? Double.NaN
                                                : random.nextInt(5) / 10.0))
                                .toList(),
                        rows));
    }

    /** Each part at the ends of hours, months and years, leap or not, before 1970 and after. */
    private static void times(Engine engine) throws Exception {
        Random random = new Random(0);
        List<Region> values = IntStream.rangeClosed(0, 366)
                .mapToObj(value -> Region.of(new Condition.Exactly(0, value)))
                .toList();
        List<Effect> effects = new ArrayList<>();
        for (Op op : List.of(Op.HOUR, Op.WEEKDAY, Op.MONTH, Op.DAY_OF_YEAR)) {
            Feature feature = new Feature(
                    op == Op.DAY_OF_YEAR ? values : values.subList(0, 24),
                    List.of(Member.of(Term.Apply.of(op, column("t")))));
            effects.add(effect(1, feature, region -> small(1, random)));
        }
        DoubleStream ends = IntStream.of(-1, 1600, 1900, 1969, 2000, 2023, 2024, 2100)
                .boxed()
                .flatMapToDouble(year -> DoubleStream.of(
                        LocalDate.of(year, 1, 1).toEpochDay(),
                        LocalDate.of(year, 3, 1).toEpochDay()))
                .flatMap(day -> DoubleStream.of(day, day - 1 / 86400.0, day - 1e-6, day + 7 / 24.0));
        double[] days =
                DoubleStream.concat(ends, random.doubles(60, -3.3e6, 3.3e6)).toArray();
        engine.assertAgrees(
                Samples.model(Samples.target(), List.of(Samples.number("t")), effects),
                new Table(List.of(new NumberColumn("t", days)), days.length));
    }
}
