package lamina.spark;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import lamina.BatchLearner;
import lamina.LearnOptions;
import lamina.batch.rows.RowBatch;
import lamina.model.Model;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.Reading;
import lamina.table.Task;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Learns a {@link LaminaModel} from a DataFrame of plain columns. The rules search a sample on the driver, and the executors'
 * sums fit and confirm the features on all rows. The options are those of {@code lamina learn}; wrong input throws
 * {@link InputException}.
 */
public final class LaminaEstimator extends LaminaParams implements DefaultParamsWritable {
    private static final long serialVersionUID = 1;

    private final String uid;

    public LaminaEstimator() {
        this("lamina_" + UUID.randomUUID());
    }

    public LaminaEstimator(String uid) {
        this.uid = uid;
        setDefault(labelCol(), "label");
        setDefault(predictionCol(), "prediction");
        setDefault(probabilityCol(), "probability");
        Stream.of(task(), method(), loss()).forEach(param -> setDefault(param, "auto"));
        Stream.of(rules(), domains(), settings()).forEach(param -> setDefault(param, new String[0]));
        setDefault(effort(), "normal");
        setDefault(seed(), 0L);
        setDefault(estimate(), true);
        setDefault(sampleRows(), BatchLearner.SAMPLE_ROWS);
    }

    public static MLReader<LaminaEstimator> read() {
        return new DefaultParamsReader<>();
    }

    public static LaminaEstimator load(String path) {
        return read().load(path);
    }

    @Override
    public String uid() {
        return uid;
    }

    public LaminaEstimator setLabelCol(String value) {
        return with(labelCol(), value);
    }

    public LaminaEstimator setInputCols(String... value) {
        return with(inputCols(), value);
    }

    public LaminaEstimator setWeightCol(String value) {
        return with(weightCol(), value);
    }

    public LaminaEstimator setCountCol(String value) {
        return with(countCol(), value);
    }

    public LaminaEstimator setGroupCol(String value) {
        return with(groupCol(), value);
    }

    public LaminaEstimator setTimeCol(String value) {
        return with(timeCol(), value);
    }

    public LaminaEstimator setExposureCol(String value) {
        return with(exposureCol(), value);
    }

    public LaminaEstimator setPredictionCol(String value) {
        return with(predictionCol(), value);
    }

    public LaminaEstimator setProbabilityCol(String value) {
        return with(probabilityCol(), value);
    }

    public LaminaEstimator setTask(String value) {
        return with(task(), value);
    }

    public LaminaEstimator setRules(String... value) {
        return with(rules(), value);
    }

    public LaminaEstimator setDomains(String... value) {
        return with(domains(), value);
    }

    public LaminaEstimator setRulebase(String value) {
        return with(rulebase(), value);
    }

    public LaminaEstimator setMethod(String value) {
        return with(method(), value);
    }

    public LaminaEstimator setEffort(String value) {
        return with(effort(), value);
    }

    public LaminaEstimator setLoss(String value) {
        return with(loss(), value);
    }

    public LaminaEstimator setLayout(String value) {
        return with(layout(), value);
    }

    public LaminaEstimator setMaxFeatures(int value) {
        return with(maxFeatures(), value);
    }

    public LaminaEstimator setSeed(long value) {
        return with(seed(), value);
    }

    public LaminaEstimator setEstimate(boolean value) {
        return with(estimate(), value);
    }

    public LaminaEstimator setSampleRows(int value) {
        return with(sampleRows(), value);
    }

    /** Gives one of the settings a number or a text, as an expert's {@code Setting} would. */
    public LaminaEstimator setSetting(String name, Object value) {
        return with(settings(), ArrayUtils.add(getOrDefault(settings()), name + "=" + value));
    }

    /** Predicts a class from this probability up. */
    public LaminaEstimator setThreshold(String label, double probability) {
        return with(thresholdClass(), label).with(threshold(), probability);
    }

    private <T> LaminaEstimator with(Param<T> param, T value) {
        set(param, value);
        return this;
    }

    private @Nullable String given(Param<String> param) {
        return isDefined(param) ? getOrDefault(param) : null;
    }

    @Override
    public LaminaModel fit(Dataset<?> frame) {
        transformSchema(frame.schema());
        BatchLearner learner = new BatchLearner(options(), (Integer) getOrDefault(sampleRows()));
        List<String> inputs = inputs(frame.schema());
        String target = getOrDefault(labelCol());
        List<String> ignored = Stream.of(frame.columns())
                .filter(name -> !inputs.contains(name) && !roles().contains(name))
                .toList();
        Reading reading = new Reading(
                0,
                List.of(),
                null,
                null,
                null,
                Map.of(),
                given(weightCol()),
                given(groupCol()),
                ignored,
                given(countCol()),
                given(timeCol()),
                null,
                null,
                null,
                null);
        List<String> dates = inputs.stream()
                .filter(name -> Cells.isTime(frame.schema().apply(name).dataType()))
                .toList();
        Consumer<String> notes = log()::info;
        try (SparkBatches<RowBatch> table = FrameBatches.of(frame, inputs, target, reading, notes)) {
            Model model = learner.learn(table, new BatchLearner.Columns(target, askedTask(), dates, reading), notes);
            return LaminaModel.of(uid, model)
                    .setPredictionCol(getOrDefault(predictionCol()))
                    .setProbabilityCol(getOrDefault(probabilityCol()))
                    .setNumericLabels(!Cells.isText(frame.schema().apply(target).dataType()))
                    .setParent(this);
        }
    }

    private @Nullable Task askedTask() {
        return getOrDefault(task()).equals("auto") ? null : choice(task(), Task.class);
    }

    private <E extends Enum<E>> E choice(Param<String> param, Class<E> choices) {
        E choice = EnumUtils.getEnumIgnoreCase(choices, getOrDefault(param));
        if (choice == null) {
            throw new InputException("the " + param.name() + " " + Names.quote(getOrDefault(param)) + " is unknown. "
                    + Names.suggest(
                            getOrDefault(param),
                            Stream.of(choices.getEnumConstants())
                                    .map(each -> each.name().toLowerCase(Locale.ROOT))
                                    .toList()));
        }
        return choice;
    }

    private LearnOptions options() {
        LearnOptions options = new LearnOptions()
                .method(choice(method(), LearnOptions.Method.class))
                .effort(choice(effort(), LearnOptions.Effort.class))
                .loss(getOrDefault(loss()))
                .layout(given(layout()))
                .exposure(given(exposureCol()))
                .seed((Long) getOrDefault(seed()))
                .estimate((Boolean) getOrDefault(estimate()));
        Stream.of(getOrDefault(domains())).map(Path::of).forEach(options::domain);
        Stream.of(getOrDefault(rules())).map(Path::of).forEach(options::rules);
        Optional.ofNullable(given(rulebase())).map(Path::of).ifPresent(options::rulebase);
        for (String setting : getOrDefault(settings())) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw new InputException(
                        "the setting " + Names.quote(setting) + " has no value. Write it as NAME=VALUE.");
            }
            options.setting(parts[0], NumberUtils.isCreatable(parts[1]) ? (Object) Double.valueOf(parts[1]) : parts[1]);
        }
        if (isDefined(maxFeatures())) {
            options.maxFeatures((Integer) getOrDefault(maxFeatures()));
        }
        if (isDefined(threshold()) != isDefined(thresholdClass())) {
            throw new InputException(
                    "a threshold needs both its class and its probability. Give them with setThreshold.");
        }
        return isDefined(threshold())
                ? options.threshold(getOrDefault(thresholdClass()), (Double) getOrDefault(threshold()))
                : options;
    }

    /** The columns that cannot be inputs. */
    private List<String> roles() {
        return Stream.of(labelCol(), weightCol(), countCol(), groupCol())
                .map(this::given)
                .filter(Objects::nonNull)
                .toList();
    }

    private List<String> inputs(StructType schema) {
        List<String> roles = roles();
        List<String> inputs = Stream.concat(
                        isDefined(inputCols())
                                ? Stream.of(getOrDefault(inputCols()))
                                : Stream.of(schema.fieldNames()).filter(name -> !roles.contains(name)),
                        Stream.ofNullable(given(exposureCol())))
                .distinct()
                .toList();
        for (String role : roles) {
            if (inputs.contains(role) || Collections.frequency(roles, role) > 1) {
                throw new InputException(
                        "column " + Names.quote(role)
                                + " has two parts among the label, the inputs, the weights, the counts and the groups. Give it one.");
            }
        }
        String time = given(timeCol());
        if (time != null && !inputs.contains(time)) {
            throw new InputException("the time " + Names.quote(time)
                    + " is not among the inputs. Add it there; Forbid keeps it out of the model.");
        } else if (inputs.isEmpty()) {
            throw new InputException("there is no column to learn from, besides the label. Add some.");
        }
        return inputs;
    }

    /** Whether a numeric label is taken for classes shows only in the rows, so the probabilities are promised unless the task is regress. */
    @Override
    public StructType transformSchema(StructType schema) {
        DataType label = Cells.type(schema, getOrDefault(labelCol()), "for the label");
        inputs(schema).forEach(name -> Cells.type(schema, name, "to learn from"));
        return LaminaModel.extended(
                schema,
                getOrDefault(predictionCol()),
                !Cells.isText(label),
                askedTask() == Task.REGRESS ? null : getOrDefault(probabilityCol()));
    }

    @Override
    public LaminaEstimator copy(ParamMap extra) {
        return defaultCopy(extra);
    }
}
