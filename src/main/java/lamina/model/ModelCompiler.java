package lamina.model;

import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.window.Filter;
import lamina.model.window.LetterWindow;
import org.jspecify.annotations.Nullable;

/** Turns a model into a {@link Program}. Whatever several features share is computed once. */
final class ModelCompiler {
    /** Where a term's value is. For a text, the slot holds an index into these texts. */
    private record Value(int slot, @Nullable List<String> texts) {}

    private final Map<Term, Value> values = new HashMap<>();
    private final Map<Feature, Members> compiled = new HashMap<>();
    private final Map<Feature, Integer> tallies = new HashMap<>();
    private final Map<Value, Integer> identities = new HashMap<>();
    private final Map<String, Integer> textNumbers = new HashMap<>();
    private final Map<List<Object>, Integer> bins = new HashMap<>();
    private final List<Program.Reader> readers = new ArrayList<>();
    private final Map<List<Object>, Step.Slide> slides = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Integer> arities = new ArrayList<>();
    private int slots;

    private ModelCompiler(List<InputColumn> inputs) {
        for (InputColumn input : inputs) {
            values.put(
                    new Term.Input(input.name()),
                    new Value(slots++, input.type() == InputColumn.Type.TEXT ? input.values() : null));
        }
    }

    static Program compile(Model model) {
        ModelCompiler compiler = new ModelCompiler(model.inputs());
        Program.Summand[] effects =
                model.effects().stream().map(compiler::summand).toArray(Program.Summand[]::new);
        boolean[] text = new boolean[model.inputs().size()];
        boolean[] complete = new boolean[text.length];
        Set<String> read = model.columns();
        for (int at = 0; at < text.length; at++) {
            InputColumn input = model.inputs().get(at);
            text[at] = input.type() == InputColumn.Type.TEXT;
            complete[at] = input.complete() && read.contains(input.name());
        }
        return new Program(
                compiler.slots,
                compiler.bins.size(),
                ints(compiler.arities),
                text,
                complete,
                compiler.readers.toArray(Program.Reader[]::new),
                compiler.steps.toArray(Step[]::new),
                model.average(),
                effects,
                model.target().link());
    }

    private Program.Summand summand(Effect effect) {
        List<Member> members = effect.feature().members();
        return new Program.Summand(
                members(effect.feature()),
                members.stream()
                        .map(member -> member.columns().stream()
                                .mapToInt(
                                        column -> value(new Term.Input(column)).slot())
                                .toArray())
                        .toArray(int[][]::new),
                members.stream()
                        .map(member -> effect.defined().stream()
                                .mapToInt(axis -> value(member.axes().get(axis)).slot())
                                .toArray())
                        .toArray(int[][]::new),
                effect.feature().curve(),
                members.stream()
                        .mapToInt(member -> value(member.axes().get(0)).slot())
                        .toArray(),
                doubles(effect.utilities().stream()
                        .flatMap(utility -> utility.values().stream())
                        .toList()),
                doubles(effect.average()));
    }

    private Value value(Term term) {
        Value value = values.get(term);
        if (value == null) {
            value = compile(term);
            values.put(term, value);
        }
        return value;
    }

    private Value compile(Term term) {
        if (term instanceof Term.Input input) {
            throw new IllegalArgumentException("the model reads " + input.column() + ", which is not among its inputs");
        } else if (term instanceof Term.Constant constant) {
            return number(to -> new Step.Load(constant.value() + 0.0, to));
        } else if (term instanceof Term.Named named) {
            return value(named.of());
        } else if (term instanceof Term.Count count) {
            return new Value(tally(count.of()) + count.region(), null);
        } else if (term instanceof Term.Apply apply) {
            return apply(apply);
        } else if (term instanceof Term.Pooled pooled && pooled.window() instanceof LetterWindow letters) {
            readers.add(new Program.Reader(
                    value(letters.of()).slot(), letters.scan(), pooled.stretch(), pooled.pool(), slots));
            return new Value(slots++, null);
        } else if (term instanceof Term.Pooled pooled && pooled.window() instanceof Filter filter) {
            return slide(pooled, filter);
        }
        Value of = value(term.parts().get(0));
        if (of.texts() == null) {
            return missing();
        }
        Stream<@Nullable Object> results = of.texts().stream().map(text -> PlainEvaluator.ofText(term, text));
        if (term instanceof Term.Swap) {
            return new Value(of.slot(), results.map(String::valueOf).toList());
        }
        double[] table = results.mapToDouble(result -> result instanceof Double number ? number : Double.NaN)
                .toArray();
        return number(to -> new Step.Translate(of.slot(), table, to));
    }

    /** A filter joins the step that already sums the same blocks, if there is one. */
    private Value slide(Term.Pooled pooled, Filter filter) {
        List<Object> blocks = List.of(filter.of(), filter.rows(), filter.stride());
        Step.Slide slide = slides.get(blocks);
        if (slide == null) {
            int[] from = filter.of().stream()
                    .map(this::value)
                    .mapToInt(part -> (part.texts() == null ? part : missing()).slot())
                    .toArray();
            slide = new Step.Slide(from, new ArrayList<>(), new ArrayList<>());
            slides.put(blocks, slide);
            steps.add(slide);
        }
        slide.shapes().add(pooled);
        slide.to().add(slots);
        return new Value(slots++, null);
    }

    private Value apply(Term.Apply apply) {
        List<Value> args = apply.args().stream().map(this::value).toList();
        long texts = args.stream().filter(arg -> arg.texts() != null).count();
        if (texts > 0 && (apply.op() != Op.EQUAL || texts < 2)) {
            return missing();
        }
        int[] from = args.stream().mapToInt(this::identity).toArray();
        if (!arities.contains(from.length)) {
            arities.add(from.length);
        }
        return number(to -> new Step.Compute(apply.op(), from, arities.indexOf(from.length), to));
    }

    /** A slot in which equal values are equal numbers, whichever column they come from. */
    private int identity(Value value) {
        List<String> texts = value.texts();
        if (texts == null) {
            return value.slot();
        }
        return identities.computeIfAbsent(value, unused -> {
            double[] table = texts.stream()
                    .mapToDouble(text -> textNumbers.computeIfAbsent(text, fresh -> textNumbers.size()))
                    .toArray();
            return number(to -> new Step.Translate(value.slot(), table, to)).slot();
        });
    }

    private int tally(Feature feature) {
        Members members = members(feature);
        return tallies.computeIfAbsent(feature, unused -> {
            int first = slots;
            slots += feature.regions().size();
            steps.add(new Step.Tally(members, first));
            return first;
        });
    }

    private Members members(Feature feature) {
        Members members = compiled.get(feature);
        if (members == null) {
            members = compile(feature);
            compiled.put(feature, members);
        }
        return members;
    }

    private Members compile(Feature feature) {
        List<AxisBins> axes = IntStream.range(0, feature.members().get(0).axes().size())
                .mapToObj(axis -> new AxisBins(feature.regions(), axis))
                .toList();
        List<Condition> relations = Lookup.relations(feature.regions());
        Map<List<Object>, int[]> tables = new HashMap<>();
        List<int[]> places = new ArrayList<>();
        for (Member member : feature.members()) {
            List<Value> point = member.axes().stream().map(this::value).toList();
            IntStream.Builder own = IntStream.builder();
            for (int axis = 0; axis < axes.size(); axis++) {
                if (axes.get(axis).tested()) {
                    own.add(bin(axes.get(axis), point.get(axis), tables));
                }
            }
            relations.forEach(relation -> own.add(bin(relation, point)));
            places.add(own.build().toArray());
        }
        return new Members(
                new Lookup(feature.regions(), axes, relations, Double.POSITIVE_INFINITY),
                feature.regions().size(),
                places.toArray(int[][]::new),
                feature.members().stream().mapToInt(Member::sign).toArray());
    }

    /** Members share their tables. A buffer is a key that compares an array's contents. */
    private int bin(AxisBins axis, Value value, Map<List<Object>, int[]> tables) {
        List<String> texts = value.texts();
        if (texts != null) {
            int[] table = tables.computeIfAbsent(List.of(axis, texts), unused -> axis.table(texts));
            return bin(List.of(value.slot(), IntBuffer.wrap(table)), to -> new Step.BinText(value.slot(), table, to));
        }
        int[] table = tables.computeIfAbsent(List.of(axis), unused -> axis.numberTable());
        return bin(
                List.of(value.slot(), DoubleBuffer.wrap(axis.cuts()), IntBuffer.wrap(table)),
                to -> Step.BinNumber.of(value.slot(), axis.cuts(), table, to));
    }

    private int bin(Condition condition, List<Value> point) {
        Value a = point.get(condition.axes().get(0));
        Value b = point.get(condition.axes().get(1));
        Step.Relation relation = condition instanceof Condition.Same
                ? Step.Relation.SAME
                : condition instanceof Condition.Less ? Step.Relation.LESS : Step.Relation.DIFFER;
        boolean comparable = (a.texts() == null && b.texts() == null)
                || (a.texts() != null && b.texts() != null && relation == Step.Relation.SAME);
        int left = comparable ? identity(a) : missing().slot();
        int right = identity(b);
        double by = condition instanceof Condition.Differ differ ? differ.by() : 0;
        return bin(List.of(relation, by, left, right), to -> new Step.Relate(relation, by, left, right, to));
    }

    private int bin(List<Object> key, IntFunction<Step> step) {
        return bins.computeIfAbsent(key, unused -> {
            steps.add(step.apply(bins.size()));
            return bins.size();
        });
    }

    private Value missing() {
        return value(new Term.Constant(Double.NaN));
    }

    private Value number(IntFunction<Step> step) {
        steps.add(step.apply(slots));
        return new Value(slots++, null);
    }

    private static int[] ints(List<Integer> numbers) {
        return numbers.stream().mapToInt(Integer::intValue).toArray();
    }

    private static double[] doubles(List<Double> numbers) {
        return numbers.stream().mapToDouble(Double::doubleValue).toArray();
    }
}
