package lamina.table.format;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import lamina.table.InputException;
import lamina.table.Limits;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** Text with a separator between cells: a comma, a semicolon, a tab or a bar. */
final class CsvLines implements Lines {
    /** In order of preference: a line with both semicolons and commas has its commas in the cells. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',');

    private static final int SAMPLED_LINES = 60;

    private final String file;
    private final char separator;
    private final Cells cells = new Cells();
    private final Iterator<Line> lines;

    CsvLines(String file, Reader text, String sample) {
        this(file, text, separator(sample));
    }

    private CsvLines(String file, Reader text, char separator) {
        this.file = file;
        this.separator = separator;
        lines = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .maxBufferSize(4 * Limits.CELL_LENGTH)
                .build(cells, text)
                .iterator();
    }

    /** The separator that gives the most lines one number of cells. */
    private static char separator(String sample) {
        char best = ',';
        int most = 0;
        for (char separator : SEPARATORS) {
            int agreeing = agreeingLines(new CsvLines("", new StringReader(sample), separator));
            if (agreeing > most) {
                best = separator;
                most = agreeing;
            }
        }
        return best;
    }

    private static int agreeingLines(CsvLines sample) {
        List<Integer> widths = new ArrayList<>();
        try {
            while (widths.size() < SAMPLED_LINES && sample.lines.hasNext()) {
                widths.add(sample.lines.next().cells().length);
            }
        } catch (CsvParseException e) {
            // The sample's end, or the wrong separator, cut a quoted cell. The lines before it still count.
            widths.add(1);
        }
        int most = widths.stream()
                .filter(width -> width > 1)
                .mapToInt(width -> Collections.frequency(widths, width))
                .max()
                .orElse(0);
        return most * 10 < widths.size() ? 0 : most;
    }

    @Override
    public char separator() {
        return separator;
    }

    @Override
    public @Nullable Line next() throws IOException {
        try {
            Line line = lines.hasNext() ? lines.next() : null;
            if (line != null && cells.severalLines && StrayQuote.joinedRows(List.of(line.cells()), separator)) {
                throw new InputException(file + ":" + line.number()
                        + ": a quote opens a cell here that swallows the rows beneath it."
                        + " Remove the quote, or put quotes around its cell and write it as two.");
            }
            return line;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof InputException refusal) {
                throw refusal;
            }
            throw new InputException(
                    file + ":" + cells.line()
                            + ": a quote in this row is not closed or has text after it, or a cell is past the limit of "
                            + Names.count(Limits.CELL_LENGTH, "character") + ". Inside quotes, write a quote as two.",
                    e);
        }
    }

    private final class Cells extends AbstractBaseCsvCallbackHandler<Line> {
        private final List<String> row = new ArrayList<>();
        private boolean severalLines;

        long line() {
            return getStartingLineNumber();
        }

        @Override
        protected void handleBegin(long line) {
            row.clear();
            severalLines = false;
        }

        @Override
        protected void handleField(int column, char[] text, int offset, int length, boolean quoted) {
            if (column >= Limits.COLUMNS) {
                throw new InputException(file + ":" + line() + ": this row is past the limit of "
                        + Names.count(Limits.COLUMNS, "column") + ". Remove some columns.");
            }
            String cell = new String(text, offset, length);
            severalLines |= quoted && (cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0);
            row.add(cell);
        }

        @Override
        protected Line buildRecord() {
            return new Line(line(), row.toArray(new String[0]));
        }
    }
}
