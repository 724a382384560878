package lamina.table;

import java.util.Arrays;

/** One record of a file, and the line on which it starts. */
record Line(long number, String[] cells) {
    /** A cell, where those past the end are empty. */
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
