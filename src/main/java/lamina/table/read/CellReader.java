package lamina.table.read;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import lamina.table.DateOrder;
import lamina.table.DecimalMark;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.ReadOptions;
import lamina.table.format.DataFile;

/**
 * Reads single cells of a file as a model's training file was read. A cell's value never depends on other rows; but if
 * they show that it was misread, the file is refused.
 */
public final class CellReader {
    private final DataFile file;
    private final ReadOptions options;
    private final UnitCheck[] unitChecks;
    private final DecimalEvidence marks = new DecimalEvidence();
    private final Map<DecimalMark, InputException> assumptions = new EnumMap<>(DecimalMark.class);

    public CellReader(DataFile file, ReadOptions options) {
        this.file = file;
        this.options = options;
        unitChecks = Stream.generate(UnitCheck::new).limit(file.names().size()).toArray(UnitCheck[]::new);
    }

    /** The number in a cell of the last row, or NaN for a missing value. The name is the model's for the column. */
    public double number(int column, String name) {
        Cell cell = file.cell(column);
        String unit = options.earlier().units().getOrDefault(name, "");
        Numeral numeral = cell.isMissing() ? null : cell.numeral(unit);
        if (numeral == null || file.missing().is(numeral)) {
            if (numeral == null && !cell.isMissing()) {
                UnitCheck.refuseOtherUnit(file, options, name, cell.text(), file.line());
                refuseWord(cell, name, "a number");
            }
            return Double.NaN;
        } else if (unitChecks[column].add(numeral, cell, file.line())) {
            unitChecks[column].check(file, options, name);
        }
        if (options.decimal != null || numeral.mark() == Numeral.NO_MARK) {
            return numeral.value(Objects.requireNonNullElse(options.decimal, DecimalMark.POINT));
        }
        char separator = file.format().separator();
        DecimalMark seen = DecimalMark.of(numeral.mark());
        DecimalMark settled = DecimalMark.inTraining(options.earlier(), separator);
        DecimalMark mark = settled != null ? settled : separator == ';' ? seen : DecimalMark.POINT;
        marks.add(numeral, cell.text(), file.line());
        if (numeral.doubtful() && !assumptions.containsKey(mark)) {
            assumptions.put(mark, file.refusalHere(new DecimalEvidence.Doubt(cell.text(), file.line()).problem(name)));
        }
        // A model without a style cannot tell whether its training file settled the doubt.
        if (numeral.doubtful()
                && settled == null
                && seen != DecimalMark.usualWith(separator)
                && options.earlier().style() != null
                && !isShown(mark, column, unit)) {
            throw file.refusalHere(new DecimalEvidence.Doubt(cell.text(), file.line()).problem(name));
        }
        DecimalMark shown = marks.shown();
        InputException contradicted = shown == null ? null : assumptions.get(shown.other());
        if (contradicted != null) {
            throw contradicted;
        }
        return numeral.value(mark);
    }

    /** Whether the numbers so far, and this column's in the next rows, show this decimal mark and no other. */
    private boolean isShown(DecimalMark mark, int column, String unit) {
        if (marks.shown() == null) {
            file.upcoming(column).forEach(cell -> Optional.ofNullable(cell.numeral(unit))
                    .ifPresent(numeral -> marks.add(numeral, cell.text(), file.line())));
        }
        return marks.shown() == mark;
    }

    /** The date in a cell of the last row, in days since 1970-01-01, or NaN for a missing value. */
    public double date(int column, String name) {
        Cell cell = file.cell(column);
        DateText date = cell.isMissing() ? null : DateText.parse(cell.text());
        if (date == null) {
            refuseWord(cell, name, "a date, such as 2024-01-31");
            return Double.NaN;
        }
        DateOrder order =
                options.dates != null ? options.dates : options.earlier().dates();
        if (order == null && date.doubtful()) {
            throw file.refusalHere(DateText.doubt(name, cell.text()));
        } else if (order != null && Double.isNaN(date.days(order))) {
            throw file.refusalHere(DateText.clash(name, cell.text(), order));
        }
        return date.days(order == null ? date.shows() : order);
    }

    /** A numeric target's value, which may be a date, or NaN for a missing value. */
    public double target(int column, String name) {
        Cell cell = file.cell(column);
        double value = cell.numeral("") == null && DateText.parse(cell.text()) != null
                ? date(column, name)
                : number(column, name);
        if (Double.isInfinite(value)) {
            throw file.refusalHere(TargetReader.infinite(name, cell.text()));
        }
        return value;
    }

    /** A letter of a sequence as a cell, where "" is past its end. */
    public Cell letter(String letter) {
        return file.missing().is(letter) ? Cell.missing(letter) : Cell.of(letter);
    }

    private void refuseWord(Cell cell, String name, String kind) {
        if (!cell.isMissing() && !MissingValues.amongNumbers(cell.text())) {
            throw file.refusalHere("the model reads column " + Names.quote(name) + " as " + kind
                    + ", but here it has " + Names.quote(cell.text()) + ". Correct the cell, or give --missing="
                    + Names.quote(cell.text()) + " if it means a missing value.");
        }
    }
}
