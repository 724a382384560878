package lamina.fit.bins;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Guidance;
import lamina.fit.sums.Design;
import lamina.fit.sums.DesignCache;
import lamina.fit.sums.Workers;
import lamina.model.Op;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.window.LetterWindow;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import lamina.table.Table;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** The training rows as the search sees them: any term, computed once and coded. */
public final class Variables {
    private final Table table;
    private final double[] counts;
    private final Map<Term, Variable> known = new ConcurrentHashMap<>();
    private final Map<Term, Column> read = new ConcurrentHashMap<>();
    private final Map<String, Boolean> infinite = new ConcurrentHashMap<>();
    private final List<Variable> primitives = new ArrayList<>();
    private final Map<Term, Column> held = new HashMap<>();
    private final DesignCache designs = new DesignCache();
    /** Cutting a formula, placing its knots and counting it each ask for its values, one after another. */
    private volatile Map.@Nullable Entry<Term, Column> lastApplied;

    private Variables(Table table, double[] counts) {
        this.counts = counts;
        this.table = table;
    }

    /**
     * Codes the primitives that the guidance allows, with one scale for each kind, and then some more, each of a kind of
     * its own. A place of a sequence is a primitive only if it is among those, and then keeps its kind.
     */
    public static Variables of(Examples examples, Guidance guidance, Layout layout, List<Term> more) {
        return of(examples, guidance, layout, more, Map.of());
    }

    /** The same rows coded anew, without reading their sequences again. */
    public Variables recoded(Examples examples, Guidance guidance, Layout layout, List<Term> more) {
        return of(examples, guidance, layout, more, read);
    }

    private static Variables of(
            Examples examples, Guidance guidance, Layout layout, List<Term> more, Map<Term, Column> read) {
        Set<String> unread = new HashSet<>(Sequences.columns(examples.inputs()));
        more.stream().filter(Term.Input.class::isInstance).forEach(place -> unread.removeAll(place.columns()));
        List<Term> added =
                more.stream().filter(term -> !(term instanceof Term.Input)).toList();
        Variables variables = new Variables(examples.inputs(), examples.counts());
        variables.read.putAll(read);
        List<Term> given = guidance.primitives(examples.inputs().names().stream()
                .filter(name -> !examples.setAside().containsKey(name) && !unread.contains(name))
                .<Term>map(Term.Input::new)
                .toList());
        List<Term> terms = Stream.concat(given.stream(), added.stream()).toList();
        List<Column> columns = terms.stream().map(variables::column).toList();
        List<List<Integer>> sets = Stream.concat(Stream.of(layout.terms()), guidance.alike().stream())
                .map(set -> set.stream().map(terms::indexOf).filter(i -> i >= 0).toList())
                .toList();
        List<String> bonds = terms.stream()
                .map(term -> added.contains(term)
                        ? term.toString()
                        : guidance.unit(term) + Arrays.toString(guidance.cuts(term)))
                .toList();
        Workers.map(List.copyOf(Kinds.of(columns, bonds, sets)), kind -> {
                    Scale scale = Scale.of(
                            kind.stream().map(columns::get).toList(),
                            guidance.cuts(terms.get(kind.get(0))),
                            kind.stream().map(terms::get).anyMatch(Variables::pooled));
                    return kind.stream()
                            .map(i -> new Variable(terms.get(i), scale, scale.encode(columns.get(i))))
                            .toList();
                })
                .forEach(kind -> kind.forEach(variable -> variables.known.put(variable.term(), variable)));
        terms.stream().map(variables::of).filter(Variable::varies).forEach(variables.primitives::add);
        return variables;
    }

    private static boolean pooled(Term term) {
        return term instanceof Term.Named named ? pooled(named.of()) : term instanceof Term.Pooled;
    }

    /** The same primitives, on the same scales, at some of the rows. */
    public Variables select(int[] rows) {
        Variables sample = new Variables(
                table.select(rows),
                Arrays.stream(rows).mapToDouble(row -> counts[row]).toArray());
        known.forEach((term, variable) -> {
            short[] codes = new short[rows.length];
            for (int i = 0; i < rows.length; i++) {
                codes[i] = variable.codes()[rows[i]];
            }
            sample.known.put(term, new Variable(term, variable.scale(), codes));
        });
        read.forEach((term, column) -> sample.read.put(term, column.select(rows)));
        primitives.forEach(primitive -> sample.primitives.add(sample.of(primitive.term())));
        return sample;
    }

    /** The same rows, if some terms always had their typical value among some rows: the median of a number, or else the commonest. It has no primitives. */
    public Variables holding(Set<Term> terms, IntPredicate among) {
        Variables blind = new Variables(table, counts);
        for (Term term : terms) {
            Column column = column(term);
            int[] typical = new int[rows()];
            Arrays.fill(typical, typical(of(term), among));
            blind.held.put(term, column.select(typical));
        }
        return blind;
    }

    private static int typical(Variable variable, IntPredicate among) {
        short[] codes = variable.codes();
        int[] rows = new int[variable.scale().size() + 1];
        int[] first = new int[rows.length];
        for (int row = codes.length - 1; row >= 0; row--) {
            rows[codes[row]] += among.test(row) ? 1 : 0;
            first[codes[row]] = row;
        }
        int all = Arrays.stream(rows).sum();
        int best = codes[0];
        for (int code = 0, below = 0; code < rows.length; below += rows[code++]) {
            boolean better = variable.scale().numeric() ? 2 * below <= all : rows[code] > rows[best];
            best = better && rows[code] > 0 ? code : best;
        }
        return first[best];
    }

    /** The same rows with further primitives, and without some. */
    public Variables withPrimitives(List<Term> more, Set<Term> fewer) {
        Variables changed = new Variables(table, counts);
        changed.known.putAll(known);
        changed.read.putAll(read);
        Stream.concat(primitives.stream(), more.stream().map(changed::of).filter(Variable::varies))
                .distinct()
                .filter(primitive -> !fewer.contains(primitive.term()))
                .forEach(changed.primitives::add);
        return changed;
    }

    public boolean isPrimitive(Term term) {
        return primitives.contains(known.get(term));
    }

    public DesignCache designs() {
        return designs;
    }

    public int rows() {
        return table.rows();
    }

    /** The variables that the first layer is built from, in file order. */
    public List<Variable> primitives() {
        return Collections.unmodifiableList(primitives);
    }

    public Variable of(Term term) {
        Variable variable = known.get(term);
        if (variable != null) {
            return variable;
        }
        Column column = column(term);
        Scale scale =
                term instanceof Term.Swap swap && of(swap.of()).scale().texts().containsAll(swap.to())
                        ? of(swap.of()).scale()
                        : Scale.of(List.of(column), null, pooled(term));
        Variable made = new Variable(term, scale, scale.encode(column));
        return Objects.requireNonNullElse(known.putIfAbsent(term, made), made);
    }

    /** A numeric term's values at every row. */
    public double[] numbers(Term term) {
        return ((NumberColumn) column(term)).numbers();
    }

    /** How many equal rows each row stands for. */
    public double[] counts() {
        return counts;
    }

    /** A term's values at every row. */
    public Column column(Term term) {
        if (!held.isEmpty() && held.containsKey(term)) {
            return held.get(term);
        } else if (term instanceof Term.Input input) {
            Column column = table.column(input.column());
            if (column instanceof SequenceColumn) {
                // Only a window can read it.
                return numbers(row -> Double.NaN);
            }
            return column instanceof NumberColumn cells
                            && infinite.computeIfAbsent(input.column(), unused -> Arrays.stream(cells.numbers())
                                    .anyMatch(Double::isInfinite))
                    ? numbers(row -> NumberColumn.bounded(cells.numbers()[row]))
                    : column;
        } else if (term instanceof Term.Named named) {
            return column(named.of());
        } else if (term instanceof Term.Constant constant) {
            return numbers(row -> constant.value());
        } else if (term instanceof Term.Count count) {
            return new NumberColumn("", Design.of(count.of(), this).counts(count.region(), rows()));
        } else if (term instanceof Term.Apply apply) {
            Map.Entry<Term, Column> last = lastApplied;
            if (last == null || !last.getKey().equals(term)) {
                last = Map.entry(
                        term,
                        applied(
                                apply.op(),
                                apply.args().stream().map(this::column).toList()));
                lastApplied = last;
            }
            return last.getValue();
        } else if (term instanceof Term.Pooled pooled && pooled.window() instanceof LetterWindow letters) {
            return read.computeIfAbsent(term, unused -> scanned(letters, pooled));
        } else if (term instanceof Term.Pooled pooled && pooled.window() instanceof Filter filter) {
            return read.computeIfAbsent(term, unused -> filtered(filter, pooled));
        }
        Column text = column(term.parts().get(0));
        Map<String, Optional<Object>> results = new HashMap<>();
        IntFunction<Optional<Object>> result = row -> text.value(row) instanceof String value
                ? results.computeIfAbsent(value, unused -> Optional.ofNullable(PlainEvaluator.ofText(term, value)))
                : Optional.empty();
        return term instanceof Term.Swap
                ? TextColumn.of(
                        "",
                        IntStream.range(0, rows())
                                .mapToObj(row -> (String) result.apply(row).orElse(null))
                                .toList())
                : numbers(row -> (Double) result.apply(row).orElse(Double.NaN));
    }

    private Column filtered(Filter filter, Term.Pooled pooled) {
        double[][] columns = filter.of().stream().map(this::numbers).toArray(double[][]::new);
        double[] values = new double[columns.length];
        return numbers(row -> {
            for (int i = 0; i < values.length; i++) {
                values[i] = columns[i][row];
            }
            return pooled.pool().of(filter.scores(values, pooled.stretch()));
        });
    }

    private Column scanned(LetterWindow window, Term.Pooled pooled) {
        Column sequence = table.column(window.of().column());
        LetterWindow.Scan scan = window.scan();
        return numbers(row -> {
            Workers.stopIfClosed();
            return sequence.value(row) instanceof String letters
                    ? pooled.pool().of(scan.scores(Sequences.codePoints(letters), pooled.stretch()))
                    : Double.NaN;
        });
    }

    /** From now on, a term that was fitted to some rows has there the values that it got from a fit without them. */
    public void prevalidate(Term term, int[] rows, double[] heldOut) {
        double[] values = numbers(term).clone();
        for (int at = 0; at < rows.length; at++) {
            values[rows[at]] = heldOut[at];
        }
        read.put(term, new NumberColumn("", values));
        lastApplied = null;
    }

    private Column applied(Op op, List<Column> args) {
        if (op == Op.EQUAL && args.get(0) instanceof TextColumn left && args.get(1) instanceof TextColumn right) {
            return numbers(row -> left.value(row) == null || right.value(row) == null
                    ? Double.NaN
                    : Objects.equals(left.value(row), right.value(row)) ? 1 : 0);
        }
        double[] values = new double[args.size()];
        return numbers(row -> {
            for (int i = 0; i < values.length; i++) {
                values[i] = args.get(i) instanceof NumberColumn arg ? arg.numbers()[row] : Double.NaN;
            }
            return op.apply(values);
        });
    }

    private NumberColumn numbers(IntToDoubleFunction value) {
        double[] numbers = new double[rows()];
        Arrays.setAll(numbers, value);
        return new NumberColumn("", numbers);
    }
}
