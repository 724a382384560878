package lamina.spark;

import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.StringArrayParam;

/** The parameters of {@link LaminaEstimator}, as Spark finds, saves and tunes them. */
public abstract class LaminaParams extends Estimator<LaminaModel> {
    private static final long serialVersionUID = 1;

    LaminaParams() {}

    public Param<String> labelCol() {
        return new Param<>(this, "labelCol", "the column to predict");
    }

    public StringArrayParam inputCols() {
        return new StringArrayParam(
                this, "inputCols", "the columns to learn from, in order; by default all that have no other part");
    }

    public Param<String> weightCol() {
        return new Param<>(this, "weightCol", "how much each row matters");
    }

    public Param<String> countCol() {
        return new Param<>(this, "countCol", "how many equal rows each row stands for");
    }

    public Param<String> groupCol() {
        return new Param<>(this, "groupCol", "which rows belong together");
    }

    public Param<String> timeCol() {
        return new Param<>(this, "timeCol", "the input that gives the rows' order in time");
    }

    public Param<String> exposureCol() {
        return new Param<>(this, "exposureCol", "the column to which a numeric label is in proportion");
    }

    public Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "the column for the predicted class or number");
    }

    public Param<String> probabilityCol() {
        return new Param<>(this, "probabilityCol", "the column for the classes' probabilities");
    }

    public Param<String> task() {
        return new Param<>(this, "task", "auto, classify or regress");
    }

    public StringArrayParam rules() {
        return new StringArrayParam(this, "rules", "the expert's rule files, on the driver");
    }

    public StringArrayParam domains() {
        return new StringArrayParam(this, "domains", "folders of the expert's rule files, on the driver");
    }

    public Param<String> rulebase() {
        return new Param<>(this, "rulebase", "an edited copy of the built-in rules, on the driver");
    }

    public Param<String> method() {
        return new Param<>(this, "method", "auto, pls0, pls1, mrp or hfc");
    }

    public Param<String> effort() {
        return new Param<>(this, "effort", "quick, normal or deep");
    }

    public Param<String> loss() {
        return new Param<>(this, "loss", "auto, squared, relative, count or robust");
    }

    public Param<String> layout() {
        return new Param<>(this, "layout", "where the inputs lie, such as grid:3x3");
    }

    public IntParam maxFeatures() {
        return new IntParam(this, "maxFeatures", "the most features");
    }

    public LongParam seed() {
        return new LongParam(this, "seed", "for the sample and the search");
    }

    public BooleanParam estimate() {
        return new BooleanParam(this, "estimate", "whether to estimate the score on new rows");
    }

    public IntParam sampleRows() {
        return new IntParam(this, "sampleRows", "about how many rows the search sees");
    }

    public StringArrayParam settings() {
        return new StringArrayParam(this, "settings", "settings, each as NAME=VALUE");
    }

    public Param<String> thresholdClass() {
        return new Param<>(this, "thresholdClass", "the class that is predicted from the threshold up");
    }

    public DoubleParam threshold() {
        return new DoubleParam(this, "threshold", "the probability from which that class is predicted");
    }
}
