package lamina.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Scorer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "predict",
        description = "Writes a prediction, and each class's probability, for each row.",
        footer = {
            "%nExamples:",
            "  lamina predict model.json new.csv --keep id > predictions.csv",
            "  lamina predict model.json new.xlsx --sheet March --parts"
        })
final class PredictCommand extends RowsCommand {
    @Option(
            names = "--parts",
            description =
                    "Adds the base, which is the average row's sum, and how far each feature moves this row from it. They add up to the log-odds of the second class, to each class's score, or to the number.")
    private boolean parts;

    @Override
    List<String> header(Model model) {
        List<String> header = new ArrayList<>(List.of("prediction"));
        model.target().classes().forEach(label -> header.add("p(" + label + ")"));
        if (parts) {
            Stream.concat(Stream.of("base"), model.effects().stream().map(Effect::name))
                    .flatMap(name -> perOutput(name, model.target()))
                    .forEach(header::add);
        }
        return header;
    }

    @Override
    void addCells(Model model, Scorer scorer, double[] row, List<String> cells) {
        Prediction prediction = Prediction.of(model.target(), scorer.outputs(row));
        cells.add(prediction.label());
        addNumbers(prediction.probabilities(), cells);
        if (parts) {
            addNumbers(model.average(), cells);
            addNumbers(scorer.parts(row), cells);
        }
    }
}
