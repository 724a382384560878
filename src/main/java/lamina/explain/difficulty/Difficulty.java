package lamina.explain.difficulty;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import lamina.model.Model;
import lamina.model.file.JsonLayout;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** What {@code difficulty} prints: how hard a table is to learn from, and how far a model's features compress it. */
public final class Difficulty {
    private final Examples examples;
    private final double entropy;
    private final double variation;
    private final int probes;
    private final long distinctRows;
    private final @Nullable Compression compression;

    /** A numeric target counts as two classes, parted at its median. */
    public Difficulty(Examples examples, @Nullable Model model) {
        this.examples = examples;
        List<Column> inputs = examples.inputs().columns().stream()
                .map(column -> column instanceof SequenceColumn sequence ? sequence.strings() : column)
                .filter(column ->
                        Sequences.places(examples.inputs(), column.name()).isEmpty()
                                || !(examples.inputs().column(column.name()) instanceof SequenceColumn))
                .filter(column -> !examples.setAside().containsKey(column.name())
                        || (model != null && model.columns().contains(column.name())))
                .toList();
        int[] classes = classes(examples.target());
        ConceptVariation neighbours = new ConceptVariation(inputs, classes, examples.weights());
        entropy = entropy(classes, examples.weights());
        variation = neighbours.share();
        probes = neighbours.probes().length;
        distinctRows = distinct(inputs, examples.rows());
        compression = model == null ? null : Compression.of(model, examples, distinctRows);
    }

    private static int[] classes(Column target) {
        if (target instanceof TextColumn text) {
            return text.codes();
        }
        double[] numbers = ((NumberColumn) target).numbers();
        double[] sorted = Arrays.stream(numbers).sorted().toArray();
        double median = sorted[(sorted.length - 1) / 2];
        boolean isTop = median == sorted[sorted.length - 1];
        return Arrays.stream(numbers)
                .mapToInt(number -> (isTop ? number == median : number > median) ? 1 : 0)
                .toArray();
    }

    private static double entropy(int[] classes, double[] weights) {
        double[] sums = new double[Arrays.stream(classes).max().orElse(0) + 1];
        for (int row = 0; row < classes.length; row++) {
            sums[classes[row]] += weights[row];
        }
        double total = Arrays.stream(sums).sum();
        return Arrays.stream(sums)
                .filter(sum -> sum > 0)
                .map(sum -> sum / total * Math.log(total / sum) / Math.log(2))
                .sum();
    }

    /** Refines a partition of the rows, a column at a time. */
    private static long distinct(List<Column> inputs, int rows) {
        record Part(int earlier, @Nullable Object value) {}
        int[] parts = new int[rows];
        int count = 1;
        for (int i = 0; i < inputs.size() && count < rows; i++) {
            Map<Part, Integer> finer = new HashMap<>();
            for (int row = 0; row < rows; row++) {
                parts[row] =
                        finer.computeIfAbsent(new Part(parts[row], inputs.get(i).value(row)), unused -> finer.size());
            }
            count = finer.size();
        }
        return count;
    }

    public String json() {
        ObjectNode root = JsonNodeFactory.instance
                .objectNode()
                .put("target", examples.target().name())
                .put("rows", examples.rows())
                .put("entropy", entropy)
                .put("variation", Double.isNaN(variation) ? null : Double.valueOf(variation))
                .put("variationRows", probes)
                .put("distinctRows", distinctRows);
        if (compression != null) {
            root.put("featureValues", compression.featureValues())
                    .put("utilityClasses", compression.utilityClasses())
                    .putObject("compression")
                    .put("features", compression.byFeatures())
                    .put("utilities", compression.byUtilities());
        }
        return JsonLayout.of(root);
    }

    public String text() {
        String text = String.format(
                Locale.ROOT,
                "%s of %s%s\nentropy          %9.3f  bits\nvariation        %9s  of nearest neighbours differ in class%s\ndistinct rows    %9d\n",
                Names.count(examples.rows(), "row"),
                Names.quote(examples.target().name()),
                examples.target() instanceof NumberColumn ? ", as two classes parted at its median" : "",
                entropy,
                Double.isNaN(variation) ? "undefined" : String.format(Locale.ROOT, "%.3f", variation),
                probes < examples.rows() ? ", around a sample of " + Names.count(probes, "row") : "",
                distinctRows);
        return compression == null
                ? text
                : text
                        + String.format(
                                Locale.ROOT,
                                "feature values   %9d  the features compress by %.1f bits\nutility classes  %9d  the evaluation function compresses by %.1f more\n",
                                compression.featureValues(),
                                compression.byFeatures(),
                                compression.utilityClasses(),
                                compression.byUtilities());
    }
}
