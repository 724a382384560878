package lamina.batch;

import java.util.List;
import java.util.stream.IntStream;
import lamina.batch.rows.BatchCoding;
import lamina.batch.rows.BatchLoss;
import lamina.batch.rows.BatchScores;
import lamina.batch.rows.Batches;
import lamina.batch.rows.Census;
import lamina.batch.rows.CodedBatch;
import lamina.batch.rows.NewtonSums;
import lamina.batch.rows.Parabola;
import lamina.batch.rows.RowBatch;
import lamina.batch.rows.Totals;
import lamina.fit.Restriction;
import lamina.fit.loss.Errors;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.file.ModelFile;
import lamina.select.Evaluation;
import lamina.table.InputException;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/**
 * What stays the same while a sample's model is fitted to all rows.
 *
 * @param model the sample's, with inputs that know the texts and blanks of all rows
 * @param evaluation the sample's search, at its end
 * @param texts the columns whose texts may be singled out
 * @param units the sample's loss, with an output for each class and no offsets
 * @param weightScale turns the coded weights into evidence; see {@link RowWeights}
 */
public record BatchStudy(
        Model model,
        Evaluation evaluation,
        List<InputColumn> texts,
        Census census,
        Batches<CodedBatch> rows,
        Totals totals,
        Loss units,
        BatchLoss loss,
        double weightScale)
        implements AutoCloseable {
    /** Codes all rows. */
    public static BatchStudy of(
            Model model, Evaluation evaluation, List<InputColumn> texts, Census census, Batches<RowBatch> table) {
        int classes = model.target().classes().size();
        Batches<CodedBatch> rows = table.coded(new BatchCoding(
                ModelFile.text(model),
                texts.stream().map(InputColumn::name).toList(),
                census.weights().trim()));
        try {
            Totals totals = Totals.of(rows, classes);
            Loss units = units(evaluation, model.target(), totals.least());
            BatchLoss loss = BatchLoss.like(units, classes);
            double weightScale = 1;
            if (!census.weights().even()) {
                Parabola none =
                        new NewtonSums(new BatchScores(loss, loss.usual(totals.baseline()), List.of())).on(rows);
                double curvature = IntStream.range(0, loss.outputs())
                        .mapToDouble(k -> none.curvature(k, k))
                        .sum();
                weightScale = curvature
                        * (classes > 0 ? 1 : 2 * none.loss() / totals.weight())
                        / (none.squares() + Double.MIN_NORMAL);
            }
            return new BatchStudy(model, evaluation, texts, census, rows, totals, units, loss, weightScale);
        } catch (RuntimeException e) {
            rows.close();
            throw e;
        }
    }

    private static Loss units(Evaluation evaluation, Target target, double least) {
        if (!(evaluation.fit().loss() instanceof NumberLoss numbers)) {
            return Loss.of(evaluation.study().examples());
        }
        Errors errors = numbers.errors();
        if (errors.power() > 0 && least < 0) {
            throw new InputException(
                    "the loss " + Names.quote(errors.name()) + " needs a target that is never negative, unlike "
                            + Names.quote(target.name()) + ". Correct such rows, or ask for the loss squared.");
        }
        double[] lowest = {least};
        return NumberLoss.of(numbers.targets(), numbers.weights())
                .under(errors.power() > 0 ? Errors.named(errors.name(), lowest, lowest) : errors);
    }

    /** The nats in one unit of the summed loss, where it is this much after so many numbers were fitted. */
    double scale(double summed, double freedom) {
        return loss.classes() > 0
                ? weightScale
                : weightScale / NumberLoss.variance(2 * summed * weightScale, totals.weight() * weightScale, freedom);
    }

    /** Whether the rows' gradients may vary more than their curvature says. */
    boolean uneven() {
        return loss.classes() == 0 || census.grouped() || !census.weights().even();
    }

    @Nullable
    Restriction baseRestriction() {
        return evaluation.study().guidance().baseRestriction();
    }

    @Override
    public void close() {
        rows.close();
    }
}
