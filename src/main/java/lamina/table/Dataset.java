package lamina.table;

import java.nio.file.Path;
import java.util.List;

/**
 * A file's examples, and how they were read.
 *
 * @param dates the input columns that hold dates, as days since 1970-01-01
 * @param positions the run of input columns that a sequence was spread over, or none
 * @param notes lines for a summary: the target, how each column was read, and what was left out
 */
public record Dataset(
        Examples examples, Reading reading, List<String> dates, List<String> positions, List<String> notes) {
    /** Reads a file, where "-" is standard input. */
    public static Dataset read(Path path, ReadOptions options) {
        try (DataFile file = DataFile.open(path, options)) {
            return new DatasetReader(file, options).read();
        }
    }
}
