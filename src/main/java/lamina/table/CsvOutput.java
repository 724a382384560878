package lamina.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import lamina.table.read.Numeral;

/** Writes CSV that is safe to open in a spreadsheet: text that would run as a formula gets an apostrophe in front. */
public final class CsvOutput {
    private static final String FORMULA_STARTS = "=+-@\t\r\n＝＋－＠";
    private static final Pattern SIGNS = Pattern.compile("[-+/]+|[=@]");
    /** Where the list separator is a semicolon or a tab, a spreadsheet starts a new cell after one. */
    private static final Pattern INNER_FORMULA = Pattern.compile("[;\\t] *[-=+@]");

    private static final int CHECKED_EVERY = 4096;

    private final PrintWriter out;
    private final CsvWriter csv;
    private long rows;

    public CsvOutput(PrintWriter out) {
        this.out = out;
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new QuoteStrategy() {
                    @Override
                    public boolean quoteValue(int line, int column, String value) {
                        return (value.indexOf(';') >= 0 || value.indexOf('\t') >= 0)
                                && INNER_FORMULA.matcher(value).find();
                    }
                })
                .build(out);
    }

    /** Writes a row, and says whether to go on: not if the output has failed, as when its reader has gone. */
    public boolean row(List<String> cells) {
        csv.writeRecord(cells.stream().map(CsvOutput::harmless).toArray(String[]::new));
        return ++rows % CHECKED_EVERY != 0 || !out.checkError();
    }

    /** Must follow the last row. */
    public void finish() {
        try {
            csv.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String harmless(String cell) {
        boolean formula = !cell.isEmpty()
                && FORMULA_STARTS.indexOf(cell.charAt(0)) >= 0
                && Numeral.simple(cell) == null
                && Numeral.formatted(cell) == null
                && !SIGNS.matcher(cell).matches();
        return formula ? "'" + cell : cell;
    }
}
