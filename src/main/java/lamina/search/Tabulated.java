package lamina.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.PlainEvaluator;
import lamina.model.Target;
import lamina.model.Term;
import lamina.table.InputException;
import lamina.table.Row;
import org.jspecify.annotations.Nullable;

/**
 * A model as an evaluation function of states. Primitives take few values, so all the members that read the same few
 * primitives are added up beforehand into one table, and a state costs one look-up per table.
 */
public final class Tabulated<S> implements Heuristic<S> {
    private static final int LARGEST_TABLE = 4096;

    private final Domain<S> domain;
    private final List<Measure> primitives;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Model model;
    private final Sum sum = new Sum();
    private final double base;
    private final Target.Link link;

    /**
     * The model's one output.
     *
     * @throws InputException if the model reads something that the domain does not supply
     */
    public Tabulated(Model model, Domain<S> domain) {
        this.domain = domain;
        primitives = domain.primitives();
        primitives.forEach(primitive -> indexes.put(primitive.name(), indexes.size()));
        this.model = model;
        if (!fits(model, domain)) {
            throw new InputException("the model does not read this domain's primitives");
        }
        link = model.target().link();
        base = model.base().values().get(0);
        for (Effect effect : model.effects()) {
            List<Member> members = effect.feature().members();
            for (Member member : members) {
                ToDoubleFunction<int[]> known = part(
                        effect.feature(),
                        member,
                        region -> effect.utilities().get(region).values().get(0));
                double average = effect.average().get(0) / members.size();
                sum.add(
                        member,
                        mayBeUnknown(effect, member)
                                ? values -> PlainEvaluator.unknown(model, effect, member, cells(values))
                                        ? average
                                        : known.applyAsDouble(values)
                                : known);
            }
        }
        sum.seal();
    }

    /** Whether the model has one output, and each of its inputs is a primitive with the same kind of values. */
    public static boolean fits(Model model, Domain<?> domain) {
        List<Measure> primitives = domain.primitives();
        return model.target().outputs() == 1
                && model.inputs().stream().allMatch(input -> primitives.stream()
                        .anyMatch(primitive -> primitive.name().equals(input.name())
                                && primitive.labels().isEmpty() == (input.type() == InputColumn.Type.NUMBER)
                                && primitive.labels().containsAll(input.values())));
    }

    @Override
    public double of(S state) {
        int[] values = new int[primitives.size()];
        domain.describe(state, values);
        return link.output(base + sum.of(values));
    }

    private int index(String column) {
        return Objects.requireNonNull(indexes.get(column));
    }

    private Row cells(int[] values) {
        return column -> primitives.get(index(column)).cell(values[index(column)]);
    }

    /** A primitive is never blank, so only a computed axis or a label that training never saw can make a member unknown. */
    private boolean mayBeUnknown(Effect effect, Member member) {
        return !effect.defined().isEmpty()
                || model.inputs().stream()
                        .filter(input -> member.columns().contains(input.name()))
                        .anyMatch(input -> primitives.get(index(input.name())).labels().stream()
                                .anyMatch(input::isNew));
    }

    /** What one member adds, given a number for each of its feature's regions or knots. */
    private ToDoubleFunction<int[]> part(Feature feature, Member member, IntToDoubleFunction ofRegion) {
        var axes = member.axes().stream().map(this::compile).toList();
        return values -> {
            @Nullable Object[] point = new Object[axes.size()];
            Arrays.setAll(point, axis -> axes.get(axis).apply(values));
            if (feature.curve() == null) {
                int region = feature.regionAt(point);
                return region == Feature.NO_REGION ? 0 : member.sign() * ofRegion.applyAsDouble(region);
            }
            double[] shares = feature.shares(point);
            return member.sign()
                    * IntStream.range(0, shares.length)
                            .mapToDouble(cell -> shares[cell] * ofRegion.applyAsDouble(cell))
                            .sum();
        };
    }

    /** A term over many primitives. Counts, and arithmetic over them, keep the speed of tables. */
    private Function<int[], @Nullable Object> compile(Term term) {
        if (term instanceof Term.Named named) {
            return compile(named.of());
        } else if (term instanceof Term.Count count) {
            Sum members = new Sum();
            count.of()
                    .members()
                    .forEach(member ->
                            members.add(member, part(count.of(), member, region -> region == count.region() ? 1 : 0)));
            members.seal();
            return members::of;
        } else if (term instanceof Term.Input input
                && primitives.get(index(input.column())).labels().isEmpty()) {
            int index = index(input.column());
            return values -> (double) values[index];
        } else if (term instanceof Term.Apply apply && apply.op() != Op.EQUAL) {
            var args = apply.args().stream().map(this::compile).toList();
            return values -> {
                double[] numbers = new double[args.size()];
                Arrays.setAll(numbers, i -> args.get(i).apply(values) instanceof Double arg ? arg : Double.NaN);
                double result = apply.op().apply(numbers);
                return Double.isNaN(result) ? null : result;
            };
        }
        return values -> PlainEvaluator.value(term, PlainEvaluator.read(model, cells(values)));
    }

    /** The sum of what some members add. */
    private final class Sum {
        private final Map<List<Integer>, double[]> tables = new LinkedHashMap<>();
        private final List<ToDoubleFunction<int[]>> wide = new ArrayList<>();

        /** For each table over one or two primitives: the first, its stride, the second, and the table's offset. */
        private int[] plan = {};

        private double[] cells = {};

        void add(Member member, ToDoubleFunction<int[]> part) {
            List<Integer> read = member.columns().stream()
                    .map(Tabulated.this::index)
                    .sorted()
                    .toList();
            double size =
                    read.stream().mapToDouble(i -> primitives.get(i).size()).reduce(1, (a, b) -> a * b);
            if (size > LARGEST_TABLE || read.isEmpty()) {
                wide.add(part);
            } else {
                tabulate(read, tables.computeIfAbsent(read, unused -> new double[(int) size]), part);
            }
        }

        private void tabulate(List<Integer> read, double[] table, ToDoubleFunction<int[]> part) {
            int[] values = new int[primitives.size()];
            for (int cell = 0; cell < table.length; cell++) {
                int rest = cell;
                for (int i = read.size() - 1; i >= 0; i--) {
                    values[read.get(i)] = rest % primitives.get(read.get(i)).size();
                    rest /= primitives.get(read.get(i)).size();
                }
                table[cell] += part.applyAsDouble(values);
            }
        }

        void seal() {
            IntStream.Builder steps = IntStream.builder();
            DoubleStream.Builder all = DoubleStream.builder();
            int offset = 0;
            for (Map.Entry<List<Integer>, double[]> entry : tables.entrySet()) {
                List<Integer> read = entry.getKey();
                double[] table = entry.getValue();
                if (read.size() > 2) {
                    wide.add(lookUp(read, table));
                } else {
                    int last = read.get(read.size() - 1);
                    steps.add(read.get(0))
                            .add(read.size() == 2 ? primitives.get(last).size() : 0);
                    steps.add(last).add(offset);
                    Arrays.stream(table).forEach(all);
                    offset += table.length;
                }
            }
            plan = steps.build().toArray();
            cells = all.build().toArray();
        }

        private ToDoubleFunction<int[]> lookUp(List<Integer> read, double[] table) {
            int[] columns = read.stream().mapToInt(Integer::intValue).toArray();
            int[] sizes = read.stream().mapToInt(i -> primitives.get(i).size()).toArray();
            return values -> {
                int cell = 0;
                for (int i = 0; i < columns.length; i++) {
                    cell = cell * sizes[i] + values[columns[i]];
                }
                return table[cell];
            };
        }

        double of(int[] values) {
            double total = 0;
            for (int at = 0; at < plan.length; at += 4) {
                total += cells[values[plan[at]] * plan[at + 1] + values[plan[at + 2]] + plan[at + 3]];
            }
            for (ToDoubleFunction<int[]> part : wide) {
                total += part.applyAsDouble(values);
            }
            return total;
        }
    }
}
