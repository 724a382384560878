package lamina.table;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * A file's examples, and how they were read.
 *
 * @param dates the input columns that hold dates, as days since 1970-01-01
 * @param positions the run of input columns that a sequence was spread over, or none
 * @param notes lines for a summary: the target, and how each column was read
 */
public record Dataset(
        Examples examples, Reading reading, List<String> dates, List<String> positions, List<String> notes) {
    public static Dataset read(Path file, ReadOptions options) {
        List<CSVRecord> rows;
        try (Reader in = Files.newBufferedReader(file)) {
            rows = CSVFormat.DEFAULT.parse(in).getRecords();
        } catch (IOException e) {
            throw InputException.of(file.toString(), "read", e);
        }
        Map<String, TextColumn> columns = new LinkedHashMap<>();
        List<String> names = rows.get(0).toList();
        for (String name : names) {
            int at = names.indexOf(name);
            List<@Nullable String> cells = new ArrayList<>();
            rows.stream()
                    .skip(1)
                    .forEach(row -> cells.add(List.of("", "?", "NA").contains(row.get(at)) ? null : row.get(at)));
            columns.put(name, TextColumn.of(name, cells));
        }
        TextColumn labels = Objects.requireNonNull(
                columns.remove(options.target == null ? names.get(names.size() - 1) : options.target));
        boolean regress = options.task == null ? labels.values().size() > 20 : options.task == Task.REGRESS;
        TextColumn group = columns.remove(options.group);
        TextColumn weight = columns.remove(options.weight);
        options.ignore.forEach(columns::remove);
        Examples plain =
                Examples.of(columns.values().stream().map(Dataset::typed).toList(), regress ? typed(labels) : labels);
        Examples examples = new Examples(
                plain.inputs(),
                plain.target(),
                weight == null ? plain.weights() : ((NumberColumn) typed(weight)).numbers(),
                group == null ? plain.groups() : group.codes(),
                Map.of());
        return new Dataset(examples, Reading.PLAIN, List.of(), List.of(), List.of("Target: " + labels.name()));
    }

    private static Column typed(TextColumn text) {
        try {
            double[] values =
                    text.values().stream().mapToDouble(Double::parseDouble).toArray();
            return new NumberColumn(
                    text.name(),
                    Arrays.stream(text.codes())
                            .mapToDouble(code -> code < 0 ? Double.NaN : values[code])
                            .toArray());
        } catch (NumberFormatException e) {
            return text;
        }
    }
}
