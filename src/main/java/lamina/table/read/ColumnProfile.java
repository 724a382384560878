package lamina.table.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lamina.table.ColumnType;
import lamina.table.DateOrder;
import lamina.table.read.RawColumn.Spelling;
import org.jspecify.annotations.Nullable;

/** What a column's cells look like: how many are numbers, dates and words. */
final class ColumnProfile {
    /** Up to this many distinct numbers can serve as categories. */
    static final int FEW = 20;

    private static final Pattern WITH_UNIT =
            Pattern.compile("(?<number>.*\\d)(?<unit> [\\p{L}°][\\p{L}°/²³]{0,9}|[a-zµ°][\\p{L}/²³]{0,4})");

    private final RawColumn column;
    private final List<Spelling> numbers = new ArrayList<>();
    private final List<Spelling> dates = new ArrayList<>();
    private final List<Spelling> words = new ArrayList<>();
    private final Map<DateOrder, Spelling> orders = new EnumMap<>(DateOrder.class);
    private final String unit;
    private @Nullable Spelling doubtfulDate;
    private boolean fractions;

    /** The unit is the one that followed this column's numbers in training, "" if none did, or null if it is new. */
    ColumnProfile(RawColumn column, @Nullable String earlierUnit) {
        this.column = column;
        List<Spelling> present = column.spellings().stream()
                .filter(spelling -> !spelling.missing && !MissingValues.amongNumbers(spelling.text))
                .toList();
        unit = earlierUnit != null ? earlierUnit : column.unspelt() == 0 ? commonUnit(present) : "";
        present.forEach(this::add);
    }

    private void add(Spelling spelling) {
        Numeral numeral = spelling.cell.numeral(unit);
        DateText date = numeral == null ? DateText.parse(spelling.text) : null;
        if (numeral != null) {
            numbers.add(spelling);
            column.note(numeral, spelling.cell, spelling.line, spelling.rows);
            fractions |= numeral.value() != Math.rint(numeral.value());
        } else if (date != null) {
            dates.add(spelling);
            Optional.ofNullable(date.shows()).ifPresent(order -> orders.putIfAbsent(order, spelling));
            doubtfulDate = doubtfulDate == null && date.doubtful() ? spelling : doubtfulDate;
        } else {
            words.add(spelling);
        }
    }

    /** The unit after every number, as in "12.5 kg". A few values that repeat, as in "36 months", stay categories. */
    private static String commonUnit(List<Spelling> present) {
        List<Spelling> cells = present.stream()
                .filter(spelling -> Numeral.infinite(spelling.text) == null)
                .toList();
        Matcher first = WITH_UNIT.matcher(cells.isEmpty() || cells.get(0).text.length() > 40 ? "" : cells.get(0).text);
        if (!first.matches()) {
            return "";
        }
        String unit = first.group("unit").strip();
        boolean measured =
                cells.size() > FEW || (first.group("unit").startsWith(" ") && 2L * cells.size() > rows(cells));
        return measured
                        && cells.stream()
                                .allMatch(cell -> cell.text.endsWith(unit) && Numeral.parse(cell.text, unit) != null)
                ? unit
                : "";
    }

    /** Whether a text is a number with some unit after it. */
    static boolean hasUnit(String text) {
        Matcher parts = WITH_UNIT.matcher(text);
        return parts.matches() && Numeral.parse(parts.group("number")) != null;
    }

    private static long rows(List<Spelling> spellings) {
        return spellings.stream().mapToLong(spelling -> spelling.rows).sum();
    }

    RawColumn column() {
        return column;
    }

    String unit() {
        return unit;
    }

    /** Numbers or dates, whichever are commoner; or text, if there are too many other cells to be typing errors. */
    ColumnType likelyType() {
        long numberRows = rows(numbers) + column.unspelt();
        boolean dated = rows(dates) > numberRows;
        long values = dated ? rows(dates) : numberRows;
        long distinct = dated ? dates.size() : numbers.size() + column.unspelt();
        List<Spelling> strays = strays(dated ? ColumnType.DATE : ColumnType.NUMBER);
        long strayRows = rows(strays);
        boolean measured = distinct > FEW
                ? strays.size() <= 3 || values >= 9 * strayRows
                : values >= 2 * strayRows
                        && ((fractions && distinct > 3)
                                || (strayRows == 1 && 2 * distinct > values && (dated || fractions || values > 8)));
        if (values == 0 || (strayRows > 0 && !measured)) {
            return ColumnType.TEXT;
        }
        return dated ? ColumnType.DATE : ColumnType.NUMBER;
    }

    /** The cells that are neither missing nor of this type, numbers or dates. */
    List<Spelling> strays(ColumnType type) {
        return Stream.concat(words.stream(), (type == ColumnType.DATE ? numbers : dates).stream())
                .sorted(Comparator.comparingLong(spelling -> spelling.line))
                .toList();
    }

    /** Whether each cell is empty or a number as programs write one, so that a typed format could have stored numbers. */
    boolean onlyPlainNumbers() {
        return !numbers.isEmpty()
                && column.spellings().stream()
                        .allMatch(spelling -> spelling.text.isEmpty() || Numeral.isPlain(spelling.text));
    }

    /** Whether numbers fill most of its rows. */
    boolean mostlyNumbers() {
        return rows(numbers) + column.unspelt() > rows(words) + rows(dates);
    }

    /** For each order of day and month, the first date that has no sense under the other. */
    Map<DateOrder, Spelling> orders() {
        return orders;
    }

    @Nullable
    Spelling doubtfulDate() {
        return doubtfulDate;
    }
}
