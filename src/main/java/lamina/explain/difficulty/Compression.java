package lamina.explain.difficulty;

import java.util.Arrays;
import java.util.List;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.table.Examples;
import lamina.table.NumberColumn;

/**
 * The 1985 paper's levels of abstraction, counted on some rows.
 *
 * @param rows the distinct rows of inputs
 * @param featureValues the distinct combinations of the features' values
 * @param utilityClasses the distinct predictions, told apart to two decimal places as in the paper
 */
record Compression(long rows, long featureValues, long utilityClasses) {
    private static final int RESOLUTION = 100;

    static Compression of(Model model, Examples examples, long distinctRows) {
        Evaluator evaluator = Evaluator.of(model);
        long featureValues = Arrays.stream(evaluator.parts(examples.inputs()))
                .map(parts -> Arrays.stream(parts).mapToObj(part -> part + 0.0).toList())
                .distinct()
                .count();
        double range = examples.target() instanceof NumberColumn target
                ? Arrays.stream(target.numbers()).max().orElse(0)
                        - Arrays.stream(target.numbers()).min().orElse(0)
                : 1;
        long utilityClasses = Arrays.stream(evaluator.outputs(examples.inputs()))
                .map(outputs -> utilityClass(Prediction.of(model.target(), outputs), range))
                .distinct()
                .count();
        return new Compression(distinctRows, featureValues, utilityClasses);
    }

    /** The predicted class with its probability, or the predicted number as a share of the target's range. */
    private static List<Long> utilityClass(Prediction prediction, double range) {
        return prediction.target().numeric()
                ? List.of(Math.round(RESOLUTION * prediction.value() / range))
                : List.of(
                        (long) prediction.value(),
                        Math.round(RESOLUTION * prediction.probabilities()[(int) prediction.value()]));
    }

    /** The bits that the features save in naming a row. */
    double byFeatures() {
        return bits(rows, featureValues);
    }

    /** The bits that the evaluation function then saves. */
    double byUtilities() {
        return bits(featureValues, utilityClasses);
    }

    private static double bits(long from, long to) {
        return Math.log((double) from / to) / Math.log(2);
    }
}
