package lamina.model;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import lamina.table.Categories;
import lamina.table.Names;
import lamina.table.ReadOptions;
import lamina.table.read.Cell;

/** Streams a file whose target is known through a model. */
public final class FileEvaluation {
    private static final int REMEMBERED_LABELS = 8;

    private FileEvaluation() {}

    /**
     * The model's metrics on the rows that have a target. A class that the model does not know counts as an error.
     *
     * @param notes takes a line for each kind of row or value that was skipped or unknown
     */
    public static Metrics of(Model model, Path path, ReadOptions options, Consumer<String> notes) {
        return of(model, path, options, notes, (row, truth) -> {});
    }

    /** The same, and hands on each scored row, in an array that is reused, with its truth as {@link Metrics#add} takes it. */
    public static Metrics of(
            Model model, Path path, ReadOptions options, Consumer<String> notes, ObjDoubleConsumer<double[]> scored) {
        Target target = model.target();
        Metrics metrics = new Metrics(target);
        Scorer scorer = Evaluator.of(model).scorer();
        Categories classes = new Categories(target.classes());
        Set<String> unknown = new LinkedHashSet<>();
        long unknownRows = 0;
        long unlabelled = 0;
        try (RowReader rows = RowReader.open(model, path, options)) {
            int column = rows.file().require(target.name(), "with the true answers");
            while (rows.next()) {
                Cell cell = rows.file().cell(column);
                double truth = target.numeric()
                        ? rows.cellReader().target(column, target.name())
                        : cell.isMissing() ? Double.NaN : classes.code(cell.text());
                if (Double.isNaN(truth)) {
                    unlabelled++;
                    continue;
                }
                if (!target.numeric() && truth == Categories.UNSEEN) {
                    unknownRows++;
                    if (unknown.size() < REMEMBERED_LABELS) {
                        unknown.add(cell.text());
                    }
                }
                metrics.add(Prediction.of(target, scorer.outputs(rows.row())), truth);
                scored.accept(rows.row(), truth);
            }
            if (metrics.rows() == 0) {
                throw rows.file()
                        .refusal("no row has a value in the target column " + Names.quote(target.name())
                                + ". Give rows whose answers are known.");
            } else if (unknownRows == metrics.rows()) {
                throw rows.file()
                        .refusal("column " + Names.quote(target.name()) + " holds " + Names.list(unknown)
                                + ", but the model's classes are " + Names.list(target.classes())
                                + ". Spell them as in the training file.");
            }
            rows.notes().forEach(notes);
        }
        if (unlabelled > 0) {
            notes.accept("Skipped " + Names.count(unlabelled, "row") + " with no target.");
        }
        if (unknownRows > 0) {
            notes.accept("Counted as errors: " + Names.count(unknownRows, "row")
                    + " of a class that training never saw, such as " + Names.list(unknown) + ".");
        }
        return metrics;
    }
}
