package lamina.table.format;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.ReadOptions;
import lamina.table.Reading;
import lamina.table.read.Cell;
import lamina.table.read.MissingValues;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The rows of a table in any format, one at a time: without titles, blank rows, padding or totals. */
public final class DataFile implements AutoCloseable {
    private static final int MOST_FOOTERS = 20;

    private final String file;
    private final Closeable source;
    private final Lines lines;
    private final NormalizedLines records;
    private final MissingValues missing;
    private final SkippedRows empty = new SkippedRows("with only empty cells");
    private final SkippedRows around = new SkippedRows("of titles, remarks, units or totals");
    private final SkippedRows headers = new SkippedRows("repeating the header");
    private final Deque<Line> ahead = new ArrayDeque<>();
    private final Header header;
    private final Reading earlier;
    private final Map<Integer, Set<String>> categories = new HashMap<>();
    private long firstBeside;
    private Line present = new Line(0, new String[0]);
    private long line;

    private DataFile(String file, Closeable source, Lines lines, ReadOptions options) {
        this.file = file;
        this.source = source;
        earlier = options.earlier();
        missing = new MissingValues(options.allMissing());
        this.lines = lines;
        records = new NormalizedLines(file, lines, empty);
        List<Line> first = new ArrayList<>();
        while (first.size() < FirstRows.ROWS) {
            Line next = records.next(!first.isEmpty() && first.stream().allMatch(row -> row.cells().length == 1));
            if (next == null) {
                break;
            }
            first.add(next);
        }
        header = Header.find(file, lines, first, missing, options);
        options.known.forEach((name, values) -> categories
                .computeIfAbsent(find(name), unused -> new HashSet<>())
                .addAll(values.stream().filter(MissingValues::isUsual).toList()));
        for (int row = 0; row < first.size(); row++) {
            if (row >= header.firstRow()) {
                ahead.add(first.get(row));
            } else if (row != header.row()) {
                around.add(first.get(row).number());
            } else {
                present = first.get(row);
                line = present.number();
                // Refuses a name that is an uncalculated formula.
                IntStream.range(0, names().size()).forEach(this::cell);
            }
        }
    }

    /** Opens a file, where "-" is standard input, and finds its header. */
    public static DataFile open(Path path, ReadOptions options) {
        List<Path> paths =
                Stream.concat(Stream.of(path), options.classFiles.stream()).toList();
        String file = paths.stream()
                .map(each -> isPipe(each) ? "standard input" : each.toString())
                .collect(Collectors.joining(", "));
        if (paths.size() > 1 && paths.stream().anyMatch(DataFile::isPipe)) {
            throw new InputException("standard input has no name to give a class. Name a FASTA file for each class.");
        }
        try {
            InputStream source = paths.size() > 1 ? InputStream.nullInputStream() : stream(path);
            Lines lines = null;
            try {
                lines = paths.size() > 1
                        ? new ClassFiles(paths, options, DataFile::stream)
                        : FormatDetector.open(path, file, source, options);
                return new DataFile(file, source, lines, options);
            } catch (IOException | RuntimeException e) {
                IOUtils.close(lines, source);
                throw e;
            }
        } catch (IOException e) {
            throw InputException.of(file, "read", e);
        }
    }

    static boolean isPipe(Path path) {
        return path.toString().equals("-");
    }

    private static InputStream stream(Path path) throws IOException {
        if (isPipe(path)) {
            return System.in;
        } else if (Files.isDirectory(path)) {
            return InputStream.nullInputStream();
        }
        // Unlike a channel, this stream also reads a named pipe.
        return Files.isReadable(path) ? new FileInputStream(path.toFile()) : Files.newInputStream(path);
    }

    public boolean isFasta() {
        return lines instanceof FastaLines || lines instanceof ClassFiles;
    }

    public List<String> names() {
        return header.names();
    }

    /** The index of the column of this name, whatever its letter case, or -1. */
    public int find(String name) {
        int column = header.find(name);
        // Where training had both "x" and "X", one must not stand in for the other.
        return column >= 0 && !names().get(column).equals(name) && earlier.isLookalike(names().get(column))
                ? -1
                : column;
    }

    /** The index of a column that must be there. The purpose, such as "for --keep", is for the message. */
    public int require(String name, String purpose) {
        int column = find(name);
        if (column < 0) {
            throw refusal(
                    "there is no column " + Names.quote(name) + " " + purpose + ". " + Names.suggest(name, names()));
        }
        return column;
    }

    /** The indexes of columns that must be there. Each entry is a name, or else several with commas between. */
    public int[] requireAll(List<String> lists, String purpose) {
        return lists.stream()
                .flatMap(list -> find(list) >= 0 ? Stream.of(list) : Stream.of(list.split(",")))
                .mapToInt(name -> require(name, purpose))
                .distinct()
                .toArray();
    }

    /** Moves to the next row, if there is one. */
    public boolean next() {
        for (Line row = take(); row != null; row = take()) {
            line = row.number();
            if (header.isRepeatedBy(row)) {
                headers.add(line);
            } else if (isComment(row) || (header.isFooter(row) && onlyFootersFollow())) {
                around.add(line);
            } else {
                present = row;
                firstBeside = firstBeside == 0 && header.hasCellsBeside(row) ? line : firstBeside;
                header.checkWidth(row, this::refusalHere);
                return true;
            }
        }
        return false;
    }

    /** A cell of the last row. A category that the file or a model declares, such as NA, is no missing value. */
    public Cell cell(int column) {
        Cell cell = present.typedCell(header.place(column));
        String text = cell.text();
        if (cell.kind() == Cell.Kind.UNCALCULATED) {
            throw refusalHere("the formula in " + text
                    + " was never calculated. Open the workbook in a spreadsheet and save it.");
        } else if (cell.kind() == Cell.Kind.UNREADABLE) {
            throw refusalHere(text);
        }
        boolean usual = cell.kind() == Cell.Kind.PLAIN
                && MissingValues.isUsual(text)
                && !categories.getOrDefault(column, Set.of()).contains(text);
        return usual || missing.isNamed(text) ? Cell.missing(text) : cell;
    }

    /** A column's cells in the rows that were read ahead, which at the start of a file are its first few hundred. */
    public Stream<Cell> upcoming(int column) {
        return ahead.stream().map(row -> row.typedCell(header.place(column)));
    }

    private boolean isComment(Line row) {
        return row.cells().length == 1 && names().size() > 1 && row.cell(0).startsWith("#");
    }

    private @Nullable Line take() {
        return ahead.isEmpty() ? records.next(names().size() == 1) : ahead.poll();
    }

    private boolean onlyFootersFollow() {
        while (ahead.size() < MOST_FOOTERS) {
            Line next = records.next(false);
            if (next == null) {
                return ahead.stream().allMatch(header::isFooter);
            }
            ahead.add(next);
        }
        return false;
    }

    /** The line on which the last row starts. */
    public long line() {
        return line;
    }

    /** An error in the file as a whole. */
    public InputException refusal(String problem) {
        return new InputException(file + ": " + problem);
    }

    /** An error in the last row. */
    public InputException refusalHere(String problem) {
        return refusal(line, problem);
    }

    public InputException refusal(long at, String problem) {
        return new InputException(file + ":" + at + ": " + problem);
    }

    /** What has been left out so far. */
    public List<String> notes() {
        Stream<String> beside = firstBeside == 0
                ? Stream.empty()
                : Stream.of("Left out cells to the right of the header (from line " + firstBeside
                        + "). To read a column, give it a name.");
        return Stream.of(lines.notes().stream(), header.notes(), beside, around.note(), empty.note(), headers.note())
                .flatMap(notes -> notes)
                .toList();
    }

    public Header header() {
        return header;
    }

    public Lines format() {
        return lines;
    }

    public MissingValues missing() {
        return missing;
    }

    @Override
    public void close() {
        try {
            IOUtils.close(lines, source);
        } catch (IOException e) {
            throw InputException.of(file, "read", e);
        }
    }
}
