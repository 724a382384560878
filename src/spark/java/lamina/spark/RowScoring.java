package lamina.spark;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Scorer;
import lamina.model.Target;
import lamina.model.file.ModelFile;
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

    private record Compiled(Target target, Evaluator evaluator, Scorer scorer, Map<String, Integer> places) {}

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
                    columns.stream().collect(Collectors.toMap(name -> name, columns::indexOf)));
        }
        return compiled;
    }

    @Override
    public synchronized Object call(Row cells) {
        Compiled model = compiled();
        double[] row = model.evaluator.encode(name -> {
            Object cell = cells.get(Objects.requireNonNull(model.places.get(name)));
            return cell instanceof String text ? Cells.text(text) : cell;
        });
        Prediction prediction = Prediction.of(model.target, model.scorer.outputs(row));
        return switch (answer) {
            case NUMBER -> model.target.numeric() ? prediction.value() : Double.parseDouble(prediction.label());
            case CLASS -> prediction.label();
            case PROBABILITIES -> new DenseVector(prediction.probabilities());
        };
    }
}
