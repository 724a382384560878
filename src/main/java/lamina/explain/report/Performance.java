package lamina.explain.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.explain.RoundedNumbers;
import lamina.explain.picture.CalibrationPlot;
import lamina.explain.picture.MotifCounts;
import lamina.explain.picture.PartialResiduals;
import lamina.explain.picture.Picture;
import lamina.explain.signal.ExampleRows;
import lamina.model.Evaluator;
import lamina.model.FileEvaluation;
import lamina.model.Metrics;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Scorer;
import lamina.model.Target;
import lamina.model.Term;
import lamina.table.Names;
import lamina.table.ReadOptions;

/**
 * A model's scores on some rows, as the report shows them.
 *
 * @param without for each effect, the main score when its part is replaced by its mean
 * @param dots the rows behind each curve, by its effect's name
 * @param motifs for each motif, a sentence on the rows that hold it
 * @param asManyAsLearned whether these may be the training rows
 */
public record Performance(
        String rows,
        boolean asManyAsLearned,
        List<Score> scores,
        List<String> classes,
        List<Confusion> confusion,
        List<String> notes,
        Picture calibration,
        ExampleRows examples,
        List<String> without,
        Map<String, List<PartialResiduals.Dot>> dots,
        Map<Term, String> motifs) {
    record Score(String name, String model, String baseline) {}

    /** The rows of one true class, by predicted class. */
    record Confusion(String truth, List<Cell> cells, String recall) {}

    record Cell(long count, boolean right) {}

    /** From the rows of a file that have a target, read as {@code evaluate} reads them. */
    public static Performance of(Model model, Path file, ReadOptions options) {
        Target target = model.target();
        List<String> notes = new ArrayList<>();
        List<double[]> rows = new ArrayList<>();
        DoubleStream.Builder answers = DoubleStream.builder();
        DoubleStream.Builder amounts = DoubleStream.builder();
        Metrics metrics = FileEvaluation.of(model, file, options, notes::add, (row, truth, weight) -> {
            amounts.add(weight);
            rows.add(row.clone());
            answers.add(truth);
        });
        double[] truths = answers.build().toArray();
        double[] weights = amounts.build().toArray();
        PartialResiduals residuals = new PartialResiduals(model);
        MotifCounts motifs = new MotifCounts(model);
        int every = 1 + (truths.length - 1) / PartialResiduals.MOST_ROWS;
        Scorer scorer = Evaluator.of(model).scorer();
        double[] promised = new double[truths.length];
        double[] observed = new double[truths.length];
        double total = Arrays.stream(weights).sum();
        double[] means = new double[model.effects().size() * target.outputs()];
        for (int row = 0; row < truths.length; row++) {
            double[] parts = scorer.parts(rows.get(row));
            for (int at = 0; at < means.length; at++) {
                means[at] += weights[row] / total * parts[at];
            }
            Prediction prediction = Prediction.of(target, scorer.outputsOf(parts));
            int label = target.outputs() == 1 ? 1 : (int) prediction.value();
            promised[row] = target.numeric() ? prediction.value() : prediction.probabilities()[label];
            observed[row] = target.numeric() ? truths[row] : truths[row] == label ? 1 : 0;
            motifs.add(rows.get(row), truths[row]);
            if (row % every == 0) {
                residuals.add(rows.get(row), prediction, truths[row], weights[row]);
            }
        }
        return new Performance(
                Names.count(metrics.rows(), "row"),
                truths.length == model.provenance().rows()
                        || metrics.rows() == model.provenance().rows(),
                scores(target, metrics),
                target.classes(),
                IntStream.range(0, target.classes().size())
                        .mapToObj(truth -> confusion(target, metrics, truth))
                        .toList(),
                notes,
                CalibrationPlot.of(target, promised, observed, weights),
                ExampleRows.of(model, rows, truths),
                without(model, scorer, rows, truths, weights, means),
                residuals.dots(),
                motifs.sentences());
    }

    private static List<Score> scores(Target target, Metrics metrics) {
        return target.numeric()
                ? List.of(
                        new Score("R²", figure(metrics.r2()), figure(metrics.baselineR2())),
                        new Score("Root mean squared error", figure(metrics.rmse()), figure(metrics.baselineRmse())))
                : List.of(
                        new Score(
                                "Accuracy",
                                RoundedNumbers.score(target, metrics.accuracy()),
                                RoundedNumbers.score(target, metrics.baselineAccuracy())),
                        new Score("Log loss", figure(metrics.logLoss()), figure(metrics.baselineLogLoss())),
                        new Score("AUC", figure(metrics.auc()), "0.5"));
    }

    private static String figure(double value) {
        return Double.isFinite(value) ? RoundedNumbers.rounded(value, 3) : "undefined";
    }

    private static Confusion confusion(Target target, Metrics metrics, int truth) {
        return new Confusion(
                target.classes().get(truth),
                IntStream.range(0, target.classes().size())
                        .mapToObj(said -> new Cell(metrics.confusion(truth, said), said == truth))
                        .toList(),
                metrics.rows(truth) == 0 ? "no rows" : RoundedNumbers.score(target, metrics.recall(truth)));
    }

    /** Scores the rows again, now that the means of the parts are known, so as not to hold every part of every row. */
    private static List<String> without(
            Model model, Scorer scorer, List<double[]> rows, double[] truths, double[] weights, double[] means) {
        double total = Arrays.stream(weights).sum();
        double[] average = model.average();
        Target target = model.target();
        int width = target.outputs();
        double[] errors = new double[model.effects().size()];
        double[] reduced = new double[width];
        for (int row = 0; row < truths.length; row++) {
            double[] parts = scorer.parts(rows.get(row));
            double[] sums = average.clone();
            for (int at = 0; at < parts.length; at++) {
                sums[at % width] += parts[at];
            }
            for (int effect = 0; effect < errors.length; effect++) {
                for (int output = 0; output < width; output++) {
                    reduced[output] = target.link()
                            .output(sums[output] - parts[effect * width + output] + means[effect * width + output]);
                }
                double miss = Prediction.of(target, reduced).value() - truths[row];
                errors[effect] += weights[row] * (target.numeric() ? miss * miss : miss == 0 ? 0 : 1);
            }
        }
        return Arrays.stream(errors)
                .map(error -> error / total)
                .mapToObj(
                        error -> target.numeric() ? figure(Math.sqrt(error)) : RoundedNumbers.score(target, 1 - error))
                .toList();
    }
}
