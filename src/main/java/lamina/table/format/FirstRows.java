package lamina.table.format;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import lamina.table.read.DateText;
import lamina.table.read.MissingValues;
import lamina.table.read.Numeral;

/** The first rows of a file, from which its header, and the rows around the table that are not data, can be told. */
final class FirstRows {
    static final int ROWS = 200;
    private static final int MOST_TITLES = 40;
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum|summe|gesamt):?");
    private static final Pattern BRACKETED = Pattern.compile("[(\\[].*[)\\]]");

    private final List<Line> rows;
    private final MissingValues missing;

    private final Set<String> known;

    /** From rows that are not blank, of which there is at least one. The known texts are a model's categories. */
    FirstRows(List<Line> rows, MissingValues missing, Set<String> known) {
        this.known = known;
        this.rows = rows;
        this.missing = missing;
    }

    /** The index of the header: the first row that is not a title, a comment, or a row of names for groups of columns. */
    int header() {
        int[] widths = rows.subList(rows.size() / 2, rows.size()).stream()
                .mapToInt(FirstRows::width)
                .sorted()
                .toArray();
        int usual = widths[widths.length / 2];
        int last = Math.min(MOST_TITLES, rows.size() - 1);
        for (int row = 1; row <= last; row++) {
            Line candidate = rows.get(row);
            if (width(candidate) >= usual
                    && rows.subList(0, row).stream().allMatch(above -> isTitleOf(above, candidate))
                    && namesColumns(row)) {
                return row;
            }
        }
        return IntStream.rangeClosed(0, last)
                .filter(row -> 2 * width(rows.get(row)) > usual)
                .findFirst()
                .orElse(0);
    }

    /** The index of the first row of a table without a header. */
    int firstRow() {
        return IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).cells().length > 1)
                .findFirst()
                .orElse(0);
    }

    /** R and pandas leave the first column, which numbers the rows, without a name. */
    private static int width(Line line) {
        return line.filled() + (line.start() > 0 ? 1 : 0);
    }

    private static boolean isTitleOf(Line line, Line header) {
        return width(line) < width(header) || line.cell(0).startsWith("# ") || repeats(line);
    }

    private static boolean repeats(Line line) {
        return Arrays.stream(line.cells())
                        .filter(cell -> !cell.isEmpty())
                        .distinct()
                        .count()
                < line.filled();
    }

    /** Whether a row's cells are unlike those beneath them, as names are. */
    private boolean namesColumns(int row) {
        Line line = rows.get(row);
        int[] filled = filled(line);
        return !repeats(line)
                && !line.cell(0).startsWith("# ")
                && Arrays.stream(filled)
                        .noneMatch(column ->
                                isValue(line.cell(column)) || below(row, column).contains(line.cell(column)))
                && Arrays.stream(filled)
                        .mapToObj(column -> below(row, column))
                        .anyMatch(cells -> cells.stream().anyMatch(FirstRows::isValue)
                                || new HashSet<>(cells).size() < cells.size());
    }

    /** Whether the row taken for the header is just like the rows beneath it. Numbers in order may be names. */
    boolean looksLikeData(int row) {
        Line line = rows.get(row);
        boolean alike = Arrays.stream(filled(line))
                .allMatch(column -> isValue(line.cell(column))
                        ? isNumeric(below(row, column))
                        : missing.is(line.cell(column)) || below(row, column).contains(line.cell(column)));
        double[] numbers = Arrays.stream(line.cells())
                .map(Numeral::parse)
                .filter(Objects::nonNull)
                .mapToDouble(Numeral::value)
                .toArray();
        boolean inOrder = numbers.length == line.filled()
                && IntStream.range(1, numbers.length).allMatch(at -> numbers[at] == numbers[0] + at);
        return alike
                && !inOrder
                && rows.subList(row + 1, rows.size()).stream()
                        .noneMatch(other -> Arrays.equals(other.cells(), line.cells()));
    }

    /** Whether each row has one more cell than this header, and begins with a name of its own, as R writes a table. */
    boolean hasRowNames(int header) {
        int width = rows.get(header).cells().length;
        List<Line> body = rows.subList(header + 1, rows.size());
        List<String> names = body.stream().map(line -> line.cell(0)).toList();
        long fractions = names.stream()
                .map(Numeral::parse)
                .filter(numeral -> numeral != null && numeral.mark() != Numeral.NO_MARK)
                .count();
        return !rows.get(header).cell(0).isEmpty()
                && body.stream().allMatch(line -> line.cells().length == width + 1)
                && body.stream().anyMatch(line -> !line.cell(width).isEmpty())
                && new HashSet<>(names).size() == names.size()
                && 2 * fractions < names.size();
    }

    /** Whether a later row equal to this header cannot be data. It can if, say, columns a and b hold a and b. */
    boolean couldNotBeData(int header) {
        Line line = rows.get(header);
        List<Line> others = rows.stream()
                .filter(other -> !Arrays.equals(other.cells(), line.cells()))
                .toList();
        return line.filled() > 1
                && Arrays.stream(filled(line))
                        .anyMatch(column -> !isValue(line.cell(column))
                                && !known.contains(line.cell(column))
                                && others.stream()
                                        .noneMatch(other -> other.cell(column).equals(line.cell(column))));
    }

    /** Whether a row gives units: words above the numbers, and nothing, or only brackets, above the rest. */
    boolean isUnits(int row) {
        Line line = rows.get(row);
        int[] filled = filled(line);
        Predicate<String> bracketed = BRACKETED.asMatchPredicate();
        IntPredicate aboveNumbers = column -> !missing.is(line.cell(column))
                && !known.contains(line.cell(column))
                && !isValue(line.cell(column))
                && isNumeric(below(row, column));
        return Arrays.stream(filled).anyMatch(aboveNumbers)
                && Arrays.stream(filled)
                        .allMatch(column -> aboveNumbers.test(column)
                                || (bracketed.test(line.cell(column))
                                        && !isValue(line.cell(column))
                                        && !below(row, column).contains(line.cell(column))))
                && (IntStream.range(0, rows.get(rows.size() - 1).cells().length)
                                .anyMatch(column -> line.cell(column).isEmpty()
                                        && !below(row, column).isEmpty())
                        || Arrays.stream(filled).mapToObj(line::cell).allMatch(bracketed));
    }

    /** Whether a row, if no data follows it, is a remark or a row of totals beneath the table. */
    boolean isFooter(Line line, int header, int width) {
        int start = line.start();
        String first = line.cell(start);
        boolean alone = width > 1
                && (start + 1 >= line.cells().length || line.cells()[start + 1].isEmpty())
                && line.filled() == 1;
        boolean total = !first.isEmpty()
                && Character.isLetter(first.charAt(0))
                && TOTAL.matcher(first).matches();
        if ((!alone && !total) || isValue(first) || missing.is(first)) {
            return false;
        }
        List<String> others = cells(header, start, line);
        if (known.contains(first) || others.contains(first)) {
            return false;
        } else if (alone) {
            return !first.matches("[\\p{L}\\d_-]+")
                    && (line.cells().length < width
                            || (width > 2 && others.stream().noneMatch(cell -> cell.contains(" "))));
        }
        return Arrays.stream(filled(line)).skip(1).allMatch(column -> isValue(line.cell(column)))
                && (line.filled() < width
                        || isNumeric(others)
                        || rows.size() >= ROWS
                        || Arrays.stream(filled(line)).anyMatch(column -> isSum(line, header, column)));
    }

    private boolean isSum(Line line, int header, int column) {
        Numeral total = Numeral.parse(line.cell(column));
        List<Numeral> parts = cells(header, column, line).stream()
                .map(Numeral::parse)
                .filter(Objects::nonNull)
                .toList();
        return total != null
                && parts.size() > 2
                && Math.abs(parts.stream().mapToDouble(Numeral::value).sum() - total.value()) < 0.01;
    }

    /** The cells beneath a row that are not missing. */
    List<String> below(int row, int column) {
        return cells(row, column, rows.get(Math.max(0, row)));
    }

    private List<String> cells(int after, int column, Line except) {
        return rows.subList(after + 1, rows.size()).stream()
                .filter(line -> line.number() != except.number())
                .map(line -> line.cell(column))
                .filter(cell -> !missing.is(cell))
                .toList();
    }

    private static int[] filled(Line line) {
        return IntStream.range(0, line.cells().length)
                .filter(column -> !line.cell(column).isEmpty())
                .toArray();
    }

    private static boolean isNumeric(List<String> cells) {
        return !cells.isEmpty() && cells.stream().allMatch(FirstRows::isValue);
    }

    private static boolean isValue(String cell) {
        return Numeral.parse(cell) != null || DateText.parse(cell) != null;
    }
}
