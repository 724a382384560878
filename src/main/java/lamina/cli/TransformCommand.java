package lamina.cli;

import java.util.List;
import lamina.model.Model;
import lamina.model.Scorer;
import picocli.CommandLine.Command;

@Command(
        name = "transform",
        description = "Writes the features' values for each row, for use in another tool.",
        footer = {"%nExample:", "  lamina transform model.json data.csv --keep id,class > features.csv"})
final class TransformCommand extends RowsCommand {
    @Override
    List<String> header(Model model) {
        return model.effects().stream()
                .flatMap(effect -> model.target().perOutput(effect.name()))
                .toList();
    }

    @Override
    void addCells(Model model, Scorer scorer, double[] row, List<String> cells) {
        addNumbers(scorer.parts(row), cells);
    }
}
