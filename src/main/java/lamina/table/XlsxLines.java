package lamina.table;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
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
    /** A sheet with fewer full rows may be a cover or a page of notes. */
    private static final int TABLE_ROWS = 5;

    private final String file;
    private final List<String> notes = new ArrayList<>();
    private final Map<Integer, Boolean> dateFormats = new HashMap<>();
    private final boolean from1904;
    private final Iterator<Row> rows;

    // The workbook is held in memory, so there is nothing to close.
    XlsxLines(String file, InputStream bytes, @Nullable String name) {
        this.file = file;
        try {
            ReadableWorkbook book = new ReadableWorkbook(bytes, new ReadingOptions(true, true));
            from1904 = book.isDate1904();
            List<Sheet> sheets = book.getSheets().toList();
            Sheet sheet = name == null ? firstTable(sheets) : named(sheets, name);
            if (sheets.size() > 1 && name == null) {
                notes.add("Read the sheet " + Names.quote(sheet.getName()) + ". --sheet chooses another.");
            }
            rows = sheet.openStream().iterator();
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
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
            return new Line(
                    row.getRowNum(), row.stream().map(cell -> text(cell, row)).toArray(String[]::new));
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw damaged(file, e);
        }
    }

    private String text(@Nullable Cell cell, Row row) {
        if (cell == null) {
            return "";
        } else if (cell.getType() == CellType.ERROR) {
            return Objects.toString(cell.getRawValue(), "");
        } else if (cell.getType() == CellType.FORMULA && cell.getValue() == null && cell.getRawValue() == null) {
            throw new InputException(file + ":" + row.getRowNum() + ": the formula in " + cell.getAddress()
                    + " was never calculated. Open the workbook in a spreadsheet and save it.");
        } else if (cell.getValue() instanceof BigDecimal number) {
            return isDate(cell) ? date(number.doubleValue()) : Numeral.spell(number.doubleValue());
        } else if (cell.getValue() instanceof Boolean truth) {
            return truth ? "TRUE" : "FALSE";
        }
        return Objects.toString(cell.getValue(), "");
    }

    private boolean isDate(Cell cell) {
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
        // Spreadsheets count a 29th of February 1900, which never was.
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
