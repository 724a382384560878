package lamina.fit.bins;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Guidance;
import lamina.fit.sums.Design;
import lamina.fit.sums.DesignCache;
import lamina.fit.sums.Workers;
import lamina.model.Term;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.Sequences;
import lamina.table.Table;
import org.jspecify.annotations.Nullable;

/** The training rows as the search sees them: any term, computed once and coded. */
public final class Variables {
    private final Table table;
    private final double[] counts;
    private final Map<Term, Variable> known = new ConcurrentHashMap<>();
    private final TermValues values;
    private final List<Variable> primitives = new ArrayList<>();

    private final DesignCache designs = new DesignCache();

    private Variables(Table table, double[] counts) {
        this.counts = counts;
        this.table = table;
        values = new TermValues(table, count -> Design.of(count.of(), this).counts(count.region(), table.rows()));
    }

    /**
     * Codes the primitives that the guidance allows, with one scale for each kind, and then some more, each of a kind of
     * its own. A place of a sequence is a primitive only if it is among those, and then keeps its kind.
     */
    public static Variables of(Examples examples, Guidance guidance, Layout layout, List<Term> more) {
        return of(examples, guidance, layout, more, null);
    }

    /** The same rows coded anew, without reading their sequences again. */
    public Variables recoded(Examples examples, Guidance guidance, Layout layout, List<Term> more) {
        return of(examples, guidance, layout, more, values);
    }

    private static Variables of(
            Examples examples, Guidance guidance, Layout layout, List<Term> more, @Nullable TermValues earlier) {
        Set<String> unread = new HashSet<>(Sequences.columns(examples.inputs()));
        more.stream().filter(Term.Input.class::isInstance).forEach(place -> unread.removeAll(place.columns()));
        List<Term> added =
                more.stream().filter(term -> !(term instanceof Term.Input)).toList();
        Variables variables = new Variables(examples.inputs(), examples.counts());
        if (earlier != null) {
            variables.values.inherit(earlier, null);
        }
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
                    return coded(
                            kind.stream().map(terms::get).toList(),
                            kind.stream().map(columns::get).toList(),
                            guidance.cuts(terms.get(kind.get(0))));
                })
                .forEach(kind -> kind.forEach(variable -> variables.known.put(variable.term(), variable)));
        terms.stream().map(variables::of).filter(Variable::varies).forEach(variables.primitives::add);
        return variables;
    }

    /** Terms of one kind, on one scale. */
    private static List<Variable> coded(List<Term> terms, List<Column> columns, double @Nullable [] cuts) {
        Scale.Coded coded = Scale.coding(columns, cuts, terms.stream().anyMatch(Variables::pooled));
        return IntStream.range(0, terms.size())
                .mapToObj(i ->
                        new Variable(terms.get(i), coded.scale(), coded.codes().get(i)))
                .toList();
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
        sample.values.inherit(values, rows);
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
            blind.values.give(term, column.select(typical));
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
        changed.values.inherit(values, null);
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
        Variable made = term instanceof Term.Swap swap
                        && of(swap.of()).scale().texts().containsAll(swap.to())
                ? new Variable(
                        term, of(swap.of()).scale(), of(swap.of()).scale().encode(column))
                : coded(List.of(term), List.of(column), null).get(0);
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
        return values.of(term);
    }

    /** From now on, a term that was fitted to some rows has there the values that it got from a fit without them. */
    public void prevalidate(Term term, int[] rows, double[] heldOut) {
        double[] mixed = numbers(term).clone();
        for (int at = 0; at < rows.length; at++) {
            mixed[rows[at]] = heldOut[at];
        }
        values.give(term, new NumberColumn("", mixed));
    }
}
