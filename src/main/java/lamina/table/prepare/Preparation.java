package lamina.table.prepare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.Reading;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import lamina.table.Table;
import lamina.table.TextColumn;

/**
 * Makes examples safe to learn from: sets IDs and keys aside, merges copies, groups the rows of a key, pools rare
 * values, finds the order in time, and splits counted rows.
 */
public final class Preparation {
    /**
     * What is known of the columns beyond their names and values.
     *
     * @param kept those that are never taken for IDs or keys
     * @param unnamed those that the header left without a name
     * @param known for the inputs of an earlier model, the values that it knows
     * @param reading which says what an earlier file showed the columns to be
     * @param counted whether the user has given counts, even if all are 1
     * @param grouped whether the user has given groups, even if each has one row
     */
    public record Context(
            Set<String> kept,
            Set<String> unnamed,
            List<String> dates,
            Map<String, List<String>> known,
            Reading reading,
            boolean counted,
            boolean grouped) {}

    /** With a smaller share of the rows, a column's rare values cannot sway an estimate. */
    private static final double RARE_SHARE = 0.1;

    private final Context context;
    private final Map<String, String> setAside = new LinkedHashMap<>();
    private final List<String> pooled = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private Examples examples;

    public Preparation(Examples given, Context context) {
        this.context = context;
        examples = given;
        setAside.putAll(given.setAside());
        boolean counted = context.counted || given.total() != given.rows();
        setColumnsAside();
        if (examples.time() == null) {
            examples = examples.withTime(TimeOrder.among(usable(), context.dates));
        }
        if (!counted) {
            mergeCopies();
        }
        groupRows();
        examples = examples.with(
                new Table(examples.inputs().columns().stream().map(this::pool).toList(), examples.rows()),
                examples.target());
        if (counted) {
            notes.add("The counts of " + Names.count(examples.rows(), "row") + " add up to "
                    + Names.count(examples.total(), "row") + ".");
            examples = Counts.split(
                    examples, context.grouped || Codes.of(examples.groups()).count() < examples.rows());
        }
        NumberColumn time = examples.time();
        if (time != null) {
            notes.add(Names.quote(time.name()) + " is the rows' order in time, so later rows are held out.");
        }
        examples = examples.withSetAside(setAside).asTheyAre();
    }

    public Examples examples() {
        return examples;
    }

    /** The reading, with the IDs, keys and pooled columns that were found. */
    public Reading reading() {
        return context.reading.finding(
                setAside.keySet().stream().filter(this::isIdOrKey).toList(), pooled);
    }

    /** Whether some of a column's values must not be shown. */
    public boolean hides(String column) {
        return isIdOrKey(column) || pooled.contains(column);
    }

    /** Lines for a summary. They name no value. */
    public List<String> notes() {
        return notes;
    }

    private boolean isIdOrKey(String column) {
        return Unusable.ID.equals(setAside.get(column)) || Unusable.KEY.equals(setAside.get(column));
    }

    private List<Column> usable() {
        return examples.inputs().columns().stream()
                .filter(column -> !setAside.containsKey(column.name()))
                .toList();
    }

    private void setColumnsAside() {
        List<String> onShapeAlone = new ArrayList<>();
        for (Column column : usable()) {
            String name = column.name();
            NameHint hint = hint(name);
            String reason = Unusable.unvarying(column);
            if (reason == null && !context.kept.contains(name)) {
                reason = Unusable.naming(column, hint, examples.counts());
            }
            // A small batch may not show what the first file did.
            if (reason == null && !context.kept.contains(name) && context.reading.isKey(name)) {
                reason = Unusable.KEY;
            }
            if (reason != null) {
                setAside.put(name, reason);
            }
            if (Unusable.ID.equals(reason) && column instanceof NumberColumn && hint == NameHint.NONE) {
                onShapeAlone.add(name);
            }
        }
        // A run of numbers that is all there is to learn from must be meant as an input.
        if (usable().isEmpty()) {
            onShapeAlone.forEach(setAside::remove);
        }
    }

    private NameHint hint(String name) {
        NameHint hint = context.unnamed.contains(name) ? NameHint.SAVED_INDEX : NameHint.of(name);
        NumberColumn time = examples.time();
        return hint == NameHint.NONE && time != null && time.name().equals(name) ? NameHint.QUANTITY : hint;
    }

    private void mergeCopies() {
        int before = examples.rows();
        Set<String> ignored = new HashSet<>(setAside.keySet());
        // Its places say how likely a sequence is to repeat by chance, and would count twice beside it.
        usable().stream()
                .filter(column -> column instanceof SequenceColumn sequence
                        && sequence.longest()
                                <= Sequences.places(examples.inputs(), column.name())
                                        .size())
                .forEach(column -> ignored.add(column.name()));
        examples = Copies.removed(examples, ignored);
        if (examples.rows() < before) {
            notes.add("Left out as copies, since they repeat other rows far more than chance allows: "
                    + Names.count(before - examples.rows(), "row") + ".");
            // Copies may have made an ID look like a category.
            setColumnsAside();
        }
    }

    private void groupRows() {
        List<String> keys = new ArrayList<>();
        // The keys come first, so that nothing less certain can chain the rows before they are joined.
        Stream<Column> columns = examples.inputs().columns().stream()
                .sorted(Comparator.comparing(column -> !Unusable.KEY.equals(setAside.get(column.name()))));
        for (Column column : columns.toList()) {
            double mostRows = mostRowsOfOne(column);
            int[] joined = mostRows > 1 ? Grouping.joined(examples.groups(), column, mostRows) : examples.groups();
            if (joined == null) {
                notes.add(Names.quote(column.name())
                        + " would chain most rows into one group, so its rows may lie on both sides of a split.");
            } else if (!Arrays.equals(joined, examples.groups())) {
                examples = examples.withGroups(joined);
                keys.add(column.name());
            }
        }
        if (!keys.isEmpty()) {
            notes.add("Rows that belong together by " + Names.list(keys) + " stay on one side of every split: "
                    + Names.count(Codes.of(examples.groups()).count(), "group") + ".");
        }
    }

    /** The most rows that a value of this column can have, and still be taken for one person or thing. */
    private double mostRowsOfOne(Column column) {
        if (Unusable.KEY.equals(setAside.get(column.name()))) {
            return examples.rows();
        } else if (column instanceof TextColumn text) {
            // Names may stand beside a few common values, such as "unknown".
            double[] sizes = Unusable.sizes(text, examples.counts());
            double rare = Arrays.stream(sizes)
                    .filter(size -> size < Pooling.LEAST_ROWS)
                    .sum();
            return Pooling.many(text.values()) && Unusable.mostlyRare(sizes) && rare > RARE_SHARE * examples.total()
                    ? Pooling.LEAST_ROWS - 1
                    : 1;
        }
        return column instanceof NumberColumn numbers
                        && !context.dates.contains(column.name())
                        && hint(column.name()) != NameHint.QUANTITY
                        && Grouping.behavesAsKey(numbers, examples.target())
                ? 2 * Pooling.LEAST_ROWS
                : 1;
    }

    private Column pool(Column column) {
        String name = column.name();
        if (!(column instanceof TextColumn text)) {
            return column;
        } else if (isIdOrKey(name)) {
            return Pooling.pooled(text, code -> true);
        }
        Set<String> known = new HashSet<>(context.known.getOrDefault(name, List.of()));
        Set<String> all = new HashSet<>(known);
        all.addAll(text.values());
        boolean many = Pooling.many(all) || (Unusable.isId(text) && !Pooling.letters(all));
        if (!many && !context.reading.isPooled(name)) {
            return column;
        }
        double[] support = Pooling.support(text, examples);
        IntPredicate rare = code -> support[code] < Pooling.LEAST_ROWS
                && !known.contains(text.values().get(code));
        long count = IntStream.range(0, support.length).filter(rare).count();
        pooled.add(name);
        if (count == 0) {
            return column;
        } else if (count == support.length && known.isEmpty()) {
            setAside.put(name, Unusable.KEY);
            return Pooling.pooled(text, rare);
        }
        notes.add("In " + Names.quote(name) + ", " + Names.count(count, "value") + " of fewer than "
                + Pooling.LEAST_ROWS + " rows or groups " + (count == 1 ? "is" : "are") + " pooled as "
                + Names.quote(TextColumn.POOL) + ".");
        return Pooling.pooled(text, rare);
    }
}
