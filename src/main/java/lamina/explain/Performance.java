package lamina.explain;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.model.Evaluator;
import lamina.model.Metrics;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Scorer;
import lamina.model.Target;
import lamina.table.Categories;
import lamina.table.Examples;
import lamina.table.Table;

/**
 * A model's scores on some rows, as the report shows them.
 *
 * @param without for each effect, the main score when its part is replaced by its mean
 * @param strangers a sentence on the rows of classes that the model does not know, if there are any
 */
record Performance(
        String rows,
        boolean training,
        List<Score> scores,
        List<String> classes,
        List<Confusion> confusion,
        String strangers,
        Picture calibration,
        List<String> without) {
    record Score(String name, String model, String baseline) {}

    /** The rows of one true class, by predicted class. */
    record Confusion(String truth, List<Cell> cells, String recall) {}

    record Cell(long count, boolean right) {}

    static Performance of(Model model, Examples examples) {
        Target target = model.target();
        Evaluator evaluator = Evaluator.of(model);
        double[][] outputs = evaluator.outputs(examples.inputs());
        Categories classes = new Categories(target.classes());
        Metrics metrics = new Metrics(target);
        double[] truths = new double[outputs.length];
        double[] promised = new double[outputs.length];
        double[] observed = new double[outputs.length];
        for (int row = 0; row < outputs.length; row++) {
            Object truth = examples.target().value(row);
            truths[row] =
                    target.numeric() && truth instanceof Double number ? number : classes.code(String.valueOf(truth));
            Prediction prediction = Prediction.of(target, outputs[row]);
            metrics.add(prediction, truths[row]);
            int label = target.outputs() == 1 ? 1 : (int) prediction.value();
            promised[row] = target.numeric() ? prediction.value() : prediction.probabilities()[label];
            observed[row] = target.numeric() ? truths[row] : truths[row] == label ? 1 : 0;
        }
        long strangers = target.numeric()
                ? 0
                : Arrays.stream(truths)
                        .filter(truth -> truth == Categories.UNSEEN)
                        .count();
        return new Performance(
                Figures.count(outputs.length, "row"),
                examples.sha256().equals(model.provenance().dataHash()),
                scores(target, metrics),
                target.classes(),
                IntStream.range(0, target.classes().size())
                        .mapToObj(truth -> confusion(target, metrics, truth))
                        .toList(),
                strangers == 0
                        ? ""
                        : "Counted as wrong, with a class that the model does not know: "
                                + Figures.count(strangers, "row") + ".",
                Calibration.of(target, promised, observed),
                without(model, evaluator, examples.inputs(), outputs, truths));
    }

    private static List<Score> scores(Target target, Metrics metrics) {
        return target.numeric()
                ? List.of(
                        new Score("R²", figure(metrics.r2()), figure(metrics.baselineR2())),
                        new Score("Root mean squared error", figure(metrics.rmse()), figure(metrics.baselineRmse())))
                : List.of(
                        new Score(
                                "Accuracy",
                                Figures.score(target, metrics.accuracy()),
                                Figures.score(target, metrics.baselineAccuracy())),
                        new Score("Log loss", figure(metrics.logLoss()), figure(metrics.baselineLogLoss())),
                        new Score("AUC", figure(metrics.auc()), "0.5"));
    }

    private static String figure(double value) {
        return Double.isFinite(value) ? Figures.rounded(value, 3) : "undefined";
    }

    private static Confusion confusion(Target target, Metrics metrics, int truth) {
        return new Confusion(
                target.classes().get(truth),
                IntStream.range(0, target.classes().size())
                        .mapToObj(said -> new Cell(metrics.confusion(truth, said), said == truth))
                        .toList(),
                metrics.rows(truth) == 0 ? "no rows" : Figures.score(target, metrics.recall(truth)));
    }

    /** Goes through the rows twice, for the means and then the scores, so as not to hold every part of every row. */
    private static List<String> without(
            Model model, Evaluator evaluator, Table table, double[][] outputs, double[] truths) {
        Target target = model.target();
        int width = target.outputs();
        Scorer scorer = evaluator.scorer();
        double[] means = new double[model.effects().size() * width];
        for (int row = 0; row < truths.length; row++) {
            double[] parts = scorer.parts(evaluator.encode(table.row(row)));
            Arrays.setAll(means, at -> means[at] + parts[at] / truths.length);
        }
        double[] errors = new double[model.effects().size()];
        double[] reduced = new double[width];
        for (int row = 0; row < truths.length; row++) {
            double[] parts = scorer.parts(evaluator.encode(table.row(row)));
            for (int effect = 0; effect < errors.length; effect++) {
                for (int output = 0; output < width; output++) {
                    reduced[output] =
                            outputs[row][output] - parts[effect * width + output] + means[effect * width + output];
                }
                double miss = Prediction.of(target, reduced).value() - truths[row];
                errors[effect] += target.numeric() ? miss * miss : miss == 0 ? 0 : 1;
            }
        }
        return Arrays.stream(errors)
                .map(error -> error / truths.length)
                .mapToObj(error -> target.numeric() ? figure(Math.sqrt(error)) : Figures.score(target, 1 - error))
                .toList();
    }
}
