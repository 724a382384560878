package lamina.batch.rows;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import lamina.table.Column;
import lamina.table.Limits;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import lamina.table.prepare.Pooling;

/** What all rows hold in one column. */
public final class ColumnCensus implements Serializable {
    private static final long serialVersionUID = 1;

    /** The rows of one text, and the first few of their groups. */
    private static final class Holders implements Serializable {
        private static final long serialVersionUID = 1;
        private final Set<Long> groups = new HashSet<>();
        private double rows;

        void addGroup(long group) {
            if (groups.size() < Pooling.LEAST_ROWS) {
                groups.add(group);
            }
        }
    }

    private final Map<String, Holders> texts = new TreeMap<>();
    private boolean countless;
    private double missing;
    private double least = Double.POSITIVE_INFINITY;
    private double greatest = Double.NEGATIVE_INFINITY;
    private boolean whole = true;

    void add(Column column, RowBatch batch) {
        if (column instanceof TextColumn text) {
            addTexts(text, batch);
            return;
        }
        double[] numbers = ((NumberColumn) column).numbers();
        for (int row = 0; row < numbers.length; row++) {
            if (Double.isNaN(numbers[row])) {
                missing += batch.count(row);
            } else if (Double.isFinite(numbers[row])) {
                least = Math.min(least, numbers[row]);
                greatest = Math.max(greatest, numbers[row]);
                whole &= numbers[row] == Math.rint(numbers[row]);
            }
        }
    }

    private void addTexts(TextColumn text, RowBatch batch) {
        Holders[] holders = countless
                ? new Holders[0]
                : text.values().stream().map(this::holders).toArray(Holders[]::new);
        long[] groups = batch.groups();
        for (int row = 0; row < text.size(); row++) {
            int code = text.codes()[row];
            if (code == TextColumn.MISSING) {
                missing += batch.count(row);
            } else if (!countless) {
                holders[code].rows += batch.count(row);
                if (groups != null) {
                    holders[code].addGroup(groups[row]);
                }
            }
        }
        limit();
    }

    private Holders holders(String text) {
        return texts.computeIfAbsent(text, unused -> new Holders());
    }

    private void limit() {
        countless |= texts.size() > Limits.DISTINCT_VALUES;
        if (countless) {
            texts.clear();
        }
    }

    void merge(ColumnCensus other) {
        other.texts.forEach((text, theirs) -> {
            holders(text).rows += theirs.rows;
            theirs.groups.forEach(holders(text)::addGroup);
        });
        countless |= other.countless;
        missing += other.missing;
        least = Math.min(least, other.least);
        greatest = Math.max(greatest, other.greatest);
        whole &= other.whole;
        limit();
    }

    /** The rows of each text, in alphabetical order; none if it has more texts than a column may. */
    public Map<String, Double> rows() {
        Map<String, Double> rows = new TreeMap<>();
        texts.forEach((text, holders) -> rows.put(text, holders.rows));
        return rows;
    }

    /** Whether it has so many texts that the rare ones are pooled. */
    public boolean pooled() {
        return countless || Pooling.many(texts.keySet());
    }

    /** The texts that a model may name. */
    List<String> named(boolean byGroups) {
        boolean pooled = pooled();
        return texts.entrySet().stream()
                .filter(text -> !pooled
                        || (byGroups ? text.getValue().groups.size() : text.getValue().rows) >= Pooling.LEAST_ROWS)
                .map(Map.Entry::getKey)
                .toList();
    }

    public boolean countless() {
        return countless;
    }

    public double missing() {
        return missing;
    }

    /** Of its finite numbers. */
    public double least() {
        return least;
    }

    public double greatest() {
        return greatest;
    }

    public boolean whole() {
        return whole;
    }
}
