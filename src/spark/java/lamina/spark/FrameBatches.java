package lamina.spark;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.xxhash64;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.batch.rows.RowBatch;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.Reading;
import lamina.table.TextColumn;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * Turns a DataFrame into batches. Its rows are dealt to the parts and sorted by a hash of what they hold, with each group's
 * together. So the batches do not depend on how the DataFrame was split or ordered, and a lost part is made again as it was.
 *
 * @param names the inputs and then the target
 * @param texts for each of those, whether it holds texts
 */
record FrameBatches(List<String> names, List<Boolean> texts, boolean weighted, boolean counted, boolean grouped)
        implements Serializable {
    /** Of a batch, unless it has very few rows. */
    private static final int MOST_CELLS = 2_000_000;

    /** Of a part. It takes a task some seconds, and is far below the size that Spark can keep as one block. */
    private static final long CELLS_A_PART = 8_000_000;

    private static final int LEAST_PARTS = 4;

    /** The reading names the columns of weights, counts and groups. */
    static SparkBatches<RowBatch> of(
            Dataset<?> frame, List<String> inputs, String target, Reading reading, Consumer<String> notes) {
        List<String> names = Stream.concat(inputs.stream(), Stream.of(target)).toList();
        List<DataType> types = names.stream()
                .map(name -> Cells.type(frame.schema(), name, "to learn from"))
                .toList();
        List<Column> cells = new ArrayList<>();
        for (int at = 0; at < names.size(); at++) {
            cells.add(Cells.read(names.get(at), types.get(at)));
        }
        Stream.of(reading.weight(), reading.count())
                .filter(Objects::nonNull)
                .forEach(name -> cells.add(amounts(frame, name)));
        // xxhash64 passes over a null, which would make rows alike that differ only in where it stands.
        Column hash = xxhash64(IntStream.range(0, cells.size())
                .mapToObj(at -> xxhash64(col("c" + at)))
                .toArray(Column[]::new));
        int last = cells.size();
        String group = reading.group();
        if (group != null) {
            Cells.type(frame.schema(), group, "for the groups");
            cells.add(when(Cells.named(group).isNotNull(), xxhash64(Cells.named(group))));
        }
        Dataset<Row> read = frame.select(IntStream.range(0, cells.size())
                .mapToObj(at -> cells.get(at).as("c" + at))
                .toArray(Column[]::new));
        long rows = frame.count();
        int parts = (int) Math.max(LEAST_PARTS, rows * cells.size() / CELLS_A_PART);
        notes.accept("The DataFrame has " + Names.count(rows, "row") + ", kept in " + parts
                + " parts. Those with no target, or of weight or count 0, are left out.");
        Column[] order = group == null ? new Column[] {hash} : new Column[] {coalesce(col("c" + last), hash), hash};
        Dataset<Row> sorted = read.repartition(parts, order[0]).sortWithinPartitions(order);
        FrameBatches form = new FrameBatches(
                names,
                types.stream().map(Cells::isText).toList(),
                reading.weight() != null,
                reading.count() != null,
                group != null);
        return SparkBatches.kept(
                sorted.javaRDD().mapPartitions(part -> form.new Cutting(part)), StorageLevel.DISK_ONLY());
    }

    private static Column amounts(Dataset<?> frame, String name) {
        DataType type = Cells.type(frame.schema(), name, "for the weights or counts");
        if (!(type instanceof NumericType)) {
            throw new InputException("column " + Names.quote(name) + " is of the type " + type.simpleString()
                    + ", but weights and counts are numbers. Cast it.");
        }
        return Cells.read(name, type);
    }

    private static double number(Row row, int at) {
        return row.isNullAt(at) ? Double.NaN : row.getDouble(at) + 0.0;
    }

    private boolean usable(Row row) {
        int target = names.size() - 1;
        return (texts.get(target) ? Cells.text(row.getString(target)) != null : !Double.isNaN(number(row, target)))
                && !(weighted && number(row, target + 1) == 0)
                && !(counted && number(row, target + (weighted ? 2 : 1)) == 0);
    }

    private boolean together(Row one, Row other) {
        int group = one.size() - 1;
        return grouped && !one.isNullAt(group) && one.get(group).equals(other.get(group));
    }

    /** A row with no group is a group of its own, by its place in the table. */
    private static long[] groups(List<Row> rows, long first) {
        int group = rows.get(0).size() - 1;
        return IntStream.range(0, rows.size())
                .mapToLong(row -> rows.get(row).isNullAt(group)
                        ? first + row
                        : rows.get(row).getLong(group))
                .toArray();
    }

    private RowBatch batch(List<Row> rows, long first) {
        List<lamina.table.Column> columns = new ArrayList<>();
        for (int at = 0; at < names.size(); at++) {
            int cell = at;
            columns.add(
                    texts.get(at)
                            ? TextColumn.of(
                                    names.get(at),
                                    rows.stream()
                                            .<@Nullable String>map(row -> Cells.text(row.getString(cell)))
                                            .toList())
                            : new NumberColumn(names.get(at), numbers(rows, at)));
        }
        lamina.table.Column target = columns.remove(names.size() - 1);
        return new RowBatch(
                columns,
                target,
                weighted ? numbers(rows, names.size()) : null,
                counted ? numbers(rows, names.size() + (weighted ? 1 : 0)) : null,
                grouped ? groups(rows, first) : null);
    }

    private static double[] numbers(List<Row> rows, int at) {
        return rows.stream().mapToDouble(row -> number(row, at)).toArray();
    }

    /** A part's rows in batches. One ends between two groups, unless a group would double its size. */
    private final class Cutting implements Iterator<RowBatch> {
        private final Iterator<Row> rows;
        private @Nullable Row ahead;
        private long place = (long) TaskContext.getPartitionId() << Integer.SIZE;

        Cutting(Iterator<Row> rows) {
            this.rows = rows;
        }

        @Override
        public boolean hasNext() {
            while (ahead == null && rows.hasNext()) {
                Row row = rows.next();
                ahead = usable(row) ? row : null;
            }
            return ahead != null;
        }

        @Override
        public RowBatch next() {
            int size = Math.min(RowBatch.ROWS, MOST_CELLS / names.size());
            List<Row> taken = new ArrayList<>();
            while (hasNext() && taken.size() < 2 * size) {
                Row row = Objects.requireNonNull(ahead);
                if (taken.size() >= size && !together(row, taken.get(taken.size() - 1))) {
                    break;
                }
                taken.add(row);
                ahead = null;
            }
            if (taken.isEmpty()) {
                throw new NoSuchElementException();
            }
            place += taken.size();
            return batch(taken, place - taken.size());
        }
    }
}
