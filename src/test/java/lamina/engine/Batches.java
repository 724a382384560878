package lamina.engine;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import lamina.LearnOptions;
import lamina.Updater;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.Reading;

/** Generated rows, and models that are learned from them batch by batch. */
final class Batches {
    private final Random random = new Random(1);

    /** Rows of digits c0, c1 and so on. */
    Examples rows(int count, int columns, Function<int[], Object> target) {
        return rows(count, columns, 10, target);
    }

    Examples rows(int count, int columns, int values, Function<int[], Object> target) {
        return Experts.examples(
                Experts.rows(count, columns, () -> random.nextInt(values)),
                row -> target.apply(
                        row.values().stream().mapToInt(cell -> (Integer) cell).toArray()));
    }

    double noise() {
        return random.nextGaussian();
    }

    /** A class with these log-odds. */
    String drawn(double logOdds) {
        return random.nextDouble() < 1 / (1 + Math.exp(-logOdds)) ? "yes" : "no";
    }

    static LearnOptions options(LearnOptions.Method method) {
        return new LearnOptions()
                .method(method)
                .effort(LearnOptions.Effort.QUICK)
                .estimate(false)
                .threads(1);
    }

    static Dataset dataset(Examples examples) {
        return new Dataset(examples, Reading.PLAIN, List.of(), List.of(), List.of());
    }

    static Model update(Model model, Examples examples) {
        return new Updater(model, new LearnOptions()).update(dataset(examples));
    }

    static double output(Model model, double... cells) {
        return PlainEvaluator.outputs(model, column -> cells[Integer.parseInt(column.substring(1))])[0];
    }
}
