package lamina.table.format;

import java.util.Arrays;
import lamina.table.read.Cell;

/**
 * One record of a file.
 *
 * @param number the line on which it starts
 * @param cells the text of each cell, from which the header and the rows around the table are told
 * @param typed the cells as the format types them; none in a format of text alone
 */
record Line(long number, String[] cells, Cell[] typed) {
    private static final Cell[] UNTYPED = {};

    Line(long number, String[] cells) {
        this(number, cells, UNTYPED);
    }

    /** A record of typed cells. */
    static Line of(long number, Cell[] cells) {
        return new Line(number, Arrays.stream(cells).map(Cell::text).toArray(String[]::new), cells);
    }

    /** A cell with its type, if it has one. */
    Cell typedCell(int column) {
        return column < typed.length ? typed[column] : Cell.of(cell(column));
    }

    /** A cell's text, where those past the end are empty. */
    String cell(int column) {
        return column < cells.length ? cells[column] : "";
    }

    /** The number of cells that hold something. */
    int filled() {
        return (int) Arrays.stream(cells).filter(cell -> !cell.isEmpty()).count();
    }

    /** The index of the first cell that holds something, or the number of cells. */
    int start() {
        int column = 0;
        while (column < cells.length && cells[column].isEmpty()) {
            column++;
        }
        return column;
    }
}
