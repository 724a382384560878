package lamina.spark;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import lamina.model.Evaluator;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Scorer;
import lamina.model.Target;
import lamina.model.file.ModelFile;
import lamina.table.Reading;
import lamina.table.read.MissingValues;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.jspecify.annotations.Nullable;

/** Scores a struct of the cells that a model reads. Each task compiles the model once. */
final class RowScoring implements UDF1<Row, Object> {
    private static final long serialVersionUID = 1;

    enum Answer {
        NUMBER,
        CLASS,
        PROBABILITIES
    }

    private record Compiled(Target target, Evaluator evaluator, Scorer scorer, Map<String, Source> sources) {}

    /** An input's place in the struct, and what {@code --missing} named for it in training. */
    private record Source(int place, InputColumn input, MissingValues missing, List<Double> numbers) {
        static Source of(int place, InputColumn input, Reading reading) {
            MissingValues missing = new MissingValues(reading.missing());
            return new Source(
                    place,
                    input,
                    missing,
                    input.type() == InputColumn.Type.DATE ? missing.days(reading.dates()) : missing.numbers());
        }

        /** A category that the model knows, such as NA, is no missing value. */
        @Nullable
        Object read(Row cells) {
            Object cell = cells.get(place);
            if (cell instanceof String written) {
                String text = written.strip();
                return missing.isNamed(text)
                                || (MissingValues.isUsual(text)
                                        && !input.values().contains(text))
                        ? null
                        : text;
            }
            return cell instanceof Double number && numbers.contains(number + 0.0) ? null : cell;
        }
    }

    private final String modelFile;
    private final List<String> columns;
    private final Answer answer;
    private transient @Nullable Compiled compiled;

    RowScoring(String modelFile, List<String> columns, Answer answer) {
        this.modelFile = modelFile;
        this.columns = columns;
        this.answer = answer;
    }

    private Compiled compiled() {
        if (compiled == null) {
            Model model = ModelFile.parse(modelFile, "the model");
            Evaluator evaluator = Evaluator.of(model);
            compiled = new Compiled(
                    model.target(),
                    evaluator,
                    evaluator.scorer(),
                    model.inputs().stream()
                            .filter(input -> columns.contains(input.name()))
                            .collect(Collectors.toMap(
                                    InputColumn::name,
                                    input -> Source.of(columns.indexOf(input.name()), input, model.reading()))));
        }
        return compiled;
    }

    @Override
    public synchronized Object call(Row cells) {
        Compiled model = compiled();
        double[] row = model.evaluator.encode(
                name -> Objects.requireNonNull(model.sources.get(name)).read(cells));
        Prediction prediction = Prediction.of(model.target, model.scorer.outputs(row));
        return switch (answer) {
            case NUMBER -> model.target.numeric() ? prediction.value() : Double.parseDouble(prediction.label());
            case CLASS -> prediction.label();
            case PROBABILITIES -> new DenseVector(prediction.probabilities());
        };
    }
}
