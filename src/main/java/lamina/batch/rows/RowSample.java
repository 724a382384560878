package lamina.batch.rows;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import lamina.table.prepare.Codes;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a {@link SamplePlan} drew.
 *
 * @param searched all of them. Each is weighted by the inverse of its chance, so together they look like the table.
 * @param even those that would have been drawn if all rows had the same chance
 */
public record RowSample(Examples searched, Examples even) {
    static RowSample of(List<SamplePlan.Pick> drawn, RowBatch shape, List<String> classes) {
        List<SamplePlan.Pick> picks = new ArrayList<>(drawn);
        picks.sort(Comparator.comparingLong(SamplePlan.Pick::key));
        // A model has its classes in the order of their first rows.
        for (int place = 0; place < classes.size(); place++) {
            String label = classes.get(place);
            int first = IntStream.range(place, picks.size())
                    .filter(row -> picks.get(row).target().equals(label))
                    .findFirst()
                    .orElseThrow(() -> new InputException(
                            "the sample has no row of the class " + Names.quote(label) + ". Ask for a larger sample."));
            Collections.swap(picks, place, first);
        }
        List<Column> inputs = IntStream.range(0, shape.inputs().size())
                .mapToObj(at -> column(
                        shape.inputs().get(at).name(),
                        shape.inputs().get(at) instanceof TextColumn,
                        picks,
                        pick -> pick.cells()[at]))
                .toList();
        Examples rows = Examples.of(
                        inputs, column(shape.target().name(), !classes.isEmpty(), picks, SamplePlan.Pick::target))
                .withCounts(picks.stream().mapToDouble(SamplePlan.Pick::count).toArray())
                .withWeights(picks.stream()
                        .mapToDouble(pick -> pick.weight() / pick.chance())
                        .toArray());
        if (shape.groups() != null) {
            rows = rows.withGroups(
                    Codes.of(picks.stream().mapToLong(SamplePlan.Pick::group).toArray())
                            .ofRow());
        }
        int[] even = IntStream.range(0, picks.size())
                .filter(row -> picks.get(row).even())
                .toArray();
        return new RowSample(rows, even.length == 0 ? rows : rows.select(even));
    }

    private static Column column(
            String name, boolean text, List<SamplePlan.Pick> picks, Function<SamplePlan.Pick, @Nullable Object> cell) {
        return text
                ? TextColumn.of(
                        name,
                        picks.stream()
                                .<@Nullable String>map(pick -> (String) cell.apply(pick))
                                .toList())
                : new NumberColumn(
                        name,
                        picks.stream()
                                .mapToDouble(pick -> cell.apply(pick) instanceof Double number ? number : Double.NaN)
                                .toArray());
    }
}
