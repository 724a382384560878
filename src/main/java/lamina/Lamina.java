package lamina;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.file.ModelFile;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.ReadOptions;
import lamina.table.Table;

/** lamina for Java programs. Wrong input of any kind throws {@link InputException}. */
public final class Lamina {
    private Lamina() {}

    /** Learns from a file with the defaults of {@code lamina learn}. */
    public static Model learn(Path data) {
        return learn(data, new ReadOptions(), new LearnOptions());
    }

    public static Model learn(Path data, ReadOptions reading, LearnOptions options) {
        Dataset dataset = Dataset.read(data, reading);
        return new Learner(options).learn(dataset);
    }

    public static Model learn(Examples examples, LearnOptions options) {
        return new Learner(options).learn(examples);
    }

    /** Writes the model atomically. */
    public static void save(Model model, Path file) {
        ModelFile.save(model, file);
    }

    public static Model load(Path file) {
        return ModelFile.load(file);
    }

    /** One prediction for each row. To score single rows in an inner loop, keep an {@link Evaluator}. */
    public static List<Prediction> predict(Model model, Table rows) {
        return Arrays.stream(Evaluator.of(model).outputs(rows))
                .map(outputs -> Prediction.of(model.target(), outputs))
                .toList();
    }

    /** For each row, each feature's value for each output, feature by feature. */
    public static double[][] transform(Model model, Table rows) {
        return Evaluator.of(model).parts(rows);
    }
}
