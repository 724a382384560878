package lamina.update;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Study;
import lamina.model.Model;
import lamina.model.provenance.Coverage;
import lamina.select.Described;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.Names;
import lamina.table.NumberColumn;

/**
 * How a batch of rows differs from those that a model has learned from, as the next half-year does from the last.
 *
 * @param narrowed the columns along which the batch leaves out many of the earlier rows, the most first
 * @param beyond the columns that the model reads, along which the batch goes far past the earlier rows
 * @param read the columns that the model leans on
 * @param bias how many standard errors the model's predictions are off on the whole
 */
public record Shift(List<Scope.Side> narrowed, List<String> beyond, Set<String> read, double bias)
        implements Described {
    /** A batch of like rows leaves out so many by chance less often than this. */
    private static final double CHANCE = 1e-4;

    /** Rows past the earlier ones count from this many times as many as chance would give, and this many more. */
    private static final int EXCESS = 5;

    /** A feature with less of the gain is not worth protecting. */
    private static final double LEAST_SHARE = 0.01;

    public static Shift of(Model model, Examples batch, PriorModel prior) {
        Study study = prior.unexplained();
        List<Scope.Side> narrowed = new ArrayList<>();
        List<String> beyond = new ArrayList<>();
        Set<String> read = model.effects().stream()
                .filter(effect -> effect.share() >= LEAST_SHARE)
                .flatMap(effect -> effect.feature().columns().stream())
                .collect(Collectors.toSet());
        Map<String, Coverage> coverage = model.provenance().coverage();
        for (Column column : batch.inputs().columns()) {
            Coverage earlier = coverage.get(column.name());
            if (earlier == null || earlier.numeric() != column instanceof NumberColumn) {
                continue;
            }
            Scope.Side.of(column, earlier)
                    .filter(side -> Math.pow(1 - side.leftOut(), batch.rows()) < CHANCE
                            && study.guidance().admits(new Scope(List.of(side)).indicator()))
                    .ifPresent(narrowed::add);
            double expected = 2.0 * batch.rows() / model.provenance().rows();
            if (read.contains(column.name()) && rowsBeyond(column, earlier) > EXCESS * (1 + expected)) {
                beyond.add(column.name());
            }
        }
        narrowed.sort(Comparator.comparingDouble(side -> -side.leftOut()));
        return new Shift(narrowed, beyond, read, prior.bias());
    }

    private static long rowsBeyond(Column column, Coverage earlier) {
        return IntStream.range(0, column.size())
                .mapToObj(column::value)
                .filter(cell -> cell instanceof Double number
                        ? number < earlier.least() || number > earlier.greatest()
                        : cell != null && !earlier.shares().containsKey(cell))
                .count();
    }

    /** Whether it differs along a column that the model reads. */
    public boolean felt() {
        return !beyond.isEmpty() || narrows(read);
    }

    /** Whether the batch leaves out earlier rows along any of these columns. */
    public boolean narrows(Set<String> columns) {
        return narrowed.stream().anyMatch(side -> columns.contains(side.column()));
    }

    /** The rows that are like the batch's, told by the columns given where those will do. */
    public Scope scope(Set<String> preferred) {
        return Scope.of(narrowed.stream()
                .sorted(Comparator.comparing(
                        side -> !read.contains(side.column()) && !preferred.contains(side.column())))
                .toList());
    }

    @Override
    public String describe() {
        return "new rows that differ from the earlier ones in "
                + Names.list(Stream.concat(narrowed.stream().map(Scope.Side::column), beyond.stream())
                        .distinct()
                        .toList());
    }
}
