package lamina.table.format;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import lamina.table.read.Numeral;

/** Tells a quoted cell of several lines from rows that two stray quotes, such as inch marks, have joined into one. */
final class StrayQuote {
    /** Text has this many lines in a row with the same number of commas only by rare chance. */
    private static final int LINES_BEYOND_CHANCE = 6;

    private StrayQuote() {}

    /** Whether each line of this record would be a row by itself: it has as many cells, and a number where they all do. */
    static boolean joinedRows(List<String> cells, char separator) {
        String mark = String.valueOf(separator);
        List<String[]> lines = String.join(mark, cells)
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> line.split(Pattern.quote(mark), -1))
                .toList();
        if (cells.size() < 2 || lines.size() < 2 || lines.stream().anyMatch(line -> line.length != cells.size())) {
            return false;
        }
        return separator == '\t'
                || lines.size() >= LINES_BEYOND_CHANCE
                || IntStream.range(0, cells.size()).anyMatch(column -> lines.stream()
                        .allMatch(line -> Numeral.parse(line[column].strip()) != null));
    }
}
