package lamina.workbench.worker;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lamina.table.Column;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.format.DataFile;
import org.jspecify.annotations.Nullable;

/**
 * A table as it was read.
 *
 * @param columns those of the file, and then those that were made from them
 * @param positions those that were made, each for one place of a sequence
 * @param notes what {@code learn} prints about the reading
 * @param problem why the table cannot be read; its columns then have only their names, so that an option can mend it
 */
record TableSummary(
        long rows,
        @Nullable String target,
        List<ColumnSummary> columns,
        List<String> positions,
        List<String> notes,
        @Nullable String problem) {

    static TableSummary of(JobContext context, Job.Source source) {
        Commands.Learn learn = context.parse(source);
        Set<String> names;
        try (DataFile file = DataFile.open(learn.source(), learn.reading())) {
            names = new LinkedHashSet<>(file.names());
        }
        try {
            return of(names, context.data(source));
        } catch (InputException e) {
            return new TableSummary(
                    0,
                    null,
                    names.stream().map(name -> ColumnSummary.unread(name, null)).toList(),
                    List.of(),
                    List.of(),
                    e.getMessage());
        }
    }

    private static TableSummary of(Set<String> names, Dataset data) {
        Examples examples = data.examples();
        Map<String, Column> read = new HashMap<>(Map.of(examples.target().name(), examples.target()));
        examples.inputs().columns().forEach(column -> read.put(column.name(), column));
        List<String> made =
                data.positions().stream().filter(name -> !names.contains(name)).toList();
        names.addAll(examples.inputs().names());
        names.add(examples.target().name());
        return new TableSummary(
                examples.total(),
                examples.target().name(),
                names.stream()
                        .map(name -> {
                            Column column = read.get(name);
                            String aside = examples.setAside().get(name);
                            return column == null
                                    ? ColumnSummary.unread(name, aside)
                                    : ColumnSummary.of(
                                            column,
                                            examples.counts(),
                                            data.dates().contains(name),
                                            aside);
                        })
                        .toList(),
                made,
                data.notes(),
                null);
    }
}
