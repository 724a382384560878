package lamina.table;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/**
 * Reads single cells of a file as a model's training file was read. A cell's value never depends on other rows; but if
 * they show that it was misread, the file is refused.
 */
public final class CellReader {
    private final DataFile file;
    private final ReadOptions options;
    private final Marks marks = new Marks();
    private final Map<DecimalMark, InputException> assumptions = new EnumMap<>(DecimalMark.class);

    public CellReader(DataFile file, ReadOptions options) {
        this.file = file;
        this.options = options;
    }

    /** The decimal mark to assume for a number such as 1,234, which has the mark that is seen. */
    static DecimalMark assumedMark(Reading earlier, char separator, DecimalMark seen) {
        if (Objects.equals(earlier.decimalCommaWith(), separator)) {
            return DecimalMark.COMMA;
        }
        return separator == ';' ? seen : DecimalMark.POINT;
    }

    public boolean isMissing(String cell) {
        return file.missing().is(cell);
    }

    /** The number in a cell of the last row, or NaN for a missing value. */
    public double number(String cell, String column) {
        Numeral numeral = Numeral.parse(cell, options.earlier().units().getOrDefault(column, ""));
        if (numeral == null || file.missing().is(numeral)) {
            return missing(cell, column, "a number");
        } else if (options.decimal != null || numeral.mark() == Numeral.NO_MARK) {
            return numeral.value(Objects.requireNonNullElse(options.decimal, DecimalMark.POINT));
        }
        DecimalMark mark = assumedMark(options.earlier(), file.format().separator(), DecimalMark.of(numeral.mark()));
        marks.add(numeral, cell, file.line());
        if (numeral.doubtful() && !assumptions.containsKey(mark)) {
            assumptions.put(mark, file.refusalHere(new Marks.Doubt(cell, file.line()).problem(column)));
        }
        DecimalMark shown = marks.shown();
        InputException contradicted = shown == null ? null : assumptions.get(shown.other());
        if (contradicted != null) {
            throw contradicted;
        }
        return numeral.value(mark);
    }

    /** The date in a cell of the last row, in days since 1970-01-01, or NaN for a missing value. */
    public double date(String cell, String column) {
        DateText date = isMissing(cell) ? null : DateText.parse(cell);
        if (date == null) {
            return missing(cell, column, "a date, such as 2024-01-31");
        }
        DateOrder order =
                options.dates != null ? options.dates : options.earlier().dates();
        if (order == null && date.doubtful()) {
            throw file.refusalHere(DateText.doubt(column, cell));
        } else if (order != null && Double.isNaN(date.days(order))) {
            throw file.refusalHere(DateText.clash(column, cell, order));
        }
        return date.days(order == null ? date.shows() : order);
    }

    /** A numeric target's value. It may have been a date. */
    public double numberOrDate(String cell, String column) {
        return Numeral.parse(cell) == null && DateText.parse(cell) != null ? date(cell, column) : number(cell, column);
    }

    private double missing(String cell, String column, String kind) {
        if (!isMissing(cell) && !MissingValues.amongNumbers(cell)) {
            throw file.refusalHere("the model reads column " + Names.quote(column) + " as " + kind
                    + ", but here it has " + Names.quote(cell) + ". Correct the cell, or give --missing="
                    + Names.quote(cell) + " if it means a missing value.");
        }
        return Double.NaN;
    }
}
