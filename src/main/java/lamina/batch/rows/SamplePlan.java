package lamina.batch.rows;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/**
 * Draws the rows that the search sees. Rare classes, rare texts and rare blanks have a better chance than other rows, and
 * groups are drawn whole. The most extreme targets are always drawn, since one slip that the rules have not seen could ruin the
 * fit to all rows. A row's lot follows from what it holds and the seed, so it does not depend on where the row lies.
 *
 * @param classes none for a numeric target, whose negative, zero and positive values count as three classes
 * @param size about how many rows to draw evenly
 */
public record SamplePlan(Census census, List<String> classes, int size, long seed)
        implements Batches.Pass<RowBatch, SamplePlan.Drawn> {
    /** A rare class gets this part of an even share of the sample. */
    private static final double CLASS_SHARE = 0.2;

    /** So many rows are expected of each text and of each column's blanks. It is then next to certain to have the five that name it. */
    private static final double ROWS_A_VALUE = 20;

    /** One column's texts may add this share to the sample. */
    private static final double VALUES_SHARE = 0.25;

    /** A group of more than this share of the sample would crowd out the others, so its rows are drawn one by one. */
    private static final double LARGEST_GROUP = 0.005;

    /**
     * A row of the sample.
     *
     * @param even whether it would have been drawn if all rows had the same chance
     */
    record Pick(
            long key,
            double chance,
            boolean even,
            @Nullable Object[] cells,
            Object target,
            double weight,
            double count,
            long group)
            implements Serializable {}

    /** The shape is a batch with the table's columns and no rows, once one has been seen. */
    record Drawn(List<Pick> picks, @Nullable RowBatch shape) implements Serializable {}

    public RowSample draw(Batches<RowBatch> table) {
        Drawn drawn = table.run(this);
        return RowSample.of(drawn.picks, Objects.requireNonNull(drawn.shape), classes);
    }

    @Override
    public Drawn over(Iterator<RowBatch> part) {
        Map<String, Map<String, Double>> rates = new HashMap<>();
        census.columns().forEach(column -> rates.put(column, textRates(column)));
        List<Pick> picks = new ArrayList<>();
        RowBatch shape = null;
        long last = 0;
        long repeats = 0;
        while (part.hasNext()) {
            RowBatch batch = part.next();
            int[] none = {};
            shape = new RowBatch(
                    batch.inputs().stream().map(input -> input.select(none)).toList(),
                    batch.target().select(none),
                    null,
                    null,
                    batch.groups() == null ? null : new long[0]);
            long[] keys = batch.hashes();
            for (int row = 0; row < keys.length; row++) {
                repeats = keys[row] == last ? repeats + 1 : 0;
                last = keys[row];
                keys[row] = RowBatch.joined(RowBatch.joined(seed, last), repeats);
            }
            pick(batch, keys, chances(batch, rates), picks);
        }
        return new Drawn(picks, shape);
    }

    @Override
    public Drawn merge(Drawn earlier, Drawn later) {
        earlier.picks.addAll(later.picks);
        return earlier.shape == null ? new Drawn(earlier.picks, later.shape) : earlier;
    }

    private Map<String, Double> textRates(String column) {
        List<String> named = census.named(column);
        double wanted = Math.min(ROWS_A_VALUE, VALUES_SHARE * size / Math.max(1, named.size()));
        Map<String, Double> rows = census.column(column).rows();
        return named.stream().collect(Collectors.toMap(text -> text, text -> wanted / rows.getOrDefault(text, 1.0)));
    }

    private double evenRate() {
        return census.rows() <= size ? 1 : size / census.total();
    }

    /** They may be above 1, which counts towards a group's. */
    private double[] chances(RowBatch batch, Map<String, Map<String, Double>> textRates) {
        double quota = CLASS_SHARE * size / (classes.isEmpty() ? 3 : classes.size());
        double[] rates = classes.isEmpty()
                ? Arrays.stream(((NumberColumn) batch.target()).numbers())
                        .map(target -> census.tails().hold(target) ? size : quota / census.rowsLike(target))
                        .toArray()
                : batch.byLabel(label -> quota / census.rowsOf(label));
        for (Column input : batch.inputs()) {
            double blank = ROWS_A_VALUE / census.column(input.name()).missing();
            if (input instanceof TextColumn text) {
                Map<String, Double> own = textRates.getOrDefault(input.name(), Map.of());
                double[] ofCode = text.values().stream()
                        .mapToDouble(value -> own.getOrDefault(value, 0.0))
                        .toArray();
                Arrays.setAll(
                        rates, row -> Math.max(rates[row], text.codes()[row] < 0 ? blank : ofCode[text.codes()[row]]));
            } else if (Double.isFinite(blank)) {
                double[] numbers = ((NumberColumn) input).numbers();
                Arrays.setAll(rates, row -> Double.isNaN(numbers[row]) ? Math.max(rates[row], blank) : rates[row]);
            }
        }
        Arrays.setAll(rates, row -> batch.count(row) * Math.max(rates[row], evenRate()));
        return rates;
    }

    private void pick(RowBatch batch, long[] keys, double[] chances, List<Pick> picks) {
        long[] groups = batch.groups();
        for (int first = 0, end = 0; first < keys.length; first = end) {
            double together = 0;
            while (end == first || (groups != null && end < keys.length && groups[end] == groups[first])) {
                together += chances[end++];
            }
            boolean whole = groups != null && end - first <= LARGEST_GROUP * size;
            for (int row = first; row < end; row++) {
                long group = groups == null ? 0 : groups[row];
                double lot = ((whole ? RowBatch.joined(seed, group) : keys[row]) >>> 11) * 0x1p-53;
                double chance = Math.min(1, whole ? together / (end - first) : chances[row]);
                if (lot < chance) {
                    int at = row;
                    picks.add(new Pick(
                            keys[row],
                            chance,
                            lot < evenRate() * (whole ? 1 : batch.count(row)),
                            batch.inputs().stream()
                                    .map(input -> input.value(at))
                                    .toArray(),
                            classes.isEmpty()
                                    ? Objects.requireNonNull(batch.target().value(row))
                                    : batch.label(row),
                            batch.weight(row),
                            batch.count(row),
                            group));
                }
            }
        }
    }
}
