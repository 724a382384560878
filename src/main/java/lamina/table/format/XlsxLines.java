package lamina.table.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.read.Cell;
import lamina.table.read.DateText;
import lamina.table.read.Numeral;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** One sheet of a workbook. A formula gives the value that was saved with it, and a date its ISO spelling. */
final class XlsxLines implements Lines {
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");
    private static final Pattern DATE_PART = Pattern.compile("(?i)[dy]|mmm");
    /** A character that XML cannot hold, such as a carriage return. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    /** A sheet with fewer full rows may be a cover or a page of notes. */
    private static final int TABLE_ROWS = 5;

    private final String file;
    private final List<String> notes = new ArrayList<>();
    private final Map<Integer, Boolean> dateFormats = new HashMap<>();
    private final Map<String, String> symbols = new HashMap<>();
    private final Deque<CellRangeAddress> laterMerges;
    private final Map<CellRangeAddress, Cell> merges = new HashMap<>();
    private final boolean uncalculated;
    private final boolean from1904;
    private final Iterator<Row> rows;

    // The workbook is held in memory, so there is nothing to close.
    XlsxLines(String file, InputStream bytes, @Nullable String name) {
        this.file = file;
        try {
            WorkbookScan scan = new WorkbookScan(bytes.readAllBytes());
            ReadableWorkbook book =
                    new ReadableWorkbook(new ByteArrayInputStream(scan.readable()), new ReadingOptions(true, true));
            from1904 = book.isDate1904();
            List<Sheet> sheets = book.getSheets().toList();
            Sheet sheet = name == null ? firstTable(sheets) : named(sheets, name);
            if (sheets.size() > 1 && name == null) {
                notes.add("Read the sheet " + Names.quote(sheet.getName()) + ". --sheet chooses another.");
            }
            uncalculated = scan.isUncalculated(sheet.getId());
            laterMerges = scan.merged(sheet.getId()).stream()
                    .sorted(Comparator.comparingInt(CellRangeAddress::getFirstRow))
                    .collect(Collectors.toCollection(ArrayDeque::new));
            rows = sheet.openStream().iterator();
        } catch (InputException e) {
            throw e;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw damaged(file, e);
        }
    }

    private Sheet named(List<Sheet> sheets, String name) {
        return Stream.concat(
                        sheets.stream().filter(sheet -> sheet.getName().equalsIgnoreCase(name)),
                        sheets.stream().filter(sheet -> name.equals(String.valueOf(sheet.getIndex() + 1))))
                .findFirst()
                .orElseThrow(() -> new InputException(file + ": there is no sheet " + Names.quote(name) + ". "
                        + Names.suggest(
                                name, sheets.stream().map(Sheet::getName).toList())));
    }

    /** The first visible sheet that holds a table, or else the one nearest to being one. */
    private static Sheet firstTable(List<Sheet> sheets) throws IOException {
        Sheet best = sheets.get(0);
        long most = 0;
        for (Sheet sheet : sheets) {
            if (sheets.size() > 1 && most < TABLE_ROWS && sheet.getVisibility() == SheetVisibility.VISIBLE) {
                try (Stream<Row> rows = sheet.openStream()) {
                    long full = rows.limit(100)
                            .filter(row -> row.stream()
                                            .filter(cell -> cell != null && cell.getValue() != null)
                                            .count()
                                    > 1)
                            .count();
                    best = full > most ? sheet : best;
                    most = Math.max(most, full);
                }
            }
        }
        return best;
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    @Override
    public @Nullable Line next() {
        try {
            if (!rows.hasNext()) {
                return null;
            }
            Row row = rows.next();
            return line(row.getRowNum(), row.stream().map(this::cell).collect(Collectors.toCollection(ArrayList::new)));
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw damaged(file, e);
        }
    }

    /**
     * A merged cell holds in all its rows and columns. Its text stands in the first column alone, so that a title or a
     * remark across the table does not look like a full row.
     */
    private Line line(int number, List<Cell> cells) {
        int row = number - 1;
        merges.keySet().removeIf(range -> range.getLastRow() < row);
        while (!laterMerges.isEmpty() && laterMerges.peek().getFirstRow() <= row) {
            CellRangeAddress range = laterMerges.poll();
            if (range.getFirstRow() == row && range.getFirstColumn() < cells.size()) {
                merges.put(range, cells.get(range.getFirstColumn()));
            }
        }
        merges.forEach((range, cell) -> put(cells, range.getFirstColumn(), cell));
        // An uncalculated formula passes for a number until it is read, so that a row of totals is still one.
        String[] texts = cells.stream()
                .map(cell -> cell.kind() == Cell.Kind.UNCALCULATED ? "0" : cell.text())
                .toArray(String[]::new);
        merges.forEach((range, cell) -> IntStream.rangeClosed(range.getFirstColumn(), range.getLastColumn())
                .forEach(column -> put(cells, column, cell)));
        return new Line(number, texts, cells.toArray(Cell[]::new));
    }

    private static void put(List<Cell> cells, int column, Cell cell) {
        while (cells.size() <= column) {
            cells.add(Cell.of(""));
        }
        cells.set(column, cell);
    }

    private Cell cell(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
        if (cell == null) {
            return Cell.of("");
        }
        String raw = Objects.toString(cell.getRawValue(), "");
        if (cell.getType() == CellType.ERROR) {
            return Cell.missing(raw);
        } else if (cell.getType() == CellType.FORMULA && uncalculated && (raw.isEmpty() || raw.equals("0"))) {
            return new Cell(cell.getAddress().toString(), Cell.Kind.UNCALCULATED, null);
        } else if (cell.getValue() instanceof BigDecimal number) {
            double value = number.doubleValue();
            String format = Objects.toString(cell.getDataFormatString(), "");
            return isDate(cell)
                    ? Cell.of(date(value))
                    : new Cell(
                            value >= 1e15 && Numeral.isDigits(raw) ? raw : Numeral.spell(value),
                            Cell.Kind.PLAIN,
                            Numeral.stored(value, symbols.computeIfAbsent(format, XlsxLines::symbol)));
        } else if (cell.getValue() instanceof Boolean truth) {
            return Cell.of(truth ? "TRUE" : "FALSE");
        }
        return Cell.of(ESCAPE.matcher(Objects.toString(cell.getValue(), ""))
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16)))));
    }

    /** The percent or currency sign that a number format shows. In [$€-407], the dollar sign is only syntax. */
    private static String symbol(String format) {
        Matcher currency = Numeral.CURRENCY.matcher(format.replaceAll("\\[\\$|_.", ""));
        return LITERALS.matcher(format).replaceAll("").contains(Numeral.PERCENT)
                ? Numeral.PERCENT
                : currency.find() ? currency.group() : "";
    }

    private boolean isDate(org.dhatim.fastexcel.reader.Cell cell) {
        Integer format = cell.getDataFormatId();
        return format != null
                && dateFormats.computeIfAbsent(
                        format,
                        id -> (id >= 14 && id <= 17)
                                || id == 22
                                || (id >= 27 && id <= 31)
                                || DATE_PART
                                        .matcher(LITERALS.matcher(Objects.toString(cell.getDataFormatString(), ""))
                                                .replaceAll("")
                                                .replaceAll("(?i)standard", ""))
                                        .find());
    }

    private String date(double serial) {
        // Excel counts 1900 as a leap year, so earlier serial numbers are one day off.
        LocalDateTime zero =
                from1904 ? LocalDateTime.of(1904, 1, 1, 0, 0) : LocalDateTime.of(1899, 12, serial < 61 ? 31 : 30, 0, 0);
        LocalDateTime time = zero.plus(Math.round(serial * DateText.MILLIS_A_DAY), ChronoUnit.MILLIS);
        return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? time.toLocalDate().toString()
                : time.toString();
    }

    private static InputException damaged(String file, Exception cause) {
        return new InputException(
                file
                        + ": this is not an xlsx workbook, or it is damaged. Unpack it if it is an archive, or save it again as xlsx or CSV.",
                cause);
    }
}
