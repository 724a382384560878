package lamina.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.provenance.Firing;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import lamina.model.provenance.Provenance;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.Row;
import lamina.table.Table;
import lamina.table.TextColumn;

/** Random models with rows for them: every term, operation and condition, curves, links, signs, layers and missing values. */
public final class RandomModels {
    /** A model, and rows whose texts it may never have seen. */
    public record Case(Model model, Table table) {
        public Row seen(int row) {
            return PlainEvaluator.read(model, table.row(row));
        }
    }

    private static final List<String> NUMBERS = List.of("n1", "Day Mins", "größe");
    private static final List<String> TEXTS = List.of("t1", "O'Brien\"", "<b>");
    private static final List<String> WORDS = List.of("x", "o", "-", "it's", "=1+1", "a\\b \"c\"");
    private static final double[] VALUES = {-2, -1, -0.5, 0, 0, 1, 1, 2, 2.5, 3, 4, 40};
    private static final int ROWS = 30;

    private final Random random;
    private final List<Feature> earlier = new ArrayList<>();
    private int names;

    private RandomModels(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    public static Case of(long seed) {
        RandomModels maker = new RandomModels(seed);
        return new Case(maker.model(), maker.table());
    }

    private Model model() {
        Target target = target();
        List<InputColumn> inputs = new ArrayList<>();
        NUMBERS.forEach(name -> inputs.add(new InputColumn(
                name, InputColumn.Type.NUMBER, List.of(), null, random.nextBoolean(), InputColumn.Unseen.NEW)));
        for (String name : TEXTS) {
            InputColumn.Unseen unseen = pick(List.of(InputColumn.Unseen.values()));
            List<String> values = Stream.concat(
                            words(3).stream(),
                            Stream.of(TextColumn.POOL).filter(pool -> unseen == InputColumn.Unseen.POOLED))
                    .toList();
            inputs.add(new InputColumn(name, InputColumn.Type.TEXT, values, null, random.nextBoolean(), unseen));
        }
        RulePlace rule = new RulePlace("Make a feature", "rules/random.drl", 3);
        Origin origin = new Origin(
                Level.PATTERN,
                "pls0",
                List.of(),
                2.5,
                rule,
                List.of(new Firing(rule, List.of("a fact"), List.of("a feature"), List.of())));
        List<Effect> effects = new ArrayList<>();
        int count = random.nextInt(5);
        for (int effect = 1; effect <= count; effect++) {
            Feature feature = random.nextInt(3) == 0 ? curve() : feature(2);
            effects.add(new Effect(
                    "f" + effect,
                    feature,
                    many(feature.cells(), () -> utility(target)),
                    many(target.outputs(), random::nextGaussian),
                    IntStream.range(0, feature.members().get(0).axes().size())
                            .filter(axis -> random.nextInt(5) == 0)
                            .boxed()
                            .toList(),
                    origin,
                    1.0 / count,
                    false));
        }
        Provenance provenance = new Provenance("0.1.0", "00", ROWS, Map.of("seed", "0"), null, RuleRecord.EMPTY);
        return new Model(target, inputs, utility(target), effects, provenance);
    }

    private Target target() {
        List<String> classes = List.of("+", "O'Neil", "-1", "größer").subList(0, pick(List.of(0, 2, 2, 3, 4)));
        Target.Threshold threshold =
                classes.isEmpty() || random.nextBoolean() ? null : new Target.Threshold(pick(classes), 0.3);
        int shares = Math.max(1, classes.size());
        return new Target(
                "class",
                classes,
                Collections.nCopies(shares, 1.0 / shares),
                threshold,
                classes.isEmpty() ? pick(List.of(Target.Link.values())) : Target.Link.IDENTITY);
    }

    private Utility utility(Target target) {
        return new Utility(
                many(target.outputs(), random::nextGaussian), Collections.nCopies(target.outputs(), 4.0), 10);
    }

    private Feature feature(int depth) {
        List<Boolean> textual = many(1 + random.nextInt(3), random::nextBoolean);
        List<Member> members = many(
                1 + random.nextInt(3),
                () -> new Member(
                        textual.stream()
                                .map(text -> text ? text(depth) : number(depth))
                                .toList(),
                        random.nextInt(4) == 0 ? -1 : 1));
        // Now and then there are too many regions for one word of bits.
        boolean large = random.nextInt(25) == 0;
        List<Region> regions = many(
                large ? 70 : 1 + random.nextInt(4),
                () -> new Region(many(
                        large ? 4 : random.nextInt(12) == 0 ? 0 : 1 + random.nextInt(2), () -> condition(textual))));
        Feature feature = new Feature(regions, members);
        if (!large && feature.layer() < 3) {
            earlier.add(feature);
        }
        return feature;
    }

    /** A curve, perhaps over logarithms, behind a gate, or after other regions. */
    private Feature curve() {
        List<Boolean> textual = random.nextBoolean() ? List.of(false) : List.of(false, random.nextBoolean());
        boolean logged = random.nextInt(4) == 0;
        List<Member> members = many(random.nextBoolean() ? 1 : 2 + random.nextInt(2), () -> {
            List<Term> axes = new ArrayList<>(List.of(logged ? Term.Apply.of(Op.LOG, number(1)) : number(2)));
            textual.stream().skip(1).forEach(text -> axes.add(text ? text(1) : number(1)));
            return new Member(axes, random.nextInt(4) == 0 ? -1 : 1);
        });
        List<Region> regions = new ArrayList<>(many(random.nextInt(3), () -> Region.of(condition(textual))));
        regions.add(
                random.nextBoolean() ? Region.of(Curve.ANY_NUMBER) : Region.of(Curve.ANY_NUMBER, condition(textual)));
        List<Double> knots = DoubleStream.iterate(
                        -0.5 * random.nextInt(4), knot -> knot + 0.25 * (1 + random.nextInt(5)))
                .limit(pick(List.of(2, 2, 3, 4, 30)))
                .map(knot -> knot + 0.0)
                .boxed()
                .toList();
        return new Feature(regions, members, new Curve(knots, random.nextBoolean(), random.nextBoolean()));
    }

    private Condition condition(List<Boolean> textual) {
        int axis = random.nextInt(textual.size());
        int other = random.nextInt(textual.size());
        if (axis != other && textual.get(axis).equals(textual.get(other)) && random.nextInt(3) > 0) {
            return switch (textual.get(axis) ? 0 : random.nextInt(3)) {
                case 0 -> new Condition.Same(axis, other);
                case 1 -> new Condition.Less(axis, other);
                default -> new Condition.Differ(axis, other, 1 + random.nextInt(2));
            };
        } else if (random.nextInt(10) == 0) {
            return new Condition.Among(axis, List.of(), true);
        } else if (textual.get(axis)) {
            return new Condition.Among(
                    axis, random.nextInt(8) == 0 ? List.of(TextColumn.POOL) : words(1), random.nextInt(4) == 0);
        } else if (random.nextInt(3) == 0) {
            return new Condition.Exactly(axis, value());
        }
        double low = value();
        return new Condition.Between(
                axis,
                random.nextBoolean() ? low : null,
                random.nextBoolean() ? low + 1 + random.nextInt(3) : null,
                random.nextInt(4) == 0);
    }

    private Term text(int depth) {
        if (depth == 0 || random.nextInt(4) > 0) {
            return new Term.Input(pick(TEXTS));
        }
        List<String> from = words(2);
        List<String> to = new ArrayList<>(from);
        Collections.rotate(to, 1);
        return new Term.Swap(text(depth - 1), from, List.copyOf(to));
    }

    private Term number(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(12)) {
            case 1 -> new Term.OneOf(text(depth - 1), words(1));
            case 2 -> new Term.Rank(text(depth - 1), words(2));
            case 3 -> new Term.Named("part " + ++names, number(depth - 1));
            case 4 -> Term.Apply.of(Op.EQUAL, text(depth - 1), text(depth - 1));
            case 5, 6 -> count(earlier.isEmpty() || random.nextBoolean() ? feature(depth - 1) : pick(earlier));
            case 7, 8, 9 -> apply(pick(List.of(Op.values())), depth - 1);
            default -> new Term.Input(pick(NUMBERS));
        };
    }

    private Term count(Feature feature) {
        return new Term.Count(feature, random.nextInt(feature.regions().size()));
    }

    private Term apply(Op op, int depth) {
        if (List.of(Op.HOUR, Op.WEEKDAY, Op.MONTH, Op.DAY_OF_YEAR).contains(op)) {
            Term days = Term.Apply.of(Op.MULTIPLY, new Term.Constant(366.0625), number(depth));
            return Term.Apply.of(op, Term.Apply.of(Op.ADD, days, new Term.Constant(19_724)));
        }
        int arity = pick(IntStream.rangeClosed(1, 3).filter(op::takes).boxed().toList());
        return new Term.Apply(
                op, many(arity, () -> random.nextInt(4) == 0 ? new Term.Constant(value()) : number(depth)));
    }

    private Table table() {
        List<Column> columns = new ArrayList<>();
        for (String name : NUMBERS) {
            columns.add(new NumberColumn(
                    name,
                    DoubleStream.generate(() -> random.nextInt(8) == 0 ? Double.NaN : value())
                            .limit(ROWS)
                            .toArray()));
        }
        for (String name : TEXTS) {
            columns.add(TextColumn.of(name, many(ROWS, () -> random.nextInt(8) == 0 ? null : pick(WORDS))));
        }
        return new Table(columns, ROWS);
    }

    private double value() {
        return VALUES[random.nextInt(VALUES.length)];
    }

    private List<String> words(int least) {
        List<String> words = new ArrayList<>(WORDS);
        Collections.shuffle(words, random);
        return List.copyOf(words.subList(0, least + random.nextInt(3)));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static <T> List<T> many(int count, Supplier<T> maker) {
        return Stream.generate(maker).limit(count).toList();
    }
}
