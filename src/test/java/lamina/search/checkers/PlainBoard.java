package lamina.search.checkers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules of moving, on an array of letters and as plainly as possible. */
record PlainBoard(char[][] cells, boolean blackToMove) {
    static int column(int square) {
        return 2 * (square % 4) + 1 - square / 4 % 2;
    }

    static char crowned(char piece, int row) {
        return piece == 'b' && row == 7 ? 'B' : piece == 'w' && row == 0 ? 'W' : piece;
    }

    String fen() {
        return (blackToMove ? "B" : "W") + ":W" + squares('w') + ":B" + squares('b');
    }

    private String squares(char side) {
        return IntStream.range(0, 32)
                .filter(square -> Character.toLowerCase(at(square / 4, column(square))) == side)
                .mapToObj(square -> (at(square / 4, column(square)) == side ? "" : "K") + (square + 1))
                .collect(Collectors.joining(","));
    }

    List<PlainBoard> successors() {
        List<PlainBoard> jumps = new ArrayList<>();
        List<PlainBoard> steps = new ArrayList<>();
        for (int square = 0; square < 32; square++) {
            int row = square / 4;
            int column = column(square);
            if (Character.toLowerCase(at(row, column)) == (blackToMove ? 'b' : 'w')) {
                jumps.addAll(jumps(row, column));
                directions(at(row, column)).stream()
                        .filter(step -> at(row + step[0], column + step[1]) == '-')
                        .forEach(step -> steps.add(moved(row, column, step, 1)));
            }
        }
        return (jumps.isEmpty() ? steps : jumps)
                .stream().map(next -> new PlainBoard(next.cells, !blackToMove)).toList();
    }

    private List<PlainBoard> jumps(int row, int column) {
        List<PlainBoard> ends = new ArrayList<>();
        for (int[] step : directions(at(row, column))) {
            int toRow = row + 2 * step[0];
            int toColumn = column + 2 * step[1];
            if (Character.toLowerCase(at(row + step[0], column + step[1])) == (blackToMove ? 'w' : 'b')
                    && at(toRow, toColumn) == '-') {
                PlainBoard next = moved(row, column, step, 2);
                List<PlainBoard> further =
                        next.at(toRow, toColumn) == at(row, column) ? next.jumps(toRow, toColumn) : List.of();
                ends.addAll(further.isEmpty() ? List.of(next) : further);
            }
        }
        return ends;
    }

    private PlainBoard moved(int row, int column, int[] step, int length) {
        char[][] copy = Arrays.stream(cells).map(char[]::clone).toArray(char[][]::new);
        copy[row][column] = '-';
        copy[row + step[0]][column + step[1]] = '-';
        copy[row + length * step[0]][column + length * step[1]] = crowned(at(row, column), row + length * step[0]);
        return new PlainBoard(copy, blackToMove);
    }

    private static List<int[]> directions(char piece) {
        return Stream.of(new int[] {1, 1}, new int[] {1, -1}, new int[] {-1, 1}, new int[] {-1, -1})
                .filter(step -> Character.isUpperCase(piece) || step[0] == (piece == 'b' ? 1 : -1))
                .toList();
    }

    private char at(int row, int column) {
        return row < 0 || row > 7 || column < 0 || column > 7 ? '#' : cells[row][column];
    }
}
