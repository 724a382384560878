package lamina.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.explain.Reasons;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Scorer;
import lamina.model.Target;
import lamina.model.provenance.ErrorQuantiles;
import lamina.table.InputException;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "predict",
        description = "Writes a prediction, and each class's probability, for each row.",
        footer = {
            "%nExamples:",
            "  lamina predict model.json new.csv --keep id > predictions.csv",
            "  lamina predict model.json new.xlsx --sheet March --parts",
            "  lamina predict model.json new.csv --threshold bad=0.3 --reasons bad=4"
        })
final class PredictCommand extends RowsCommand {
    private static final int MOST_REASONS = 100;

    @Option(
            names = "--parts",
            description =
                    "Adds the base, which is the average row's sum, and how far each feature moves this row from it. They add up to the log-odds of the second class, to each class's score, or to the number.")
    private boolean parts;

    @Option(
            names = "--interval",
            paramLabel = "P",
            description = "Adds low and high, between which a new row's number lies with probability P, such as 0.9.")
    private @Nullable Double interval;

    @Option(
            names = "--reasons",
            paramLabel = "CLASS=N",
            description =
                    "Adds the N features, in words, that push each row furthest towards this class from the average row. For a number, write high=N or low=N.")
    private @Nullable String reasons;

    @Option(
            names = "--threshold",
            paramLabel = "CLASS=P",
            description = "Predicts this class from probability P up, in place of the model's own cut-off.")
    private @Nullable String threshold;

    private @Nullable Reasons reasoner;
    private int reasonCount;

    @Override
    Model prepared(Model model) {
        if (reasons != null) {
            String form = "CLASS=N, such as bad=3, with N from 1 to " + MOST_REASONS;
            ClassAndNumber asked = ClassAndNumber.parse("--reasons", reasons, form);
            reasonCount = (int) asked.number();
            if (reasonCount != asked.number() || reasonCount < 1 || reasonCount > MOST_REASONS) {
                throw new InputException("--reasons " + reasons + ": write it as " + form);
            }
            reasoner = new Reasons(model, model.target().spelt(asked.label()));
        }
        if (threshold == null) {
            return model;
        }
        ClassAndNumber asked = ClassAndNumber.threshold(threshold);
        return model.withThreshold(asked.label(), asked.number());
    }

    @Override
    List<String> header(Model model) {
        List<String> header = new ArrayList<>(List.of("prediction"));
        model.target().classes().forEach(label -> header.add("p(" + label + ")"));
        if (interval != null) {
            checkInterval(model, interval);
            header.addAll(List.of("low", "high"));
        }
        IntStream.rangeClosed(1, reasonCount).forEach(place -> header.add("reason" + place));
        if (parts) {
            Stream.concat(Stream.of("base"), model.effects().stream().map(Effect::name))
                    .flatMap(model.target()::perOutput)
                    .forEach(header::add);
        }
        return header;
    }

    @Override
    void addCells(Model model, Scorer scorer, double[] row, List<String> cells) {
        double[] moves = scorer.parts(row);
        Prediction prediction = Prediction.of(model.target(), scorer.outputsOf(moves));
        cells.add(prediction.label());
        addNumbers(prediction.probabilities(), cells);
        if (interval != null) {
            double least = model.target().link() == Target.Link.IDENTITY ? Double.NEGATIVE_INFINITY : 0;
            ErrorQuantiles.Interval bounds =
                    Objects.requireNonNull(model.provenance().errors()).around(prediction.value(), interval, least);
            addNumbers(new double[] {bounds.low(), bounds.high()}, cells);
        }
        if (reasoner != null) {
            List<String> found = reasoner.of(row, moves, reasonCount);
            cells.addAll(found);
            cells.addAll(Collections.nCopies(reasonCount - found.size(), ""));
        }
        if (parts) {
            addNumbers(model.average(), cells);
            addNumbers(moves, cells);
        }
    }

    private static void checkInterval(Model model, double probability) {
        if (!(probability > 0 && probability <= ErrorQuantiles.MOST)) {
            throw new InputException(
                    "--interval takes a probability above 0 and at most " + ErrorQuantiles.MOST + ", such as 0.9.");
        } else if (!model.target().numeric()) {
            throw new InputException("--interval needs a numeric target, but "
                    + Names.quote(model.target().name())
                    + " has classes. Their probabilities say how sure each prediction is.");
        } else if (model.provenance().errors() == null) {
            throw new InputException(
                    "--interval needs a record of the model's errors, and this model has none. Learn it anew.");
        }
    }
}
