package lamina.explain.signal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lamina.explain.RoundedNumbers;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.table.Row;

/**
 * A few rows of each class, or of each third of a numeric target, to draw shapes on.
 *
 * @param byLabel as the features read them
 */
public record ExampleRows(Map<String, List<Row>> byLabel) {
    public static final ExampleRows NONE = new ExampleRows(Map.of());

    private static final int OF_EACH = 15;
    private static final int MOST_CLASSES = 12;
    private static final int THIRDS = 3;

    /** From rows in the form that {@link Evaluator} describes, with each one's class or number. */
    public static ExampleRows of(Model model, List<double[]> rows, double[] truths) {
        if (!new SignalColumns(model).any()) {
            return NONE;
        }
        List<Integer> order = IntStream.range(0, truths.length)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> truths[row]))
                .toList();
        Map<String, List<Integer>> groups = new LinkedHashMap<>();
        List<String> classes = model.target().classes();
        for (int at = 0; at < Math.min(MOST_CLASSES, classes.size()); at++) {
            int label = at;
            groups.put(
                    classes.get(at),
                    order.stream().filter(row -> truths[row] == label).toList());
        }
        for (int third = 0; third < THIRDS && classes.isEmpty(); third++) {
            List<Integer> own = order.subList(order.size() * third / THIRDS, order.size() * (third + 1) / THIRDS);
            if (!own.isEmpty()) {
                groups.put(
                        RoundedNumbers.rounded(truths[own.get(0)], 3) + " to "
                                + RoundedNumbers.rounded(truths[own.get(own.size() - 1)], 3),
                        own);
            }
        }
        Map<String, List<Row>> byLabel = new LinkedHashMap<>();
        groups.forEach((label, own) -> {
            int count = Math.min(OF_EACH, own.size());
            for (int at = 0; at < count; at++) {
                byLabel.computeIfAbsent(label, unused -> new ArrayList<>())
                        .add(PlainEvaluator.read(model, Evaluator.cells(model, rows.get(own.get((int)
                                ((long) at * own.size() / count))))));
            }
        });
        return new ExampleRows(byLabel);
    }
}
