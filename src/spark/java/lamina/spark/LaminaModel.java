package lamina.spark;

import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.udf;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import lamina.explain.Summary;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.read.Numeral;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A lamina model as a Spark ML transformer. It adds the prediction and, for classes, their probabilities in the model's order. */
public final class LaminaModel extends org.apache.spark.ml.Model<LaminaModel> implements DefaultParamsWritable {
    private static final long serialVersionUID = 1;

    private final String uid;

    /** For Spark, when it loads or copies one. */
    public LaminaModel(String uid) {
        this.uid = uid;
        setDefault(predictionCol(), "prediction");
        setDefault(probabilityCol(), "probability");
        setDefault(numericLabels(), false);
    }

    /** Any model, such as one that {@code lamina learn} wrote. */
    public static LaminaModel of(Model model) {
        return of("lamina_" + UUID.randomUUID(), model);
    }

    static LaminaModel of(String uid, Model model) {
        LaminaModel stage = new LaminaModel(uid);
        return stage.with(stage.modelFile(), ModelFile.text(model));
    }

    public static MLReader<LaminaModel> read() {
        return new DefaultParamsReader<>();
    }

    public static LaminaModel load(String path) {
        return read().load(path);
    }

    @Override
    public String uid() {
        return uid;
    }

    public Param<String> modelFile() {
        return new Param<>(this, "modelFile", "the text of the model file");
    }

    public Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "the column for the predicted class or number");
    }

    public LaminaModel setPredictionCol(String value) {
        return with(predictionCol(), value);
    }

    public Param<String> probabilityCol() {
        return new Param<>(this, "probabilityCol", "the column for the classes' probabilities");
    }

    public LaminaModel setProbabilityCol(String value) {
        return with(probabilityCol(), value);
    }

    public BooleanParam numericLabels() {
        return new BooleanParam(
                this, "numericLabels", "whether a class is predicted as a double, as Spark's evaluators need it");
    }

    public LaminaModel setNumericLabels(boolean value) {
        return with(numericLabels(), value);
    }

    private <T> LaminaModel with(Param<T> param, T value) {
        set(param, value);
        return this;
    }

    /** The ordinary model, for {@link lamina.Lamina#save} and all that reads one. */
    public Model model() {
        return ModelFile.parse(getOrDefault(modelFile()), uid);
    }

    /** The classes, in the order of their probabilities; none for a numeric target. */
    public String[] classes() {
        return model().target().classes().toArray(String[]::new);
    }

    /** What {@code lamina learn} would print. */
    public String summary() {
        return Summary.of(model());
    }

    /** Writes the model file on the driver. */
    public void saveModelFile(String path) {
        ModelFile.save(model(), Path.of(path));
    }

    private static List<InputColumn> needed(Model model) {
        Set<String> columns = model.columns();
        return model.inputs().stream()
                .filter(input -> columns.contains(input.name()))
                .toList();
    }

    private boolean predictsNumbers(Model model) {
        return model.target().numeric() || (Boolean) getOrDefault(numericLabels());
    }

    @Override
    public StructType transformSchema(StructType schema) {
        Model model = model();
        if (model.reading().sequence() != null) {
            throw new InputException(
                    "this model reads a sequence, which lamina does not do on Spark. Use lamina predict.");
        } else if (predictsNumbers(model)
                && !model.target().classes().stream().allMatch(label -> Numeral.parse(label) != null)) {
            throw new InputException("the classes " + Names.list(model.target().classes())
                    + " are no numbers. Leave numericLabels off.");
        }
        for (InputColumn input : needed(model)) {
            DataType type = Cells.type(schema, input.name(), "for the model to read");
            if (input.type() != InputColumn.Type.TEXT
                    && (Cells.isText(type) || Cells.isTime(type) != (input.type() == InputColumn.Type.DATE))) {
                throw new InputException("the model reads column " + Names.quote(input.name()) + " as a "
                        + input.type().name().toLowerCase(Locale.ROOT) + ", but it is of the type "
                        + type.simpleString() + ". Cast it.");
            }
        }
        return extended(
                schema,
                getOrDefault(predictionCol()),
                predictsNumbers(model),
                model.target().numeric() ? null : getOrDefault(probabilityCol()));
    }

    static StructType extended(StructType schema, String prediction, boolean numbers, @Nullable String probability) {
        StructType extended = added(schema, prediction, numbers ? DataTypes.DoubleType : DataTypes.StringType);
        return probability == null ? extended : added(extended, probability, SQLDataTypes.VectorType());
    }

    private static StructType added(StructType schema, String name, DataType type) {
        if (Stream.of(schema.fieldNames()).anyMatch(name::equalsIgnoreCase)) {
            throw new InputException("there is a column " + Names.quote(name)
                    + " already. Rename it, or give setPredictionCol or setProbabilityCol another name.");
        }
        return schema.add(name, type);
    }

    @Override
    public Dataset<Row> transform(Dataset<?> frame) {
        StructType schema = transformSchema(frame.schema());
        Model model = model();
        List<InputColumn> needed = needed(model);
        Column cells = struct(needed.stream()
                .map(input -> {
                    DataType type = schema.apply(input.name()).dataType();
                    boolean text = input.type() == InputColumn.Type.TEXT;
                    return text ? Cells.named(input.name()).cast(DataTypes.StringType) : Cells.read(input.name(), type);
                })
                .toArray(Column[]::new));
        Dataset<Row> scored = frame.toDF();
        for (int added = frame.schema().size(); added < schema.size(); added++) {
            RowScoring.Answer answer = added > frame.schema().size()
                    ? RowScoring.Answer.PROBABILITIES
                    : predictsNumbers(model) ? RowScoring.Answer.NUMBER : RowScoring.Answer.CLASS;
            RowScoring scoring = new RowScoring(
                    getOrDefault(modelFile()),
                    needed.stream().map(InputColumn::name).toList(),
                    answer);
            scored = scored.withColumn(
                    schema.apply(added).name(),
                    udf(scoring, schema.apply(added).dataType()).apply(cells));
        }
        return scored;
    }

    @Override
    public LaminaModel copy(ParamMap extra) {
        return copyValues(new LaminaModel(uid), extra).setParent(parent());
    }
}
