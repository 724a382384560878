package lamina.table.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.Column;
import lamina.table.ColumnType;
import lamina.table.Dataset;
import lamina.table.DateOrder;
import lamina.table.DecimalMark;
import lamina.table.Examples;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.ReadOptions;
import lamina.table.Reading;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import lamina.table.Table;
import lamina.table.Task;
import lamina.table.TextColumn;
import lamina.table.format.DataFile;
import lamina.table.format.SkippedRows;
import lamina.table.prepare.Preparation;
import lamina.table.prepare.Unusable;
import org.jspecify.annotations.Nullable;

/** Reads the whole of a file into examples. */
public final class DatasetReader {
    private final DataFile file;
    private final ReadOptions options;
    private final Roles roles;
    private final Map<String, ColumnType> given = new HashMap<>();
    private final Set<String> typedByUser = new HashSet<>();
    private final Map<Integer, RawColumn> raw = new LinkedHashMap<>();
    private final SkippedRows unlabelled = new SkippedRows("with no target");
    private final SkippedRows weightless = new SkippedRows("of weight 0");
    private final SkippedRows uncounted = new SkippedRows("of count 0");
    private final List<String> notes = new ArrayList<>();
    private final List<String> positions = new ArrayList<>();
    private int rows;

    public DatasetReader(DataFile file, ReadOptions options) {
        this.file = file;
        this.options = options;
        roles = Roles.of(file, options);
        settleTypes();
        for (int column = 0; column < roles.names().size(); column++) {
            String name = roles.names().get(column);
            if (!roles.ignored().contains(column) || column == roles.time()) {
                boolean text = given.containsKey(name)
                        ? given.get(name) == ColumnType.TEXT
                        : file.format().storesAsText(name);
                raw.put(column, new RawColumn(name, text));
            }
        }
    }

    private void settleTypes() {
        List<ColumnType> declared = List.copyOf(file.format().types().values());
        for (int column = 0; column < declared.size(); column++) {
            if (declared.get(column) != ColumnType.NUMBER || column != roles.target()) {
                given.put(roles.names().get(column), declared.get(column));
            }
        }
        String sequence = roles.name(roles.sequence());
        options.types.forEach((name, type) -> {
            // A model may know a column, such as an empty square of its layout, that it does not need.
            int column = options.known.containsKey(name) ? file.find(name) : file.require(name, "for --type");
            if (column != Roles.NONE) {
                given.put(roles.names().get(column), type);
                typedByUser.add(roles.names().get(column));
            }
        });
        Stream.of(sequence, roles.name(roles.group()))
                .filter(Objects::nonNull)
                .forEach(name -> given.put(name, ColumnType.TEXT));
        Stream.of(roles.name(roles.weight()), roles.name(roles.count()))
                .filter(Objects::nonNull)
                .forEach(name -> given.put(name, ColumnType.NUMBER));
        String target = roles.names().get(roles.target());
        if (options.task == Task.CLASSIFY) {
            given.put(target, ColumnType.TEXT);
        } else if (options.task == Task.REGRESS && given.get(target) == ColumnType.TEXT) {
            given.remove(target);
        }
    }

    public Dataset read() {
        readRows();
        ColumnReader reader = new ColumnReader(file, options, List.copyOf(raw.values()), given);
        TargetReader targets = new TargetReader(file, options, reader);
        Column target = targets.read(raw(roles.target()), typedByUser);
        List<Column> inputs = inputs(reader);
        List<String> dates = inputs.stream()
                .map(Column::name)
                .filter(name -> !positions.contains(name) && reader.type(name) == ColumnType.DATE)
                .toList();
        Set<String> kept = new HashSet<>(typedByUser);
        kept.addAll(dates);
        kept.addAll(positions);
        Set<String> unnamed =
                roles.names().stream().filter(file.header()::isInvented).collect(Collectors.toSet());
        Examples read = examples(new Table(inputs, rows), target, reader);
        int[] labelled = targets.labelledRows(target);
        if (labelled.length < rows) {
            read = read.select(labelled);
            notes.add("Skipped " + Names.count(rows - labelled.length, "row") + " whose target is marked as missing.");
        }
        Preparation preparation = new Preparation(
                read,
                new Preparation.Context(
                        kept,
                        unnamed,
                        dates,
                        options.known,
                        options.earlier != null ? options.earlier : reading(reader),
                        roles.count() != Roles.NONE,
                        roles.group() != Roles.NONE));
        Examples examples = preparation.examples();
        examples.inputs().columns().forEach(this::checkDistinct);
        List<String> summary = Stream.of(
                        Stream.of(targets.note(target)),
                        ColumnNotes.of(descriptions(inputs, examples.setAside(), dates, reader)).stream(),
                        notes.stream(),
                        reader.notes(preparation::hides).stream(),
                        file.notes().stream(),
                        unlabelled.note(),
                        weightless.note(),
                        uncounted.note(),
                        preparation.notes().stream())
                .flatMap(lines -> lines)
                .toList();
        Reading reading =
                options.earlier != null ? options.earlier.withUnitsOf(reading(reader)) : preparation.reading();
        return new Dataset(examples, reading, dates, List.copyOf(positions), summary);
    }

    private Examples examples(Table inputs, Column target, ColumnReader reader) {
        Map<String, String> setAside = new LinkedHashMap<>();
        Stream.ofNullable(roles.name(roles.weight())).forEach(name -> setAside.put(name, "given to --weight"));
        Stream.ofNullable(roles.name(roles.count())).forEach(name -> setAside.put(name, "given to --count"));
        Stream.ofNullable(roles.name(roles.group())).forEach(name -> setAside.put(name, "given to --group"));
        roles.ignored().forEach(column -> setAside.put(roles.names().get(column), "given to --ignore"));
        double[] weights = amounts(roles.weight(), reader);
        double[] counts = amounts(roles.count(), reader);
        if (!Arrays.stream(counts).allMatch(DatasetReader::isCount)) {
            throw file.refusal("the counts in " + Names.quote(roles.names().get(roles.count()))
                    + " have fractions. Give each row a whole number, or use --weight.");
        }
        return new Examples(inputs, target, weights, counts, groups(reader), time(inputs, reader), setAside, false);
    }

    private Reading reading(ColumnReader reader) {
        return new Reading(
                file.header().isAbsent() ? roles.names().size() : 0,
                options.allMissing(),
                roles.name(roles.sequence()),
                reader.decimalCommaWith(),
                reader.dateOrder(),
                reader.units(),
                roles.name(roles.weight()),
                roles.name(roles.group()),
                roles.ignored().stream().map(roles.names()::get).toList(),
                roles.name(roles.count()),
                roles.name(roles.time()),
                null,
                null,
                reader.style(),
                file.header().lookalikes());
    }

    private void readRows() {
        int[] places = raw.keySet().stream().mapToInt(Integer::intValue).toArray();
        RawColumn[] columns = raw.values().toArray(RawColumn[]::new);
        while (file.next()) {
            if (file.cell(roles.target()).isMissing()) {
                unlabelled.add(file.line());
            } else if (roles.weight() != Roles.NONE && isWeightless(file.cell(roles.weight()))) {
                weightless.add(file.line());
            } else if (roles.count() != Roles.NONE && isUncounted(file.cell(roles.count()))) {
                uncounted.add(file.line());
            } else if (rows++ == Limits.ROWS) {
                throw file.refusalHere("this is past the limit of " + Names.count(Limits.ROWS, "row")
                        + " to learn from. Learn from a sample, and add the rest with \"lamina update\".");
            } else {
                for (int column = 0; column < columns.length; column++) {
                    columns[column].add(file.cell(places[column]), file.line());
                }
            }
        }
        if (rows == 0) {
            throw file.refusal(
                    unlabelled.count() > 0
                            ? "no row has a value in the target column "
                                    + Names.quote(roles.names().get(roles.target()))
                                    + ". Name the right one with --target."
                            : weightless.count() > 0
                                    ? "every row has the weight 0. Check --weight."
                                    : uncounted.count() > 0
                                            ? "every row has the count 0. Check --count."
                                            : "there are no rows beneath the header. Add some data.");
        }
    }

    private boolean isWeightless(Cell cell) {
        Numeral weight = cell.numeral("");
        if (weight == null
                || weight.value() < 0
                || Double.isInfinite(weight.value())
                || file.missing().is(weight)) {
            throw file.refusalHere("the weight in " + Names.quote(roles.names().get(roles.weight())) + " is "
                    + Names.quote(cell.text()) + ". Give each row a finite number, 0 or more.");
        }
        return weight.value() == 0;
    }

    /** A thousands separator is told from a decimal mark only later, so either reading may make the count whole. */
    private boolean isUncounted(Cell cell) {
        Numeral count = cell.numeral("");
        if (count == null
                || file.missing().is(count)
                || Stream.of(DecimalMark.values()).map(count::value).noneMatch(DatasetReader::isCount)) {
            throw file.refusalHere("the count in " + Names.quote(roles.names().get(roles.count())) + " is "
                    + Names.quote(cell.text()) + ". Give each row a whole number, from 0 to "
                    + Names.count(Limits.COUNT, "row")
                    + ". For how much a row matters, use --weight.");
        }
        return count.value() == 0;
    }

    private static boolean isCount(double number) {
        return number >= 0 && number <= Limits.COUNT && number == Math.rint(number);
    }

    private List<Column> inputs(ColumnReader reader) {
        List<Column> inputs = new ArrayList<>();
        for (int column : List.copyOf(raw.keySet())) {
            if (column == roles.sequence()) {
                List<Column> sequence = Sequences.read(raw(column), file, options.known, notes);
                inputs.add(sequence.get(0));
                for (Column position : sequence.subList(1, sequence.size())) {
                    if (roles.names().contains(position.name())) {
                        throw file.refusal("--sequence needs the name " + Names.quote(position.name())
                                + ", which another column has. Rename that column.");
                    }
                    inputs.add(position);
                    positions.add(position.name());
                }
            } else if (roles.isInput(column)) {
                inputs.add(reader.read(raw(column)));
            }
        }
        if (inputs.isEmpty()) {
            throw file.refusal("there is no column to learn from, besides the target "
                    + Names.quote(roles.names().get(roles.target()))
                    + ". Separate the columns with commas, semicolons, tabs or bars, and do not --ignore them all.");
        }
        return inputs;
    }

    /** Hands a column over, so that its cells can be freed once they are read. */
    private RawColumn raw(int column) {
        return Objects.requireNonNull(raw.remove(column));
    }

    private void checkDistinct(Column input) {
        if (input instanceof TextColumn text && text.values().size() > Limits.DISTINCT_VALUES) {
            throw file.refusal("column " + Names.quote(text.name()) + " has "
                    + Names.count(text.values().size(), "different value") + ", past the limit of "
                    + Names.count(Limits.DISTINCT_VALUES, "value")
                    + ". Leave it out with --ignore, or group its values.");
        }
    }

    private double[] amounts(int column, ColumnReader reader) {
        return column == Roles.NONE ? Examples.ones(rows) : ((NumberColumn) reader.read(raw(column))).numbers();
    }

    private @Nullable NumberColumn time(Table inputs, ColumnReader reader) {
        String name = roles.name(roles.time());
        if (name == null) {
            return null;
        }
        Column column = roles.isInput(roles.time()) ? inputs.column(name) : reader.read(raw(roles.time()));
        if (!(column instanceof NumberColumn times)) {
            throw file.refusal("column " + Names.quote(name) + " is text, which has no order for --time."
                    + " Write it as numbers, or as dates such as 2024-01-31.");
        } else if (options.earlier == null
                && Arrays.stream(times.numbers())
                                .filter(time -> !Double.isNaN(time))
                                .distinct()
                                .limit(2)
                                .count()
                        < 2) {
            throw file.refusal("column " + Names.quote(name)
                    + " has fewer than two different times, so no rows are later. Leave out --time.");
        }
        return times;
    }

    /** A row with no group is a group of its own. */
    private int[] groups(ColumnReader reader) {
        if (roles.group() == Roles.NONE) {
            return IntStream.range(0, rows).toArray();
        }
        TextColumn column = reader.categories(raw(roles.group()));
        int[] groups = column.codes();
        int next = column.values().size();
        for (int row = 0; row < rows; row++) {
            groups[row] = groups[row] == TextColumn.MISSING ? next++ : groups[row];
        }
        return groups;
    }

    private Map<String, String> descriptions(
            List<Column> inputs, Map<String, String> setAside, List<String> dates, ColumnReader reader) {
        Map<String, String> descriptions = new LinkedHashMap<>();
        String numbers = reader.decimalCommaWith() == null ? "Read as numbers" : "Read as numbers, with decimal commas";
        String days = reader.dateOrder() == null
                ? "Read as dates"
                : "Read as dates, " + (reader.dateOrder() == DateOrder.DMY ? "day" : "month") + " first";
        Set<String> places = Set.copyOf(positions);
        for (Column input : inputs.stream()
                .filter(column -> !places.contains(column.name()))
                .toList()) {
            String name = input.name();
            String reason = setAside.get(name);
            if (reason != null) {
                boolean naming = reason.equals(Unusable.ID) || reason.equals(Unusable.KEY);
                descriptions.put(
                        name,
                        "Set aside as " + reason
                                + (!naming
                                        ? ""
                                        : input instanceof TextColumn
                                                ? " (--sequence reads it letter by letter)"
                                                : " (--type keeps it)"));
            } else if (reader.units().containsKey(name)) {
                descriptions.put(name, numbers + " in " + reader.units().get(name));
            } else {
                descriptions.put(
                        name,
                        input instanceof SequenceColumn
                                ? "Read letter by letter"
                                : input instanceof TextColumn
                                        ? "Read as categories"
                                        : dates.contains(name) ? days : numbers);
            }
        }
        Stream.ofNullable(roles.name(roles.weight())).forEach(name -> descriptions.put(name, "Row weights"));
        Stream.ofNullable(roles.name(roles.count())).forEach(name -> descriptions.put(name, "Counts of equal rows"));
        Stream.ofNullable(roles.name(roles.group())).forEach(name -> descriptions.put(name, "Groups"));
        roles.ignored().forEach(column -> descriptions.put(roles.names().get(column), "Ignored"));
        return descriptions;
    }
}
