package lamina;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Target;
import lamina.model.provenance.Estimate;
import lamina.table.Examples;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.prepare.Folds;
import org.jspecify.annotations.Nullable;

/** Estimates the score on new rows, from models that were each learned without a fold. */
final class Validation {
    private static final int FOLDS = 5;
    private static final int ENOUGH_ROWS = 800;
    private static final int FEWEST_ROWS = 10;

    /**
     * A held-out row.
     *
     * @param error the model's
     * @param guessed the error of the usual answer
     * @param scale what a score measures errors against: 1 for a class, and the squared distance from the mean for R²
     */
    record Scored(double weight, double error, double guessed, double scale, int group) {}

    private final Examples examples;
    private final Folds folds;

    private Validation(Examples examples, Folds folds) {
        this.examples = examples;
        this.folds = folds;
    }

    static Validation none(Examples examples) {
        return new Validation(examples, new Folds(List.of(), false));
    }

    static Validation of(Examples examples, long seed) {
        return examples.total() < FEWEST_ROWS
                ? none(examples)
                : new Validation(examples, Folds.of(examples, FOLDS, ENOUGH_ROWS, seed));
    }

    int count() {
        return folds.list().size();
    }

    Examples training(int fold) {
        return examples.select(folds.list().get(fold).training());
    }

    /** From the scored rows of all folds. */
    @Nullable
    Estimate estimate(List<Scored> scored) {
        double weight = scored.stream().mapToDouble(Scored::weight).sum();
        double scale = sum(scored, Scored::scale);
        if (scale == 0) {
            return null;
        }
        double error = sum(scored, Scored::error) / scale;
        Map<Integer, List<Scored>> groups =
                scored.stream().collect(Collectors.groupingBy(Scored::group, TreeMap::new, Collectors.toList()));
        double variance = 0;
        for (List<Scored> group : groups.values()) {
            // A heavy group draws the mean error towards its own, so its gap is widened, as in a jackknife.
            double others = groups.size() == 1 ? 1 : Math.max(Math.ulp(1.0), 1 - sum(group, row -> 1) / weight);
            variance += Math.pow(sum(group, row -> row.error - error * row.scale) / scale / others, 2);
        }
        return new Estimate(1 - error, Math.sqrt(variance), 1 - sum(scored, Scored::guessed) / scale, method());
    }

    private static double sum(List<Scored> rows, ToDoubleFunction<Scored> amount) {
        return rows.stream()
                .mapToDouble(row -> row.weight * amount.applyAsDouble(row))
                .sum();
    }

    private String method() {
        int[] held = folds.held();
        String rows = Names.count(
                Math.round(Arrays.stream(held)
                        .mapToDouble(row -> examples.counts()[row])
                        .sum()),
                "row");
        NumberColumn time = examples.time();
        String method = folds.later() && time != null
                ? "repeating the whole search on earlier rows, and scoring " + rows + " with a later "
                        + Names.quote(time.name()) + ", so it is an estimate for later rows"
                : held.length == examples.rows()
                        ? count() + "-fold cross-validation of the whole search"
                        : "repeating the whole search without "
                                + (count() == 1 ? "a fifth" : "each of " + count() + " fifths")
                                + " of the rows, and scoring those " + rows;
        boolean weighted = Arrays.stream(examples.weights()).anyMatch(weight -> weight != examples.weights()[0]);
        return method + (weighted ? "; each row counts by its weight" : "");
    }

    /** A fold's rows, without those whose targets the whole model took for mistyped. */
    Examples held(int fold, List<Double> mistyped) {
        return examples.select(Arrays.stream(folds.list().get(fold).held())
                .filter(row -> !(examples.target().value(row) instanceof Double number && mistyped.contains(number)))
                .toArray());
    }

    /** Scores a fold's rows by the model that was learned without them. */
    List<Scored> score(Examples held, Model model) {
        if (held.rows() == 0) {
            return List.of();
        }
        double[] weights = IntStream.range(0, held.rows())
                .mapToDouble(row -> held.weights()[row] * held.counts()[row])
                .toArray();
        Target target = model.target();
        double[][] outputs = Evaluator.of(model).outputs(held.inputs());
        int usual = target.baseline().indexOf(Collections.max(target.baseline()));
        // Later rows may have drifted far from the earlier mean, and merely following them there explains nothing.
        double mean = folds.later() && held.target() instanceof NumberColumn numbers
                ? mean(numbers.numbers(), weights)
                : target.baseline().get(0);
        List<Scored> scored = new ArrayList<>();
        for (int row = 0; row < held.rows(); row++) {
            Object truth = held.target().value(row);
            double error;
            double guessed;
            double scale = 1;
            if (truth instanceof Double number) {
                error = Math.pow(Prediction.of(target, outputs[row]).value() - number, 2);
                guessed = Math.pow(target.baseline().get(0) - number, 2);
                scale = Math.pow(mean - number, 2);
            } else {
                guessed = target.classes().get(usual).equals(truth) ? 0 : 1;
                error = target.classes().size() < 2
                        ? guessed
                        : Prediction.of(target, outputs[row]).label().equals(truth) ? 0 : 1;
            }
            scored.add(new Scored(weights[row], error, guessed, scale, held.groups()[row]));
        }
        return scored;
    }

    /** Measured from the first number, so that the mean of equal numbers is exactly that number. */
    private static double mean(double[] numbers, double[] weights) {
        return numbers[0]
                + IntStream.range(0, numbers.length)
                                .mapToDouble(row -> weights[row] * (numbers[row] - numbers[0]))
                                .sum()
                        / Arrays.stream(weights).sum();
    }
}
