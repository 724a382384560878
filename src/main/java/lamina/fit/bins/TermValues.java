package lamina.fit.bins;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import lamina.fit.sums.Workers;
import lamina.model.Op;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.window.LetterWindow;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import lamina.table.Table;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** Computes any term at every row of a table. */
final class TermValues {
    /** The numbers of recent formulas that are kept, unless that is fewer than two formulas. No result depends on this. */
    private static final long MOST_RECENT =
            Math.min(8_000_000, Runtime.getRuntime().maxMemory() / 400);

    private final Table table;
    private final Function<Term.Count, double[]> counted;

    /** Inputs and pooled windows, which are costly to read, and terms whose values were given. */
    private final Map<Term, Column> kept = new ConcurrentHashMap<>();

    /** Cutting a formula, placing its knots and counting it each ask for its values, and formulas share their parts. */
    private final LinkedHashMap<Term, Column> recent = new LinkedHashMap<>(64, 0.75f, true);

    TermValues(Table table, Function<Term.Count, double[]> counted) {
        this.table = table;
        this.counted = counted;
    }

    /** Takes over the windows that were read at the same rows, or at more rows of which these are some. */
    void inherit(TermValues other, int @Nullable [] rows) {
        other.kept.forEach((term, column) -> {
            if (term instanceof Term.Pooled) {
                kept.put(term, rows == null ? column : column.select(rows));
            }
        });
    }

    /** From now on the term has these values. */
    synchronized void give(Term term, Column column) {
        kept.put(term, column);
        recent.clear();
    }

    Column of(Term term) {
        Column known = kept.get(term);
        if (known != null) {
            return known;
        } else if (term instanceof Term.Input input) {
            return keep(term, bounded(table.column(input.column())));
        } else if (term instanceof Term.Named named) {
            return of(named.of());
        } else if (term instanceof Term.Constant constant) {
            double[] same = new double[table.rows()];
            Arrays.fill(same, constant.value());
            return new NumberColumn("", same);
        } else if (term instanceof Term.Count count) {
            return new NumberColumn("", counted.apply(count));
        } else if (term instanceof Term.Apply apply) {
            Column lately = recall(term);
            return lately != null ? lately : remember(term, applied(apply));
        } else if (term instanceof Term.Pooled pooled && pooled.window() instanceof LetterWindow letters) {
            return keep(term, scanned(letters, pooled));
        } else if (term instanceof Term.Pooled pooled && pooled.window() instanceof Filter filter) {
            return keep(term, filtered(filter, pooled));
        }
        return ofText(term);
    }

    private Column keep(Term term, Column column) {
        return Objects.requireNonNullElse(kept.putIfAbsent(term, column), column);
    }

    private synchronized @Nullable Column recall(Term term) {
        return recent.get(term);
    }

    private synchronized Column remember(Term term, Column column) {
        recent.put(term, column);
        for (Iterator<Term> oldest = recent.keySet().iterator();
                recent.size() > 2 && (long) recent.size() * table.rows() > MOST_RECENT;
                oldest.remove()) {
            oldest.next();
        }
        return column;
    }

    /** Only a window can read a sequence. */
    private Column bounded(Column column) {
        if (column instanceof SequenceColumn) {
            return numbers(row -> Double.NaN);
        }
        return column instanceof NumberColumn cells
                        && Arrays.stream(cells.numbers()).anyMatch(Double::isInfinite)
                ? numbers(row -> NumberColumn.bounded(cells.numbers()[row]))
                : column;
    }

    private Column ofText(Term term) {
        Column text = of(term.parts().get(0));
        Map<String, Optional<Object>> results = new HashMap<>();
        IntFunction<Optional<Object>> result = row -> text.value(row) instanceof String value
                ? results.computeIfAbsent(value, unused -> Optional.ofNullable(PlainEvaluator.ofText(term, value)))
                : Optional.empty();
        return term instanceof Term.Swap
                ? TextColumn.of(
                        "",
                        IntStream.range(0, table.rows())
                                .mapToObj(row -> (String) result.apply(row).orElse(null))
                                .toList())
                : numbers(row -> (Double) result.apply(row).orElse(Double.NaN));
    }

    private Column filtered(Filter filter, Term.Pooled pooled) {
        double[][] columns = filter.of().stream()
                .map(place -> ((NumberColumn) of(place)).numbers())
                .toArray(double[][]::new);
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

    private Column applied(Term.Apply apply) {
        List<Term> args = apply.args();
        if (apply.op() == Op.EQUAL
                && of(args.get(0)) instanceof TextColumn left
                && of(args.get(1)) instanceof TextColumn right) {
            return numbers(row -> left.value(row) == null || right.value(row) == null
                    ? Double.NaN
                    : Objects.equals(left.value(row), right.value(row)) ? 1 : 0);
        }
        return new NumberColumn(
                "", apply.op().applyToColumns(args.size(), arg -> (of(args.get(arg)) instanceof NumberColumn own
                                ? own
                                : numbers(row -> Double.NaN))
                        .numbers()));
    }

    private NumberColumn numbers(IntToDoubleFunction value) {
        double[] numbers = new double[table.rows()];
        Arrays.setAll(numbers, value);
        return new NumberColumn("", numbers);
    }
}
