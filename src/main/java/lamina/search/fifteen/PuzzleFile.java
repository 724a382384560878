package lamina.search.fifteen;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.ReadOptions;
import lamina.table.format.DataFile;

/** A table of puzzles with the columns {@code id} and {@code tiles}. */
public final class PuzzleFile {
    /** One puzzle under its id. */
    public record Entry(String id, Board board) {}

    private PuzzleFile() {}

    /**
     * Reads all the puzzles of a file.
     *
     * @throws InputException at the first puzzle that is malformed or cannot be solved
     */
    public static List<Entry> read(Path file, ReadOptions options) {
        try (DataFile rows = DataFile.open(file, options)) {
            int id = rows.require("id", "to name each puzzle");
            int tiles = rows.require("tiles", "for each puzzle's 16 numbers");
            List<Entry> entries = new ArrayList<>();
            while (rows.next()) {
                try {
                    entries.add(new Entry(
                            rows.cell(id).text(), Board.parse(rows.cell(tiles).text())));
                } catch (InputException e) {
                    throw rows.refusalHere("puzzle " + Names.quote(rows.cell(id).text()) + " " + e.getMessage() + ".");
                }
            }
            if (entries.isEmpty()) {
                throw rows.refusal("there is no puzzle under the header.");
            }
            return entries;
        }
    }
}
