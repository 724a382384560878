package lamina.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.table.Categories;
import lamina.table.Column;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.ReadOptions;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import lamina.table.Table;
import lamina.table.TextColumn;
import lamina.table.format.DataFile;
import lamina.table.read.Cell;
import lamina.table.read.CellReader;
import org.jspecify.annotations.Nullable;

/** Reads a file's rows, one at a time, as arrays for a model's {@link Evaluator}. Columns are found by name. */
public final class RowReader implements AutoCloseable {
    /** An input of the model and its column in the file; for a sequence, also its position there, and else -1. */
    private record Source(int input, InputColumn column, int cell, int position, Categories categories) {}

    private final DataFile file;
    private final CellReader reader;
    private final List<Source> sources = new ArrayList<>();
    private final Model model;
    private NewValues newValues;
    private FarValues farValues;
    private final double[] cells;
    private double[] row;

    private RowReader(Model model, DataFile file, ReadOptions options) {
        this.model = model;
        this.file = file;
        reader = new CellReader(file, options);
        newValues = new NewValues(model);
        farValues = new FarValues(model);
        cells = new double[model.inputs().size()];
        row = cells;
        Arrays.fill(row, Double.NaN);
        Set<String> needed = model.columns();
        Set<String> names = model.inputs().stream().map(InputColumn::name).collect(Collectors.toSet());
        String sequence = model.reading().sequence();
        Set<String> absent = new LinkedHashSet<>();
        for (int input = 0; input < row.length; input++) {
            InputColumn column = model.inputs().get(input);
            int cell = file.find(column.name());
            // Where the model has both "x" and "X", one must not stand in for the other.
            if (cell >= 0
                    && !file.names().get(cell).equals(column.name())
                    && names.contains(file.names().get(cell))) {
                cell = -1;
            }
            int position = cell >= 0 || sequence == null ? -1 : Sequences.position(sequence, column.name());
            String name = sequence == null || position < 0 ? column.name() : sequence;
            cell = position < 0 ? cell : file.find(name);
            if (cell >= 0 && needed.contains(column.name())) {
                sources.add(new Source(input, column, cell, position, new Categories(column.values())));
            } else if (needed.contains(column.name())) {
                absent.add(name);
            }
        }
        if (!absent.isEmpty()) {
            List<String> others =
                    file.names().stream().filter(name -> !names.contains(name)).toList();
            throw file.refusal("the model reads " + Names.list(absent)
                    + ", but the file has no such column. Add it, or rename one. "
                    + (others.isEmpty()
                            ? ""
                            : Names.suggest(absent.iterator().next(), others)
                                    .replaceFirst("^There are ", "Columns it does not read: ")));
        }
    }

    /** Opens a file, where "-" is standard input. Whatever the options leave open is as it was in training. */
    public static RowReader open(Model model, Path path, ReadOptions options) {
        DataFile file = DataFile.open(path, model.readAlike(options));
        try {
            return new RowReader(model, file, options);
        } catch (InputException e) {
            file.close();
            throw e;
        }
    }

    /**
     * The columns that a model reads, from a whole file.
     *
     * @param notes takes the {@link #notes}
     */
    public static Table table(Model model, Path path, ReadOptions options, Consumer<String> notes) {
        try (RowReader rows = open(model, path, options)) {
            List<DoubleStream.Builder> values =
                    rows.sources.stream().map(source -> DoubleStream.builder()).toList();
            List<String> strings = new ArrayList<>();
            int count = 0;
            for (; rows.next(); count++) {
                for (int source = 0; source < values.size(); source++) {
                    int input = rows.sources.get(source).input();
                    boolean letters = model.inputs().get(input).type() == InputColumn.Type.SEQUENCE
                            && !Double.isNaN(rows.row[input]);
                    values.get(source).add(letters ? strings.size() : rows.row[input]);
                    if (letters) {
                        strings.add(Sequences.text(Evaluator.letters(rows.row, input)));
                    }
                }
            }
            rows.notes().forEach(notes);
            return new Table(
                    IntStream.range(0, values.size())
                            .mapToObj(source -> column(
                                    rows.sources.get(source).column(),
                                    values.get(source).build(),
                                    strings))
                            .toList(),
                    count);
        }
    }

    private static Column column(InputColumn input, DoubleStream values, List<String> strings) {
        if (input.type() == InputColumn.Type.SEQUENCE) {
            return SequenceColumn.of(
                    input.name(),
                    values.<@Nullable String>mapToObj(at -> Double.isNaN(at) ? null : strings.get((int) at))
                            .toList());
        }
        return input.type() == InputColumn.Type.TEXT
                ? TextColumn.of(
                        input.name(),
                        values.<@Nullable String>mapToObj(
                                        code -> Double.isNaN(code) ? null : Evaluator.text(input, code))
                                .toList())
                : new NumberColumn(input.name(), values.toArray());
    }

    /** Moves to the next row, if there is one. */
    public boolean next() {
        if (!file.next()) {
            return false;
        }
        int[] letters = null;
        row = cells;
        for (Source source : sources) {
            InputColumn column = source.column();
            if (source.position() >= 0) {
                letters = letters != null ? letters : letters(file.cell(source.cell()));
                String letter = source.position() < letters.length
                        ? Sequences.speltAs(Character.toString(letters[source.position()]), column.values())
                        : "";
                row[source.input()] = code(source, reader.letter(letter));
            } else {
                row[source.input()] = switch (column.type()) {
                    case NUMBER -> reader.number(source.cell(), column.name());
                    case DATE -> reader.date(source.cell(), column.name());
                    case TEXT -> code(source, file.cell(source.cell()));
                    case SEQUENCE -> Double.NaN;
                };
            }
            if (column.type() == InputColumn.Type.SEQUENCE
                    && !file.cell(source.cell()).isMissing()) {
                int[] spelt = Sequences.spelt(file.cell(source.cell()).text(), column.values());
                newValues.letters(column, file.names().get(source.cell()), spelt);
                row = Evaluator.withLetters(row, source.input(), spelt);
            }
            if (source.column().complete() && Double.isNaN(row[source.input()])) {
                newValues.blank(file.names().get(source.cell()));
            }
        }
        newValues.derived(row);
        farValues.check(row);
        return true;
    }

    private static int[] letters(Cell sequence) {
        return Sequences.letters(sequence.isMissing() ? "" : sequence.text());
    }

    private double code(Source source, Cell cell) {
        if (cell.isMissing()) {
            return Double.NaN;
        }
        int code = source.categories().code(cell.text());
        if (code != Categories.UNSEEN) {
            return code;
        }
        newValues.unseen(source.column(), file.names().get(source.cell()), cell.text());
        return Evaluator.unseen(source.column(), source.categories());
    }

    /** The present row. The array is reused. */
    public double[] row() {
        return row;
    }

    /** A cell of the present row, by its index in {@link #file}. */
    public String cell(int column) {
        return file.cell(column).text();
    }

    public DataFile file() {
        return file;
    }

    public CellReader cellReader() {
        return reader;
    }

    /** Leaves the values of the rows so far out of the {@link #notes}. */
    public void forgetValues() {
        newValues = new NewValues(model);
        farValues = new FarValues(model);
    }

    /** What was skipped so far, and the values that training never saw or came near. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(file.notes());
        notes.addAll(newValues.notes());
        notes.addAll(farValues.notes());
        return notes;
    }

    @Override
    public void close() {
        file.close();
    }
}
