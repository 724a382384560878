package lamina.table.format;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.ReadOptions;
import lamina.table.read.MissingValues;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** The names of a file's columns, and where each stands in a row. */
public final class Header {
    private static final int NONE = -1;
    private static final int AMBIGUOUS = -2;

    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> loose = new HashMap<>();
    private final Set<String> invented = new HashSet<>();
    private final String[] cells;
    private final int[] places;
    private final int row;
    private final int firstRow;
    private final @Nullable FirstRows firstRows;
    private final boolean sheet;
    private boolean rowNames;

    private Header(
            String[] cells, IntPredicate kept, int row, int firstRow, @Nullable FirstRows firstRows, boolean sheet) {
        this.cells = cells;
        this.row = row;
        this.firstRow = firstRow;
        this.firstRows = firstRows;
        this.sheet = sheet;
        places = IntStream.range(0, cells.length).filter(kept).toArray();
        Set<String> given = new HashSet<>(List.of(cells));
        for (int place : places) {
            String name = cells[place];
            if (name.isEmpty()) {
                name = Stream.iterate("c" + (names.size() + 1), taken -> taken + "_")
                        .filter(free -> !given.contains(free))
                        .findFirst()
                        .orElseThrow();
                invented.add(name);
            }
            exact.put(name, names.size());
            loose.merge(key(name), names.size(), (first, second) -> AMBIGUOUS);
            names.add(name);
        }
    }

    /** The header of a file that begins with these rows. */
    static Header find(String file, Lines format, List<Line> first, MissingValues missing, ReadOptions options) {
        if (!format.names().isEmpty()) {
            return new Header(format.names().toArray(String[]::new), column -> true, NONE, 0, null, false);
        } else if (first.isEmpty()) {
            throw new InputException(file + ": the file is empty. It needs a row of column names, and rows of data.");
        }
        FirstRows firstRows = new FirstRows(
                first,
                missing,
                options.known.values().stream().flatMap(List::stream).collect(Collectors.toSet()));
        boolean sheet = format instanceof XlsxLines;
        int row = firstRows.header();
        Line line = first.get(row);
        boolean numbered = Arrays.stream(line.cells())
                                .filter(cell -> cell.matches("c\\d+(_\\d+)?"))
                                .count()
                        * 2
                > line.filled();
        if (!options.header || (options.earlier().unnamed() > 0 && !numbered)) {
            return unnamed(file, first, firstRows, sheet, options);
        }
        String at = file + ":" + line.number() + ": ";
        boolean expected = Arrays.stream(line.cells())
                .anyMatch(name -> name.equals(options.target) || options.known.containsKey(name));
        if (!expected && row + 1 < first.size() && firstRows.looksLikeData(row)) {
            throw new InputException(
                    at + "this looks like data, not like column names. Add a header, or give --no-header.");
        }
        Set<String> seen = new HashSet<>();
        for (String name : line.cells()) {
            if (!name.isEmpty() && !seen.add(name)) {
                throw new InputException(at + "two columns are called " + Names.quote(name)
                        + ". Rename one, or give --no-header if this row is data.");
            }
        }
        if (!sheet && firstRows.hasRowNames(row)) {
            String[] shifted = ArrayUtils.addFirst(line.cells(), "");
            Header header = new Header(shifted, column -> column > 0, row, row + 1, firstRows, false);
            header.rowNames = true;
            return header;
        }
        int firstRow = row + 2 < first.size() && firstRows.isUnits(row + 1) ? row + 2 : row + 1;
        return new Header(
                line.cells(),
                column -> !line.cell(column).isEmpty()
                        || !firstRows.below(row, column).isEmpty(),
                row,
                firstRow,
                firstRows,
                sheet);
    }

    private static Header unnamed(
            String file, List<Line> first, FirstRows firstRows, boolean sheet, ReadOptions options) {
        int firstRow = firstRows.firstRow();
        int width = sheet
                ? first.stream().mapToInt(line -> line.cells().length).max().orElse(0)
                : first.get(firstRow).cells().length;
        int expected = options.earlier().unnamed();
        while (width > Math.max(1, expected) && isBlank(first, width - 1)) {
            width--;
        }
        if (options.earlier != null && expected == 0) {
            throw new InputException(
                    file
                            + ": the model finds its columns by name, so this file needs a header. Add one, and leave out --no-header.");
        } else if (expected > 0 && width != expected && width != expected - 1) {
            throw new InputException(file + ": the model was learned from " + Names.count(expected, "column")
                    + " with no header, but this file has " + width
                    + ". Give the same columns, with or without the target.");
        }
        // A file to predict may lack the target, and the columns after it must keep their names.
        String absent = width == expected - 1 ? options.target : null;
        String[] names = IntStream.rangeClosed(1, width + 1)
                .mapToObj(column -> "c" + column)
                .filter(name -> !name.equals(absent))
                .limit(width)
                .toArray(String[]::new);
        return new Header(names, column -> true, NONE, firstRow, firstRows, sheet);
    }

    private static boolean isBlank(List<Line> rows, int column) {
        return rows.stream().allMatch(line -> line.cell(column).isEmpty());
    }

    private static String key(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC)
                .strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\s_]+", " ");
    }

    List<String> names() {
        return Collections.unmodifiableList(names);
    }

    /** The index in a record of the column of this index among the names. */
    int place(int column) {
        return places[column];
    }

    Stream<String> notes() {
        return rowNames
                ? Stream.of(
                        "The header is one cell short, so each row's first cell is taken as its name, and left out.")
                : Stream.empty();
    }

    /** Whether a row has values to the right of the header. */
    boolean hasCellsBeside(Line line) {
        return line.cells().length > cells.length
                && IntStream.range(cells.length, line.cells().length)
                        .anyMatch(column -> !line.cell(column).isEmpty());
    }

    int find(String name) {
        return Math.max(NONE, exact.containsKey(name) ? exact.get(name) : loose.getOrDefault(key(name), NONE));
    }

    /** The names that differ from another only in letter case, or null if none does. */
    @Nullable
    public List<String> lookalikes() {
        Map<String, Long> uses = names.stream()
                .collect(Collectors.groupingBy(name -> name.toLowerCase(Locale.ROOT), Collectors.counting()));
        List<String> alike = names.stream()
                .filter(name -> uses.getOrDefault(name.toLowerCase(Locale.ROOT), 0L) > 1)
                .toList();
        return alike.isEmpty() ? null : alike;
    }

    /** Whether the header left this column without a name. */
    public boolean isInvented(String name) {
        return invented.contains(name);
    }

    /** Whether the columns are c1, c2 and so on for want of a header. */
    public boolean isAbsent() {
        return row == NONE && firstRows != null;
    }

    /** The header's index among the first rows, or -1. */
    int row() {
        return row;
    }

    /** The index of the first row of data. */
    int firstRow() {
        return firstRow;
    }

    boolean isRepeatedBy(Line line) {
        return row != NONE && Arrays.equals(line.cells(), cells) && firstRows != null && firstRows.couldNotBeData(row);
    }

    boolean isFooter(Line line) {
        return firstRows != null && firstRows.isFooter(line, firstRow - 1, places.length);
    }

    /** Refuses a row of another width. A sheet's rows end with their last value, and may have remarks beside them. */
    void checkWidth(Line line, Function<String, InputException> refusal) {
        String[] found = line.cells();
        int end = places[places.length - 1] + 1;
        if (!sheet
                && found.length != end
                && (found.length < end
                        || IntStream.range(end, found.length).anyMatch(column -> !found[column].isEmpty()))) {
            throw refusal.apply("this row has " + Names.count(found.length, "cell") + ", but the table has "
                    + Names.count(end, "column")
                    + ". Give each row one cell per column, and put quotes around a cell that holds the separator.");
        }
    }
}
