package lamina.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

    /** A double adds whole numbers of up to this many bits exactly. */
    private static final int EXACT_BITS = 52;

    private final Domain<S> domain;
    private final List<Measure> primitives;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Model model;
    private final Sum sum = new Sum();
    private final List<Counters> counters = new ArrayList<>();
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
                IntToDoubleFunction utility =
                        region -> effect.utilities().get(region).values().get(0);
                List<Term.Count> counts = summands(member);
                if (!counts.isEmpty() && !mayBeUnknown(effect, member)) {
                    addCounts(counts, atPoint(effect.feature(), member.sign(), utility));
                    continue;
                }
                ToDoubleFunction<int[]> known = part(effect.feature(), member, utility);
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
        counters.forEach(counter -> counter.digits.seal());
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
        double total = base + sum.of(values);
        for (Counters counter : counters) {
            total += counter.of(values);
        }
        return link.output(total);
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
        ToDoubleFunction<@Nullable Object[]> atPoint = atPoint(feature, member.sign(), ofRegion);
        var axes = member.axes().stream().map(this::compile).toList();
        return values -> {
            @Nullable Object[] point = new Object[axes.size()];
            Arrays.setAll(point, axis -> axes.get(axis).apply(values));
            return atPoint.applyAsDouble(point);
        };
    }

    private static ToDoubleFunction<@Nullable Object[]> atPoint(
            Feature feature, int sign, IntToDoubleFunction ofRegion) {
        if (feature.curve() == null) {
            RegionIndex index = new RegionIndex(feature);
            return point -> {
                int region = index.at(point);
                return region == Feature.NO_REGION ? 0 : sign * ofRegion.applyAsDouble(region);
            };
        }
        return point -> {
            double[] shares = feature.shares(point);
            double sum = 0;
            for (int cell = 0; cell < shares.length; cell++) {
                sum += shares[cell] * ofRegion.applyAsDouble(cell);
            }
            return sign * sum;
        };
    }

    /** The counts that a member's only axis adds up; none if it does anything else. */
    private static List<Term.Count> summands(Member member) {
        Term axis = member.axes().get(0);
        List<Term> parts = axis instanceof Term.Apply apply && apply.op() == Op.ADD ? apply.args() : List.of(axis);
        return member.axes().size() == 1 && parts.stream().allMatch(Term.Count.class::isInstance)
                ? parts.stream().map(Term.Count.class::cast).toList()
                : List.of();
    }

    private void addCounts(List<Term.Count> counts, ToDoubleFunction<@Nullable Object[]> atPoint) {
        int most =
                counts.stream().mapToInt(count -> count.of().members().size()).sum();
        double[] byCount = IntStream.rangeClosed(-most, most)
                .mapToDouble(count -> atPoint.applyAsDouble(new Object[] {(double) count}))
                .toArray();
        if (counters.isEmpty() || counters.get(counters.size() - 1).bits + Counters.width(byCount) > EXACT_BITS) {
            counters.add(new Counters());
        }
        counters.get(counters.size() - 1).add(counts, byCount);
    }

    /** Adds so much to a sum for each member that a count counts. */
    private void addMembers(Sum to, Term.Count count, double each) {
        count.of()
                .members()
                .forEach(member ->
                        to.add(member, part(count.of(), member, region -> region == count.region() ? each : 0)));
    }

    /** Whether the model reads each of a primitive's values as itself. */
    private boolean asItIs(String column) {
        List<String> labels = primitives.get(index(column)).labels();
        return model.inputs().stream()
                .filter(input -> input.name().equals(column))
                .allMatch(input -> input.values().containsAll(labels));
    }

    /** A term over many primitives. Counts, and arithmetic over them, keep the speed of tables. */
    private Function<int[], @Nullable Object> compile(Term term) {
        if (term instanceof Term.Named named) {
            return compile(named.of());
        } else if (term instanceof Term.Count count) {
            Sum members = new Sum();
            addMembers(members, count, 1);
            members.seal();
            return members::of;
        } else if (term instanceof Term.Input input && asItIs(input.column())) {
            int index = index(input.column());
            Measure primitive = primitives.get(index);
            return values -> primitive.cell(values[index]);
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

    /** Several counts as the digits of one number, so that counts over the same places share their look-ups. */
    private final class Counters {
        private final Sum digits = new Sum();
        private final List<double[]> utilities = new ArrayList<>();
        private int bits;

        /** What makes each digit count from 0, since a member may count against. */
        private long offset;

        static int width(double[] byCount) {
            return Integer.SIZE - Integer.numberOfLeadingZeros(byCount.length);
        }

        /** A sum of counts, with what it adds at each value from the least to the greatest. */
        void add(List<Term.Count> counts, double[] byCount) {
            counts.forEach(count -> addMembers(digits, count, (double) (1L << bits)));
            offset += (long) (byCount.length / 2) << bits;
            bits += width(byCount);
            utilities.add(byCount);
        }

        double of(int[] values) {
            long rest = offset + (long) digits.of(values);
            double total = 0;
            for (double[] byCount : utilities) {
                total += byCount[(int) (rest & ((1L << width(byCount)) - 1))];
                rest >>>= width(byCount);
            }
            return total;
        }
    }

    /** The sum of what some members add. */
    private final class Sum {
        private final Map<List<Integer>, double[]> tables = new LinkedHashMap<>();
        private final List<ToDoubleFunction<int[]>> wide = new ArrayList<>();

        /** For each table over up to three primitives: the first, its stride, the second, its stride, the third, and an offset. */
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

        /** Adds each table into a wider one that reads its primitives too, and lays the rest end to end. */
        void seal() {
            IntStream.Builder steps = IntStream.builder();
            DoubleStream.Builder all = DoubleStream.builder();
            int offset = 0;
            List<List<Integer>> narrowestFirst = tables.keySet().stream()
                    .sorted(Comparator.comparingInt(List::size))
                    .toList();
            for (List<Integer> read : narrowestFirst) {
                double[] table = Objects.requireNonNull(tables.get(read));
                Optional<List<Integer>> host = narrowestFirst.stream()
                        .filter(other -> other.size() > read.size() && other.containsAll(read))
                        .findFirst();
                if (host.isPresent()) {
                    tabulate(host.get(), Objects.requireNonNull(tables.get(host.get())), lookUp(read, table));
                } else if (read.size() > 3) {
                    wide.add(lookUp(read, table));
                } else {
                    int last = read.size() - 1;
                    int stride = primitives.get(read.get(last)).size();
                    steps.add(read.get(0))
                            .add(
                                    last == 2
                                            ? stride
                                                    * primitives
                                                            .get(read.get(1))
                                                            .size()
                                            : 0);
                    steps.add(read.get(Math.max(0, last - 1))).add(last > 0 ? stride : 0);
                    steps.add(read.get(last)).add(offset);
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
            for (int at = 0; at < plan.length; at += 6) {
                total += cells[
                        values[plan[at]] * plan[at + 1]
                                + values[plan[at + 2]] * plan[at + 3]
                                + values[plan[at + 4]]
                                + plan[at + 5]];
            }
            for (ToDoubleFunction<int[]> part : wide) {
                total += part.applyAsDouble(values);
            }
            return total;
        }
    }
}
