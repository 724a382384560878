package lamina.table;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lamina.table.format.DataFile;
import lamina.table.prepare.Preparation;
import lamina.table.read.DatasetReader;

/**
 * Examples that are ready to learn from, and how they were read.
 *
 * @param dates the input columns that hold dates, as days since 1970-01-01
 * @param positions the run of input columns that each hold one place of a sequence, or none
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

    /** Examples that came from no file, with their IDs, copies and rare values dealt with as a file's are. */
    public static Dataset of(Examples examples) {
        return of(examples, Reading.PLAIN, Map.of());
    }

    /**
     * The same for more rows for a model.
     *
     * @param known its inputs, each with the values that it knows
     */
    public static Dataset of(Examples examples, Reading earlier, Map<String, List<String>> known) {
        if (examples.prepared()) {
            return new Dataset(examples, earlier, List.of(), List.of(), List.of());
        }
        Preparation preparation = new Preparation(
                examples, new Preparation.Context(known.keySet(), Set.of(), List.of(), known, earlier, false, false));
        return new Dataset(preparation.examples(), preparation.reading(), List.of(), List.of(), preparation.notes());
    }
}
