package lamina.model;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import lamina.table.Categories;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.ReadOptions;
import lamina.table.read.Cell;
import org.jspecify.annotations.Nullable;

/** Streams a file whose target is known through a model. */
public final class FileEvaluation {
    private static final int REMEMBERED_LABELS = 8;

    private FileEvaluation() {}

    /** Takes each scored row. */
    public interface Listener {
        /** The row's array is reused. The truth is as {@link Metrics#add} takes it, and the weight includes the count. */
        void accept(double[] row, double truth, double weight);
    }

    /**
     * The model's metrics on the rows that have a target. A class that the model does not know counts as an error.
     * Rows are weighed by the model's columns of weights and counts, where the file has them.
     *
     * @param notes takes a line for each kind of row or value that was skipped or unknown
     */
    public static Metrics of(Model model, Path path, ReadOptions options, Consumer<String> notes) {
        return of(model, path, options, notes, (row, truth, weight) -> {});
    }

    /** The same, and hands on each scored row. */
    public static Metrics of(Model model, Path path, ReadOptions options, Consumer<String> notes, Listener scored) {
        Target target = model.target();
        Metrics metrics = new Metrics(target);
        Scorer scorer = Evaluator.of(model).scorer();
        Categories classes = new Categories(target.classes());
        Set<String> unknown = new LinkedHashSet<>();
        long unknownRows = 0;
        long unlabelled = 0;
        long weightless = 0;
        try (RowReader rows = RowReader.open(model, path, options)) {
            int column = rows.file().require(target.name(), "with the true answers");
            int weights = find(rows, model.reading().weight(), notes);
            int counts = find(rows, model.reading().count(), notes);
            while (rows.next()) {
                Cell cell = rows.file().cell(column);
                double truth = target.numeric()
                        ? rows.cellReader().target(column, target.name())
                        : cell.isMissing() ? Double.NaN : classes.code(cell.text());
                if (Double.isNaN(truth)) {
                    unlabelled++;
                    continue;
                }
                double weight = amount(rows, weights, false);
                long count = (long) amount(rows, counts, true);
                if (weight == 0 || count == 0) {
                    weightless++;
                    continue;
                }
                if (!target.numeric() && truth == Categories.UNSEEN) {
                    unknownRows += count;
                    if (unknown.size() < REMEMBERED_LABELS) {
                        unknown.add(cell.text());
                    }
                }
                metrics.add(Prediction.of(target, scorer.outputs(rows.row())), truth, weight, count);
                scored.accept(rows.row(), truth, weight * count);
            }
            if (metrics.rows() == 0) {
                throw rows.file()
                        .refusal("no row has a value in the target column " + Names.quote(target.name())
                                + (weightless > 0 ? " and a weight or count above 0" : "")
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
        if (weightless > 0) {
            notes.accept("Skipped " + Names.count(weightless, "row") + " with a weight or count of 0.");
        }
        if (unknownRows > 0) {
            notes.accept("Counted as errors: " + Names.count(unknownRows, "row")
                    + " of a class that training never saw, such as " + Names.list(unknown) + ".");
        }
        return metrics;
    }

    /** Where the file has the model's column of weights or counts, or -1. */
    private static int find(RowReader rows, @Nullable String name, Consumer<String> notes) {
        int column = name == null ? -1 : rows.file().find(name);
        if (name != null) {
            notes.accept(
                    column < 0
                            ? "The file has no column " + Names.quote(name) + ", which weighed the rows in training."
                            : "Rows are weighed by " + Names.quote(name) + ", as in training.");
        }
        return column;
    }

    private static double amount(RowReader rows, int column, boolean whole) {
        if (column < 0) {
            return 1;
        }
        String name = rows.file().names().get(column);
        double amount = rows.cellReader().number(column, name);
        if (!(amount >= 0
                && (whole ? amount <= Limits.COUNT && amount == Math.rint(amount) : Double.isFinite(amount)))) {
            throw rows.file()
                    .refusalHere("the " + (whole ? "count" : "weight") + " in " + Names.quote(name) + " is "
                            + Names.quote(rows.cell(column)) + ". Give each row a "
                            + (whole
                                    ? "whole number, from 0 to " + Names.count(Limits.COUNT, "row") + "."
                                    : "finite number, 0 or more."));
        }
        return amount;
    }
}
