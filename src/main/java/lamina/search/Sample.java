package lamina.search;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;

/** A state with its utility. */
record Sample<S>(S state, double utility) {
    /** Rows of the domain's primitives, with the utility as a numeric target of this name. */
    static <S> Examples examples(Domain<S> domain, List<Sample<S>> samples, String target) {
        return examples(
                domain,
                samples,
                new NumberColumn(
                        target, samples.stream().mapToDouble(Sample::utility).toArray()));
    }

    static <S> Examples examples(Domain<S> domain, List<Sample<S>> samples, Column target) {
        List<Measure> primitives = domain.primitives();
        int[][] columns = new int[primitives.size()][samples.size()];
        int[] values = new int[primitives.size()];
        for (int row = 0; row < samples.size(); row++) {
            domain.describe(samples.get(row).state, values);
            for (int i = 0; i < values.length; i++) {
                columns[i][row] = values[i];
            }
        }
        return Examples.of(
                IntStream.range(0, columns.length)
                        .mapToObj(i -> primitives.get(i).column(columns[i]))
                        .toList(),
                target);
    }

    /** The last so many of some samples followed by newer ones. */
    static <S> List<Sample<S>> latest(List<Sample<S>> older, List<Sample<S>> newer, int most) {
        return Stream.concat(older.stream(), newer.stream())
                .skip(Math.max(0, older.size() + newer.size() - most))
                .toList();
    }
}
