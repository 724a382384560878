package lamina.table.format;

import java.io.IOException;
import java.text.Normalizer;
import java.util.regex.Pattern;
import lamina.table.InputException;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.read.Cell;
import org.jspecify.annotations.Nullable;

/** A file's records without blank ones, and with each cell free of padding and in one Unicode form. */
final class NormalizedLines {
    private static final Pattern SPACES = Pattern.compile("\\p{Zs}");
    private static final Pattern INVISIBLE = Pattern.compile("[\\x00\\x{200B}\\x{FEFF}]");

    private final String file;
    private final Lines lines;
    private final SkippedRows empty;

    /** Rows that are bare separators are counted as empty. */
    NormalizedLines(String file, Lines lines, SkippedRows empty) {
        this.file = file;
        this.lines = lines;
        this.empty = empty;
    }

    /** The next record, or null. In a table of one column, an empty cell is a row. */
    @Nullable
    Line next(boolean oneColumn) {
        try {
            for (Line line = lines.next(); line != null; line = lines.next()) {
                String[] cells = line.cells();
                Cell[] typed = line.typed();
                for (int column = 0; column < cells.length; column++) {
                    if (column >= typed.length || typed[column].number() == null) {
                        cells[column] = tidy(cells[column], line);
                    }
                }
                for (int column = 0; column < typed.length; column++) {
                    Cell cell = typed[column];
                    if (cell.number() == null) {
                        typed[column] = new Cell(tidy(cell.text(), line), cell.kind(), null);
                    }
                }
                if (line.start() < cells.length || (oneColumn && cells.length == 1) || lines.hasOnlyRows()) {
                    return line;
                } else if (cells.length > 1) {
                    empty.add(line.number());
                }
            }
            return null;
        } catch (IOException e) {
            throw InputException.of(file, "read", e);
        }
    }

    private String tidy(String cell, Line line) {
        if (cell.length() > Limits.CELL_LENGTH) {
            throw new InputException(file + ":" + line.number() + ": a cell is past the limit of "
                    + Names.count(Limits.CELL_LENGTH, "character")
                    + ". Shorten it, or look for a quote that is not closed.");
        }
        for (int at = 0; at < cell.length(); at++) {
            if (cell.charAt(at) > '~' || cell.charAt(at) < ' ') {
                return tidyUnicode(cell, line);
            }
        }
        return cell.trim();
    }

    private String tidyUnicode(String cell, Line line) {
        if (cell.indexOf(FormatDetector.UNDECODABLE) >= 0) {
            throw new InputException(
                    file + ":" + line.number() + ": " + Names.quote(cell.replace(FormatDetector.UNDECODABLE, '?'))
                            + " is in another encoding. Save the file as UTF-8, or name its encoding, such as --encoding windows-1252.");
        }
        String visible = INVISIBLE.matcher(SPACES.matcher(cell).replaceAll(" ")).replaceAll("");
        return Normalizer.normalize(visible.replace("\r\n", "\n"), Normalizer.Form.NFC)
                .strip();
    }
}
