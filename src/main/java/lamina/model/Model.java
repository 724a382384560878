package lamina.model;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import lamina.model.provenance.ErrorQuantiles;
import lamina.model.provenance.Provenance;
import lamina.model.window.LetterWindow;
import lamina.table.ColumnType;
import lamina.table.Dataset;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.ReadOptions;
import lamina.table.Reading;
import lamina.table.Task;
import org.jspecify.annotations.Nullable;

/**
 * An evaluation function: for each output, the base plus every effect's utilities summed over its members.
 *
 * @param inputs the columns that the effects read, and those on the layout, in file order
 * @param effects most important first
 * @param reading how the training file was read, and so how files to predict are
 */
public record Model(
        Target target,
        List<InputColumn> inputs,
        Utility base,
        List<Effect> effects,
        Provenance provenance,
        Reading reading) {
    /** A model of rows that came from no file. */
    public Model(Target target, List<InputColumn> inputs, Utility base, List<Effect> effects, Provenance provenance) {
        this(target, inputs, base, effects, provenance, Reading.PLAIN);
    }

    /** This model with other numbers and effects. */
    public Model with(Utility newBase, List<Effect> newEffects) {
        return new Model(target, inputs, newBase, newEffects, provenance, reading);
    }

    /** This model, predicting a class from this probability up. Throws an {@link InputException} if it has no such class. */
    public Model withThreshold(String label, double probability) {
        if (!target.classes().contains(target.spelt(label))) {
            throw new InputException("--threshold: " + Names.quote(label) + " is not a class of "
                    + Names.quote(target.name())
                    + (target.numeric() ? ", which is numeric" : "; its classes are " + Names.list(target.classes())));
        } else if (!(probability > 0 && probability < 1)) {
            throw new InputException(
                    "--threshold " + label + "=" + probability + ": the probability must lie between 0 and 1");
        }
        return new Model(
                target.withThreshold(new Target.Threshold(target.spelt(label), probability)),
                inputs,
                base,
                effects,
                provenance,
                reading);
    }

    /** This model, knowing how far off its predictions are. */
    public Model withErrors(@Nullable ErrorQuantiles errors) {
        return new Model(target, inputs, base, effects, provenance.withErrors(errors), reading);
    }

    /** This model, knowing how the file that it was learned from was read, and which of its inputs are dates. */
    public Model readAs(Dataset data) {
        List<InputColumn> typed = inputs.stream()
                .map(input ->
                        input.type() == InputColumn.Type.NUMBER && data.dates().contains(input.name())
                                ? input.asDate()
                                : input)
                .toList();
        return new Model(target, typed, base, effects, provenance, data.reading());
    }

    /** More examples for this model, read as its training file was: the same target, types and spellings. */
    public Dataset examples(Path file, ReadOptions options) {
        Dataset data = Dataset.read(file, readAlike(options));
        Set<String> absent = columns();
        data.examples().inputs().names().forEach(absent::remove);
        if (!absent.isEmpty()) {
            throw new InputException(file + ": the model reads " + Names.list(absent)
                    + ", but the file has no such input. Add it, or rename one.");
        }
        return data;
    }

    /** Sets these options to read a file as this model's was read, and returns them. */
    ReadOptions readAlike(ReadOptions options) {
        options.after(reading).target(target.name()).task(target.numeric() ? Task.REGRESS : Task.CLASSIFY);
        options.known(target.name(), target.classes());
        for (InputColumn input : inputs) {
            boolean sequence = input.type() == InputColumn.Type.SEQUENCE;
            options.type(
                            input.name(),
                            sequence
                                    ? ColumnType.TEXT
                                    : ColumnType.valueOf(input.type().name()))
                    .known(input.name(), input.values());
            if (sequence && reading.sequence() == null) {
                options.sequence(input.name());
            }
        }
        return options;
    }

    /** The input columns that a prediction needs. */
    public Set<String> columns() {
        Set<String> columns = new LinkedHashSet<>();
        effects.forEach(effect -> columns.addAll(effect.feature().columns()));
        return columns;
    }

    /** For each output, the sum for the average training row: the base and every effect's average. */
    public double[] average() {
        double[] sums = base.values().stream().mapToDouble(Double::doubleValue).toArray();
        effects.forEach(effect ->
                Arrays.setAll(sums, output -> sums[output] + effect.average().get(output)));
        return sums;
    }

    /** How many numbers were fitted. */
    public int parameters() {
        return target.outputs()
                        * (1
                                + effects.stream()
                                        .mapToInt(effect -> effect.utilities().size())
                                        .sum())
                + effects.stream()
                        .flatMap(effect -> LetterWindow.within(effect.feature()))
                        .map(pooled -> (LetterWindow) pooled.window())
                        .distinct()
                        .mapToInt(LetterWindow::fitted)
                        .sum();
    }

    /** This model with its features alone. The corrections leave their average in the base. */
    public Model withoutCorrections() {
        List<Effect> corrections = effects.stream().filter(Effect::correction).toList();
        double[] left = new double[target.outputs()];
        corrections.forEach(effect ->
                Arrays.setAll(left, output -> left[output] + effect.average().get(output)));
        return corrections.isEmpty()
                ? this
                : with(
                        base.plus(left),
                        effects.stream().filter(effect -> !effect.correction()).toList());
    }
}
