package lamina.export;

import static lamina.explain.Samples.column;
import static lamina.explain.Samples.effect;
import static lamina.explain.Samples.intervals;
import static lamina.explain.Samples.utility;
import static lamina.export.Trials.numbers;
import static lamina.export.Trials.small;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.explain.Samples;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.table.Column;
import lamina.table.Table;
import lamina.table.TextColumn;

/** Models at the limits of size, which every engine must score. */
final class LargeTrials {
    private LargeTrials() {}

    /** A region for each of so many categories. */
    static void manyCategories(Engine engine, int count) throws Exception {
        Random random = new Random(0);
        List<String> values =
                IntStream.range(0, count).mapToObj(at -> "Brand " + at + " Ltd").toList();
        List<Region> regions = IntStream.range(1, count)
                .mapToObj(at -> Region.of(new Condition.Among(0, values.subList(at, at + 1), at == 9)))
                .toList();
        Effect effect = effect(1, new Feature(regions, List.of(Member.of(column("brand")))), at -> small(1, random));
        List<String> cells = Arrays.asList(values.get(0), values.get(count - 1), "BRAND 17 LTD.", "other", null);
        engine.assertAgrees(
                Samples.model(Samples.target(), List.of(Samples.text("brand", values)), List.of(effect)),
                new Table(List.of(TextColumn.of("brand", cells)), cells.size()));
    }

    /** As many classes as a model can have, under so many features of 100 regions. */
    static void manyClasses(Engine engine, int features) throws Exception {
        Random random = new Random(0);
        Target target = Samples.target(
                IntStream.range(0, 200).mapToObj(at -> "class " + at).toArray(String[]::new));
        List<Column> columns = IntStream.range(0, features)
                .mapToObj(at -> numbers("n" + at, 5, row -> random.nextInt(100)))
                .toList();
        List<Effect> effects = columns.stream()
                .map(each -> effect(
                        1,
                        new Feature(intervals(100), List.of(Member.of(column(each.name())))),
                        at -> small(200, random)))
                .toList();
        List<InputColumn> inputs =
                columns.stream().map(each -> Samples.number(each.name())).toList();
        engine.assertAgrees(Samples.model(target, inputs, effects), new Table(columns, 5));
    }

    /** So many features of each large kind: 100 members under 3 or 12 regions, and one member under 400. */
    static void manyMembers(Engine engine, int ofEachKind) throws Exception {
        Random random = new Random(0);
        List<Effect> effects = new ArrayList<>();
        for (int at = 0; at < 3 * ofEachKind; at++) {
            List<Member> members = Stream.generate(
                            () -> Member.of(Term.Apply.of(Op.ABS, column("n" + random.nextInt(150)))))
                    .limit(at % 3 == 2 ? 1 : 100)
                    .toList();
            Feature feature = new Feature(intervals(List.of(3, 12, 400).get(at % 3) + at / 3 % 2), members);
            effects.add(effect(
                    at + 1,
                    feature,
                    region -> utility(random.doubles(3, -0.1, 0.1).toArray())));
        }
        List<Column> columns = IntStream.range(0, 150)
                .mapToObj(at -> numbers("n" + at, 5, row -> random.nextInt(row == 0 ? 420 : 14)))
                .toList();
        List<InputColumn> inputs =
                columns.stream().map(each -> Samples.number(each.name())).toList();
        engine.assertAgrees(Samples.model(Samples.target("a", "b", "c"), inputs, effects), new Table(columns, 5));
    }
}
