package lamina.batch.rows;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.InputException;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.Task;
import lamina.table.prepare.Pooling;
import lamina.table.read.TargetReader;
import org.jspecify.annotations.Nullable;

/** What the first pass finds in all rows: how many there are, how common each class and text is, and what is wrong. */
public final class Census implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<String, ColumnCensus> columns = new LinkedHashMap<>();
    private final Map<String, Double> labels = new TreeMap<>();
    private final Map<String, Long> faults = new TreeMap<>();
    private final double[] signs = new double[3];
    private final HeaviestRows weights = new HeaviestRows();
    private final TargetTails tails = new TargetTails();
    private boolean numeric;
    private boolean grouped;
    private long rows;
    private long groups;
    private double total;
    private long hash;

    private record Taking(@Nullable String exposure) implements Batches.Pass<RowBatch, Census> {
        @Override
        public Census over(Iterator<RowBatch> part) {
            Census census = new Census();
            long last = 0;
            while (part.hasNext()) {
                RowBatch batch = part.next();
                long[] keys = batch.groups();
                for (int row = 0; keys != null && row < keys.length; last = keys[row++]) {
                    census.groups += census.groups == 0 || keys[row] != last ? 1 : 0;
                }
                census.add(batch);
                census.check(batch, exposure);
            }
            return census;
        }

        @Override
        public Census merge(Census earlier, Census later) {
            earlier.merge(later);
            return earlier;
        }
    }

    /** Throws an {@link InputException} if no model can be learned from the rows. */
    public static Census of(Batches<RowBatch> table, @Nullable String exposure) {
        Census census = table.run(new Taking(exposure));
        if (census.rows == 0) {
            throw new InputException("there is no row with a target, and a weight and count above 0. Add some data.");
        }
        for (Map.Entry<String, Long> fault : census.faults.entrySet()) {
            throw new InputException(
                    fault.getKey() + " in " + Names.count(fault.getValue(), "row") + ". Correct or remove such rows.");
        }
        return census;
    }

    private void add(RowBatch batch) {
        numeric = batch.target() instanceof NumberColumn;
        grouped = batch.groups() != null;
        rows += batch.rows();
        hash += Arrays.stream(batch.hashes()).sum();
        batch.inputs().forEach(input -> columns.computeIfAbsent(input.name(), unused -> new ColumnCensus())
                .add(input, batch));
        if (batch.target() instanceof NumberColumn numbers) {
            tails.add(numbers.numbers());
        }
        Map<Object, Integer> places = new HashMap<>();
        double[] sizes = new double[batch.rows()];
        for (int row = 0; row < batch.rows(); row++) {
            total += batch.count(row);
            weights.add(batch.weight(row), batch.count(row));
            if (batch.target() instanceof NumberColumn numbers) {
                signs[sign(numbers.numbers()[row])] += batch.count(row);
            }
            if (labels.size() <= Limits.CLASSES && places.size() <= Limits.CLASSES) {
                Integer first =
                        places.putIfAbsent(Objects.requireNonNull(batch.target().value(row)), row);
                sizes[first == null ? row : first] += batch.count(row);
            }
        }
        places.values().forEach(row -> labels.merge(batch.label(row), sizes[row], Double::sum));
    }

    static int sign(double number) {
        return number < 0 ? 0 : number > 0 ? 2 : 1;
    }

    private void check(RowBatch batch, @Nullable String exposure) {
        fault(
                batch,
                "the weight is missing, negative or infinite",
                row -> !(batch.weight(row) > 0 && Double.isFinite(batch.weight(row))));
        fault(
                batch,
                "the count is no whole number from 0 to " + Names.count(Limits.COUNT, "row"),
                row -> !(batch.count(row) > 0
                        && batch.count(row) <= Limits.COUNT
                        && batch.count(row) == Math.rint(batch.count(row))));
        if (!(batch.target() instanceof NumberColumn target)) {
            return;
        }
        double[] targets = target.numbers();
        fault(
                batch,
                "the target " + Names.quote(target.name()) + " is infinite",
                row -> Double.isInfinite(targets[row]));
        for (Column input : batch.inputs()) {
            if (input.name().equals(exposure) && input instanceof NumberColumn column) {
                double[] amounts = column.numbers();
                String named = "the exposure " + Names.quote(input.name());
                fault(
                        batch,
                        named + " is missing, negative or infinite",
                        row -> !(amounts[row] >= 0 && amounts[row] < NumberColumn.BEYOND));
                fault(batch, named + " is 0 while the target is not", row -> amounts[row] == 0 && targets[row] > 0);
            }
        }
    }

    private void fault(RowBatch batch, String words, IntPredicate faulty) {
        long count = IntStream.range(0, batch.rows()).filter(faulty).count();
        if (count > 0) {
            faults.merge(words, count, Long::sum);
        }
    }

    private void merge(Census other) {
        other.columns.forEach((name, theirs) ->
                columns.computeIfAbsent(name, unused -> new ColumnCensus()).merge(theirs));
        if (labels.size() <= Limits.CLASSES) {
            other.labels.forEach((label, size) -> labels.merge(label, size, Double::sum));
        }
        other.faults.forEach((words, count) -> faults.merge(words, count, Long::sum));
        Arrays.setAll(signs, sign -> signs[sign] + other.signs[sign]);
        weights.merge(other.weights);
        tails.merge(other.tails);
        numeric |= other.numeric;
        grouped |= other.grouped;
        rows += other.rows;
        groups += other.groups;
        total += other.total;
        hash += other.hash;
    }

    /** The target's classes in rising order, decided as for a file; none if it is a number. */
    public List<String> classes(String target, @Nullable Task task) {
        if (task == Task.REGRESS && !numeric) {
            throw new InputException("the target " + Names.quote(target)
                    + " is text. Cast it to a number, or ask for the task classify.");
        }
        boolean codes = numeric
                && labels.keySet().stream().allMatch(label -> Double.parseDouble(label) % 1 == 0)
                && TargetReader.areFew(labels.size(), rows);
        if (task == Task.REGRESS || (task == null && numeric && !codes)) {
            return List.of();
        } else if (labels.size() > Limits.CLASSES) {
            throw new InputException("the target " + Names.quote(target) + " has more than the limit of "
                    + Limits.CLASSES + " classes. Name the right column, or ask for the task regress.");
        }
        return labels.keySet().stream()
                .sorted(numeric ? Comparator.comparingDouble(Double::parseDouble) : Comparator.<String>naturalOrder())
                .toList();
    }

    public ColumnCensus column(String name) {
        return Objects.requireNonNull(columns.get(name));
    }

    public Set<String> columns() {
        return columns.keySet();
    }

    /** The texts of a column that a model may name. The others could point to a person. */
    public List<String> named(String column) {
        return column(column).named(groups > Pooling.MANY && groups < rows);
    }

    /** The rows as they are stored. */
    public long rows() {
        return rows;
    }

    /** The rows that those stand for. */
    public double total() {
        return total;
    }

    public boolean grouped() {
        return grouped;
    }

    double rowsOf(String label) {
        return labels.getOrDefault(label, total);
    }

    /** The rows whose target is below 0, at 0 or above it, as this number is. */
    double rowsLike(double target) {
        return signs[sign(target)];
    }

    TargetTails tails() {
        return tails;
    }

    public HeaviestRows weights() {
        return weights;
    }

    /** In hexadecimal. It is the same in any order of the rows. */
    public String fingerprint() {
        return HexFormat.of().toHexDigits(hash) + HexFormat.of().toHexDigits(rows);
    }
}
