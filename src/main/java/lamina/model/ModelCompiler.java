package lamina.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a model into a {@link Program}. Whatever several features share is computed once. */
final class ModelCompiler {
    /** Where a term's value is. For a text, the slot holds an index into these texts. */
    private record Value(int slot, @Nullable List<String> texts) {}

    private final Map<Term, Value> values = new HashMap<>();
    private final Map<Feature, Lookup> lookups = new HashMap<>();
    private final Map<Feature, Integer> tallies = new HashMap<>();
    private final Map<Value, Integer> identities = new HashMap<>();
    private final Map<String, Integer> textNumbers = new HashMap<>();
    private final Map<List<Object>, Integer> bins = new HashMap<>();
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
                compiler.steps.toArray(Step[]::new),
                model.average(),
                effects,
                model.target().link());
    }

    private Program.Summand summand(Effect effect) {
        List<Member> members = effect.feature().members();
        return new Program.Summand(
                lookup(effect.feature()),
                members.stream().mapToInt(Member::sign).toArray(),
                members.stream()
                        .map(member -> member.columns().stream()
                                .mapToInt(
                                        column -> value(new Term.Input(column)).slot())
                                .toArray())
                        .toArray(int[][]::new),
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
        Lookup lookup = lookup(feature);
        return tallies.computeIfAbsent(feature, unused -> {
            int first = slots;
            slots += feature.regions().size();
            steps.add(new Step.Tally(lookup, feature.regions().size(), first));
            return first;
        });
    }

    private Lookup lookup(Feature feature) {
        Lookup lookup = lookups.get(feature);
        if (lookup == null) {
            lookup = compile(feature);
            lookups.put(feature, lookup);
        }
        return lookup;
    }

    private Lookup compile(Feature feature) {
        int width = feature.members().stream()
                .mapToInt(member -> member.axes().size())
                .min()
                .orElse(0);
        List<AxisBins> axes = IntStream.range(0, width)
                .mapToObj(axis -> new AxisBins(feature, axis))
                .toList();
        Map<Condition, BitSet> relations = relations(feature);
        List<Integer> places = new ArrayList<>();
        for (Member member : feature.members()) {
            List<Value> point = member.axes().stream().map(this::value).toList();
            for (int axis = 0; axis < width; axis++) {
                if (axes.get(axis).tested()) {
                    places.add(bin(axes.get(axis), point.get(axis)));
                }
            }
            relations.keySet().forEach(relation -> places.add(bin(relation, point)));
        }
        BitSet all = new BitSet();
        all.set(0, feature.regions().size());
        List<List<BitSet>> allowed = Stream.concat(
                        axes.stream().filter(AxisBins::tested).map(AxisBins::allowed),
                        relations.values().stream().map(without -> List.of(without, all)))
                .toList();
        int[] signs = feature.members().stream().mapToInt(Member::sign).toArray();
        return new Lookup(feature.regions().size(), allowed, ints(places), signs);
    }

    /** Each condition on two axes, with the regions that do without it. */
    private static Map<Condition, BitSet> relations(Feature feature) {
        Map<Condition, BitSet> relations = new LinkedHashMap<>();
        for (int region = 0; region < feature.regions().size(); region++) {
            for (Condition condition : feature.regions().get(region).conditions()) {
                if (condition.axes().size() == 2) {
                    relations.computeIfAbsent(condition, unused -> new BitSet()).set(region);
                }
            }
        }
        relations.values().forEach(regions -> regions.flip(0, feature.regions().size()));
        return relations;
    }

    private int bin(AxisBins axis, Value value) {
        if (value.texts() != null) {
            List<Integer> table = axis.textTable(value.texts());
            return bin(List.of(value.slot(), table), to -> new Step.BinText(value.slot(), ints(table), to));
        }
        List<Integer> table = axis.numberTable();
        return bin(
                List.of(value.slot(), axis.cuts(), table),
                to -> Step.BinNumber.of(value.slot(), doubles(axis.cuts()), ints(table), to));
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
